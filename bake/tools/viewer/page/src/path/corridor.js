/** @import {Edge, Node} from "../model/network.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Gate} from "./gate.js" */
/** @import {Entry} from "./trace.js" */
import { distance, lengthOf } from "../model/points.js";
import { pullTight } from "./funnel.js";
import { polygonsAlong } from "./trace.js";

/** @typedef {{points: Point[], length: number, cost: number}} Leg */

/** @param {Node} node */
const multiplierOf = (node) => node.source.multiplier ?? 1;

/**
 * What opening a door or ducking adds to the cost of the ground.
 * @param {Edge} edge
 */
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
   * Follows an edge into a polygon, if it keeps to polygons on the way.
   * @param {Edge} edge @param {Node} polygon @param {number} step
   */
  tryToExtend(edge, polygon, step) {
    const entries = polygonsAlong(edge, this.#polygons[this.#polygons.length - 1], polygon, step);
    if (!entries) return false;
    for (const entry of entries) this.#enter(entry);
    this.#surcharge += surchargeOf(edge);
    return true;
  }

  /**
   * Coming back into a polygon cuts out the loop.
   * @param {Entry} entry
   */
  #enter({ gate, polygon }) {
    const earlier = this.#polygons.lastIndexOf(polygon);
    if (earlier >= 0) {
      this.#polygons.length = earlier + 1;
      this.#gates.length = earlier;
    } else {
      this.#polygons.push(polygon);
      this.#gates.push(gate);
    }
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
