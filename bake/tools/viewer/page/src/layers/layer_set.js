/** @import {Hit} from "../render/picker.js" */
/** @import {Content, Context, Layer} from "./layer.js" */

/** The layers' contents for the chosen graph. */
export class LayerSet {
  #layers;
  #time = 0;
  /** @type {Map<Layer, Content>} */
  #contents = new Map();

  /** @param {Layer[]} layers */
  constructor(layers) {
    this.#layers = layers;
  }

  /** @param {Context} context */
  build(context) {
    for (const layer of this.#layers) {
      const old = this.#contents.get(layer);
      if (old && layer.sameForAllGraphs) continue;
      old?.batches.forEach((batch) => batch.dispose());
      this.#contents.set(layer, layer.build(context));
    }
    this.seek(this.#time);
  }

  /** Of the replay, in seconds. */
  get time() {
    return this.#time;
  }

  /** @param {number} time Of the replay. */
  seek(time) {
    this.#time = time;
    for (const content of this.#contents.values()) content.seek?.(time);
  }

  /** Those that have something to show. */
  offered() {
    return [...this.#contents]
      .filter(([, { count }]) => count > 0)
      .map(([layer, { count, countShown }]) => ({ ...layer, count, countShown }));
  }

  /** @param {ReadonlySet<string>} hiddenLabels */
  batchesWithout(hiddenLabels) {
    return [...this.#contents].flatMap(([layer, { batches }]) => (hiddenLabels.has(layer.label) ? [] : batches));
  }

  /** @param {Hit} hit */
  describe({ batch, item }) {
    return [...this.#contents.values()].find(({ batches }) => batches.includes(batch))?.describe(item);
  }
}
