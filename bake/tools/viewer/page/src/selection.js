/** @import {Context} from "./layers/layer.js" */
/** @import {LayerSet} from "./layers/layer_set.js" */
/** @import {Filter} from "./model/filter.js" */
/** @import {Point} from "./model/page_data.js" */
/** @import {Hit} from "./render/picker.js" */
/** @import {Details} from "./ui/details_card.js" */
/** @import {PathFinder} from "./path_finder.js" */
import { likeliestHit } from "./render/picker.js";
import { describePath } from "./ui/describe_path.js";

/** What the clicks have chosen: a thing to inspect, or the ends of a path. */
export class Selection {
  findingPath = false;
  /** @type {Details | undefined} */
  inspected;
  /** @type {Point[]} */
  #ends = [];
  /** @type {{key: string, context: Context, details: Details} | undefined} */
  #lastPath;
  /** @type {{inspected: Details | undefined, ends: Point[]} | undefined} */
  #beforeClick;
  #finder;

  /** @param {PathFinder} finder */
  constructor(finder) {
    this.#finder = finder;
  }

  /** @param {Hit[]} hits @param {LayerSet} layers */
  click(hits, layers) {
    this.#beforeClick = { inspected: this.inspected, ends: this.#ends };
    if (!this.findingPath) {
      const hit = likeliestHit(hits);
      this.inspected = hit && layers.describe(hit);
    } else if (hits.length > 0) {
      this.#ends = this.#ends.length === 1 ? [this.#ends[0], hits[0].point] : [hits[0].point];
    }
  }

  /** @param {Point} from @param {Point} to */
  setEnds(from, to) {
    this.#ends = [from, to];
  }

  /** For a click that turns out to begin a double click. Waiting to be sure would make every click slow. */
  undoClick() {
    if (this.#beforeClick) ({ inspected: this.inspected, ends: this.#ends } = this.#beforeClick);
    this.#beforeClick = undefined;
  }

  clear() {
    this.#beforeClick = undefined;
    this.inspected = undefined;
    this.#ends = [];
  }

  /**
   * The same object for as long as nothing that bears on it changes.
   * @param {Context} context @param {Filter} filter
   */
  details(context, filter) {
    if (!this.findingPath) return this.inspected;
    const { radius, hiddenTypes, hiddenSectors } = filter;
    const key = JSON.stringify([this.#ends, this.#finder.isLoading, radius, [...hiddenTypes], [...hiddenSectors]]);
    if (this.#lastPath?.key !== key || this.#lastPath.context !== context) {
      this.#lastPath = { key, context, details: describePath(context, this.#finder, this.#ends, filter) };
    }
    return this.#lastPath.details;
  }
}
