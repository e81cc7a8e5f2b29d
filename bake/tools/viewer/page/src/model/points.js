/** @import {Flat, Point} from "./page_data.js" */

/** @param {Flat} flat @returns {Point[]} */
export function pointsOf(flat) {
  /** @type {Point[]} */
  const points = [];
  for (let i = 0; i < flat.length; i += 3) points.push([flat[i], flat[i + 1], flat[i + 2]]);
  return points;
}

/**
 * A ring as a route that ends where it starts.
 * @param {Flat} ring
 */
export const closed = (ring) => [...ring, ring[0], ring[1], ring[2]];

/**
 * The triangles from a ring's first corner to each of its other sides.
 * @param {Point[]} ring @returns {Flat}
 */
export const fanOf = (ring) => ring.slice(2).flatMap((corner, i) => [...ring[0], ...ring[i + 1], ...corner]);

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
export const mix = (a, b, share) => [
  a[0] + (b[0] - a[0]) * share,
  a[1] + (b[1] - a[1]) * share,
  a[2] + (b[2] - a[2]) * share,
];

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {Point[]} points */
export const lengthOf = (points) => points.slice(1).reduce((sum, point, i) => sum + distance(points[i], point), 0);
