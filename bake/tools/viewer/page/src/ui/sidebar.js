/** @import {Content, Context, Layer} from "../layers/layer.js" */
/** @import {Settings} from "../settings.js" */
import { EDGE_TYPES } from "../model/edge_types.js";
import { showsEdge, showsNode } from "../model/shown.js";
import { EDGE_COLOURS } from "../render/palette.js";
import { fillChecklist } from "./checklist.js";
import { bindColouring } from "./colouring.js";
import { byId, countOf, formatCount } from "./dom.js";
import { bindRadiusSlider } from "./sliders.js";

/** @typedef {{shown: number, total: number}} Tally */

/** @param {Tally} tally @param {string} [noun] */
function formatTally({ shown, total }, noun) {
  return (shown < total ? `${formatCount(shown)} of ` : "") + (noun ? countOf(total, noun) : formatCount(total));
}

/** @template T @param {T[]} items @param {(item: T) => string} keyOf @param {(item: T) => boolean} isShown */
function talliesBy(items, keyOf, isShown) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const item of items) {
    let tally = tallies.get(keyOf(item));
    if (!tally) tallies.set(keyOf(item), (tally = { shown: 0, total: 0 }));
    tally.total++;
    if (isShown(item)) tally.shown++;
  }
  return tallies;
}

/** @param {Map<string, HTMLElement>} cells @param {Map<string, Tally>} tallies @param {string} [noun] */
function fillCells(cells, tallies, noun) {
  for (const [label, cell] of cells) cell.textContent = formatTally(tallies.get(label) ?? { shown: 0, total: 0 }, noun);
}

/** The controls that depend on the chosen graph. They write to the settings. */
export class Sidebar {
  #context;
  #settings;
  #layers;
  #cells;

  /**
   * @param {Context} context @param {(Layer & Pick<Content, "count" | "countShown">)[]} layers
   * @param {Settings} settings @param {() => void} onChange
   */
  constructor(context, layers, settings, onChange) {
    const { network } = context;
    this.#context = context;
    this.#layers = layers;
    this.#settings = settings;

    bindColouring(network, settings, onChange);
    bindRadiusSlider(network, settings, onChange);

    const hideNarrow = byId("hide-narrow", HTMLInputElement);
    hideNarrow.onchange = () => {
      settings.hideNarrow = hideNarrow.checked;
      onChange();
    };

    const present = new Set(network.edges.map(({ source }) => source.type));
    const types = EDGE_TYPES.filter((type) => present.has(type)).map((label) => ({
      label,
      colour: EDGE_COLOURS[label],
    }));
    const sectors = network.graphs.map(({ sector }) => ({ label: sector }));
    this.#cells = {
      types: fillChecklist(byId("types", HTMLElement), types, settings.hiddenTypes, onChange),
      layers: fillChecklist(byId("layers", HTMLElement), layers, settings.hiddenLayers, onChange),
      sectors: fillChecklist(byId("sectors", HTMLElement), sectors, settings.hiddenSectors, onChange),
    };
  }

  updateCounts() {
    const {
      network: { nodes, edges },
      islands,
    } = this.#context;
    const settings = this.#settings;
    const types = talliesBy(
      edges,
      (edge) => edge.source.type,
      (edge) => showsEdge(edge, settings),
    );
    const sectors = talliesBy(
      nodes,
      (node) => node.sector,
      (node) => showsNode(node, settings),
    );
    const layers = new Map(
      this.#layers.map(({ label, count, countShown }) => [label, { shown: countShown(settings), total: count }]),
    );
    fillCells(this.#cells.types, types);
    fillCells(this.#cells.layers, layers);
    fillCells(this.#cells.sectors, sectors, "node");

    const shownNodes = nodes.filter((node) => showsNode(node, settings));
    const shownEdges = [...types.values()].reduce((sum, { shown }) => sum + shown, 0);
    const shownIslands = new Set(shownNodes.map((node) => islands.ofNode[node.index]));
    byId("summary", HTMLElement).textContent = [
      formatTally({ shown: shownNodes.length, total: nodes.length }, "node"),
      formatTally({ shown: shownEdges, total: edges.length }, "edge"),
      formatTally({ shown: shownIslands.size, total: islands.sizes.length }, "island"),
    ].join(", ");
  }
}
