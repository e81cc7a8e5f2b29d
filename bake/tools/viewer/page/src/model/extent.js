/** @import {Shape} from "./level.js" */
/** @import {GraphData, Point} from "./page_data.js" */

/** @typedef {ArrayLike<number>[]} Cloud Several flat lists of points. */
/** @typedef {{low: Point, high: Point}} Box */

/**
 * The points worth looking at. They are the graphs', as a level may have a sky box many times their size.
 * @param {GraphData[]} graphs @param {Shape[]} shapes Used only if the graphs are empty.
 * @returns {Cloud}
 */
export function subjectOf(graphs, shapes) {
  const ground = graphs.flatMap(({ nodes }) => nodes.map((node) => node.polygon ?? node.domain ?? node.p));
  if (ground.length > 0) return ground.concat(graphs.flatMap(({ walls, ledges }) => [walls, ledges]));
  const level = shapes.map((shape) => shape.corners).filter((corners) => corners.length > 0);
  return level.length > 0 ? level : [[0, 0, 0]];
}

/**
 * For measuring the ground alone: its edges no longer match its nodes.
 * @param {GraphData} graph @returns {GraphData}
 */
export const withoutAirNodes = (graph) => ({ ...graph, nodes: graph.nodes.filter((node) => !node.air) });

/** The twelve sides of a box, each a route of two points. @param {Box} box */
export function sidesOf({ low, high }) {
  /** @param {number} bits One for each axis that is at its high end. */
  const corner = (bits) => low.map((value, axis) => (bits & (1 << axis) ? high[axis] : value));
  return [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) =>
    [1, 2, 4].filter((bit) => !(bits & bit)).map((bit) => [...corner(bits), ...corner(bits | bit)]),
  );
}

/** @param {Cloud} cloud @returns {Box} */
export function boxAround(cloud) {
  /** @type {Box} */
  const box = { low: [Infinity, Infinity, Infinity], high: [-Infinity, -Infinity, -Infinity] };
  for (const flat of cloud) {
    for (let i = 0; i < flat.length; i++) {
      box.low[i % 3] = Math.min(box.low[i % 3], flat[i]);
      box.high[i % 3] = Math.max(box.high[i % 3], flat[i]);
    }
  }
  return box;
}
