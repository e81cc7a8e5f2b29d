/** @import {Settings} from "../settings.js" */
/** @import {Details} from "../ui/details_card.js" */
import { Vector2 } from "three";
import { EDGE_TYPES } from "../model/edge_types.js";
import { SIZE_TOLERANCE } from "../model/filter.js";
import { createTable } from "./table_texture.js";

/** Stands for infinity, which not every shader compiler keeps. */
export const UNLIMITED = 1e30;

/** What all shaders share. Filters and the cut live here, so that changing one rebuilds no buffer. */
export class ViewUniforms {
  #rowOfSector;
  #hiddenSectors;

  /** @param {string[]} sectors Those that can be hidden. */
  constructor(sectors) {
    this.#rowOfSector = new Map(sectors.map((sector, i) => [sector, i + 1]));
    this.#hiddenSectors = createTable(sectors.length + 1);
    this.values = {
      hiddenSectors: { value: this.#hiddenSectors.texture },
      hiddenTypes: { value: 0 },
      selectedNode: { value: -1 },
      selectedAgent: { value: -1 },
      leastSize: { value: 0 },
      hideNarrow: { value: false },
      cutHeight: { value: UNLIMITED },
      byHeight: { value: true },
      byExposure: { value: false },
      heightRange: { value: new Vector2(0, 1) },
      /** In CSS pixels, of what is being drawn: the canvas, or the patch round a click. */
      viewport: { value: new Vector2(1, 1) },
      pixelRatio: { value: 1 },
    };
  }

  /**
   * Row 0 is never hidden.
   * @param {string | undefined} sector
   */
  rowOfSector(sector) {
    return (sector !== undefined && this.#rowOfSector.get(sector)) || 0;
  }

  /** @param {Details | undefined} details */
  select(details) {
    this.values.selectedNode.value = details?.node ?? -1;
    this.values.selectedAgent.value = details?.agent ?? -1;
  }

  /** @param {Settings} settings */
  apply({ hiddenSectors, hiddenTypes, radius, hideNarrow, cutHeight, colouring }) {
    const { values, texture } = this.#hiddenSectors;
    for (const [sector, row] of this.#rowOfSector) {
      const hidden = Number(hiddenSectors.has(sector));
      if (values[4 * row] !== hidden) texture.needsUpdate = true;
      values[4 * row] = hidden;
    }
    this.values.hiddenTypes.value = [...hiddenTypes].reduce((mask, type) => mask | typeBit(type), 0);
    this.values.leastSize.value = radius - SIZE_TOLERANCE;
    this.values.hideNarrow.value = hideNarrow;
    this.values.cutHeight.value = Math.min(cutHeight, UNLIMITED);
    this.values.byHeight.value = colouring === "height";
    this.values.byExposure.value = colouring === "exposure";
  }
}

/** @param {string | undefined} type */
export const typeBit = (type) => (type === undefined ? 0 : 1 << EDGE_TYPES.indexOf(type));
