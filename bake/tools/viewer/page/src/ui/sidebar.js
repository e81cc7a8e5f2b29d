/** @import {Context} from "../layers/layer.js" */
/** @import {Settings} from "../settings.js" */
import { EDGE_TYPES } from "../model/edge_types.js";
import { countByType } from "../model/filter.js";
import { EDGE_COLOURS } from "../render/palette.js";
import { fillChecklist } from "./checklist.js";
import { bindColouring } from "./colouring.js";
import { byId, countOf, formatCount } from "./dom.js";
import { bindRadiusSlider } from "./sliders.js";

/** The controls that depend on the chosen graph. They write to the settings. */
export class Sidebar {
  #context;
  #settings;
  #typeCounts;

  /**
   * @param {Context} context @param {{label: string, colour: number, count: number}[]} layers
   * @param {Settings} settings @param {() => void} onChange
   */
  constructor(context, layers, settings, onChange) {
    const { network, islands } = context;
    this.#context = context;
    this.#settings = settings;

    byId("summary", HTMLElement).textContent = [
      countOf(network.nodes.length, "node"),
      countOf(network.edges.length, "edge"),
      countOf(islands.sizes.length, "island"),
    ].join(", ");
    bindColouring(network, settings, onChange);
    bindRadiusSlider(network, settings, onChange);

    const hideNarrow = byId("hide-narrow", HTMLInputElement);
    hideNarrow.onchange = () => {
      settings.hideNarrow = hideNarrow.checked;
      onChange();
    };

    const present = countByType(network, settings);
    const types = EDGE_TYPES.filter((type) => present.has(type)).map((label) => ({
      label,
      colour: EDGE_COLOURS[label],
    }));
    this.#typeCounts = fillChecklist(byId("types", HTMLElement), types, settings.hiddenTypes, onChange);

    const layerEntries = layers.map(({ label, colour, count }) => ({ label, colour, count: formatCount(count) }));
    fillChecklist(byId("layers", HTMLElement), layerEntries, settings.hiddenLayers, onChange);

    const sectors = network.graphs.map(({ sector, nodes }) => ({
      label: sector,
      count: countOf(nodes.length, "node"),
    }));
    fillChecklist(byId("sectors", HTMLElement), sectors, settings.hiddenSectors, onChange);
  }

  updateCounts() {
    for (const [type, { passing, total }] of countByType(this.#context.network, this.#settings)) {
      const cell = this.#typeCounts.get(type);
      if (cell) cell.textContent = (passing < total ? `${formatCount(passing)} of ` : "") + formatCount(total);
    }
  }
}
