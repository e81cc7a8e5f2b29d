/** @import {Point} from "../model/page_data.js" */
import { leftness, planDistance } from "../model/points.js";
import { nearestOnOutline, SEAM } from "./ring.js";

/** @typedef {{left: Point, right: Point}} Gate A stretch to pass through, as one who passes it sees it. */

/** @param {Point[]} ring @param {Point[]} other @param {number} step */
function cornersTouching(ring, other, step) {
  return ring.filter((corner) => {
    const foot = nearestOnOutline(other, corner);
    return planDistance(foot, corner) <= SEAM && Math.abs(foot[2] - corner[2]) <= 2 * step + SEAM;
  });
}

/** @param {Point[]} ring @param {Point} a @param {Point} b */
const meanLeftness = (ring, a, b) => ring.reduce((sum, corner) => sum + leftness(a, b, corner), 0) / ring.length;

/**
 * The stretch that two convex polygons share. It ends at corners of either, as they may meet at T-junctions.
 * @param {Point[]} from @param {Point[]} to
 * @param {number} step How far each may be from the ground.
 * @returns {Gate | undefined}
 */
export function gateBetween(from, to, step) {
  const corners = [...cornersTouching(from, to, step), ...cornersTouching(to, from, step)];
  if (corners.length === 0) return undefined;
  let [a, b] = [corners[0], corners[0]];
  for (const one of corners) {
    for (const other of corners) {
      if (planDistance(one, other) > planDistance(a, b)) [a, b] = [one, other];
    }
  }
  return meanLeftness(from, a, b) > meanLeftness(to, a, b) ? { left: b, right: a } : { left: a, right: b };
}

/** @param {Gate} gate @param {Point} point */
export const standsIn = ({ left, right }, point) => planDistance(nearestOnOutline([left, right], point), point) <= SEAM;
