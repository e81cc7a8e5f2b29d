/** @import {Context} from "../layers/layer.js" */
/** @import {Box} from "../model/extent.js" */
/** @import {Match} from "../model/search.js" */
/** @import {Details} from "./details_card.js" */
import { describeShape } from "../layers/level.js";
import { boxAround } from "../model/extent.js";
import { search } from "../model/search.js";
import { INK, tagColour } from "../render/palette.js";
import { describeNode } from "./describe_graph.js";
import { byId, element, formatCount, rowOf } from "./dom.js";

/** @typedef {{label: string, colour: number, sector: string, box: Box, describe: () => Details}} Result */

const MOST_LISTED = 50;

/** @param {Context} context @param {Match} match @returns {Result} */
function resultOf(context, match) {
  if ("shape" in match) {
    const { name, tag, sector, box } = match.shape;
    return { label: name, colour: tagColour(tag), sector, box, describe: () => describeShape(match.shape) };
  }
  const { id, sector, source } = match.node;
  const label = source.data?.name ? `Node ${id}: ${source.data.name}` : `Node ${id}`;
  return { label, colour: INK, sector, box: boxAround([source.p]), describe: () => describeNode(context, match.node) };
}

/** Lists what matches as one types. Enter visits the first. */
export class SearchBox {
  #input = byId("search", HTMLInputElement);
  #list = byId("matches", HTMLElement);
  #onVisit;

  /** @param {(result: Result) => void} onVisit */
  constructor(onVisit) {
    this.#onVisit = onVisit;
    this.#input.onkeydown = (event) => {
      if (event.key === "Enter") this.#list.querySelector("button")?.click();
      // The browser empties the box, and the selection should outlast that.
      if (event.key === "Escape" && this.#input.value !== "") event.stopPropagation();
    };
  }

  /** @param {Context} context */
  searchIn(context) {
    this.#input.oninput = () => this.#listMatches(context);
    this.#listMatches(context);
  }

  /** @param {Context} context */
  #listMatches(context) {
    const matches = search(this.#input.value, context.network.nodes, context.shapes);
    const buttons = matches.slice(0, MOST_LISTED).map((match) => {
      const result = resultOf(context, match);
      const row = element("span", { className: "key" }, rowOf(result.label, result.colour, result.sector));
      return element("button", { onclick: () => this.#onVisit(result) }, [row]);
    });
    this.#list.replaceChildren(...buttons);
    const found = matches.length === 0 ? "Nothing" : formatCount(matches.length);
    const rest = matches.length > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : "";
    byId("match-count", HTMLElement).textContent = this.#input.value.trim() === "" ? "" : `${found} found${rest}`;
  }
}
