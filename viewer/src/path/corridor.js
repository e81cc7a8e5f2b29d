/** @import {Edge, Node} from "../model/network.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Gate} from "./gate.js" */
import { distance, lengthOf, pointsOf } from "../model/points.js";
import { pullTight } from "./funnel.js";
import { gateBetween } from "./gate.js";

/** @typedef {{points: Point[], length: number, cost: number}} Leg */

/** @param {Node} node */
const multiplierOf = (node) => node.source.multiplier ?? 1;

/** What opening a door or ducking adds to the cost of the ground. @param {Edge} edge */
function surchargeOf({ from, to, source }) {
  if (source.type !== "door" && source.type !== "crouch") return 0;
  return Math.max(0, source.cost - (source.length * (multiplierOf(from) + multiplierOf(to ?? from))) / 2);
}

/** A row of neighbouring polygons, to be crossed on foot. */
export class Corridor {
  #start;
  #polygons;
  /** @type {Gate[]} */
  #gates = [];
  #surcharge = 0;

  /** @param {Point} start @param {Node} polygon The node of the one that `start` is in. */
  constructor(start, polygon) {
    this.#start = start;
    this.#polygons = [polygon];
  }

  /**
   * Follows an edge into a polygon, if that is the last one or touches it.
   * @param {Edge} edge @param {Node} polygon @param {number} step
   */
  tryToExtend(edge, polygon, step) {
    const last = this.#polygons[this.#polygons.length - 1];
    if (polygon === this.#polygons.at(-2)) {
      this.#polygons.pop();
      this.#gates.pop();
    } else if (polygon !== last) {
      const gate = gateBetween(pointsOf(last.source.polygon ?? []), pointsOf(polygon.source.polygon ?? []), step);
      if (!gate) return false;
      this.#polygons.push(polygon);
      this.#gates.push(gate);
    }
    this.#surcharge += surchargeOf(edge);
    return true;
  }

  /** @param {Point} goal In the last polygon. @returns {Leg} */
  legTo(goal) {
    const points = pullTight(this.#start, this.#gates, goal);
    const cost = this.#polygons.reduce(
      (sum, polygon, i) => sum + distance(points[i], points[i + 1]) * multiplierOf(polygon),
      this.#surcharge,
    );
    return { points, length: lengthOf(points), cost };
  }
}
