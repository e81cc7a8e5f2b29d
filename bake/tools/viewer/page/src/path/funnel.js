/** @import {Point} from "../model/page_data.js" */
/** @import {Gate} from "./gate.js" */
import { clamp, leftness, mix } from "../model/points.js";
import { standsIn } from "./gate.js";
import { nearestOnOutline } from "./ring.js";

/** @typedef {{point: Point, gate: number}} Bend */

/**
 * The next point at which a taut string from `apex` bends, or its end.
 * @param {Gate[]} gates @param {Bend} apex @returns {Bend}
 */
function nextBend(gates, apex) {
  const last = gates.length - 1;
  let first = apex.gate + 1;
  // A gate that the apex stands in is passed already, and would open the funnel to half a turn.
  while (first < last && standsIn(gates[first], apex.point)) first++;

  let left = { point: gates[first].left, gate: first };
  let right = { point: gates[first].right, gate: first };
  for (let i = first + 1; i <= last; i++) {
    const gate = gates[i];
    if (leftness(apex.point, right.point, gate.right) >= 0) {
      if (leftness(apex.point, left.point, gate.right) > 0) return left;
      right = { point: gate.right, gate: i };
    }
    if (leftness(apex.point, left.point, gate.left) <= 0) {
      if (leftness(apex.point, right.point, gate.left) < 0) return right;
      left = { point: gate.left, gate: i };
    }
  }
  return { point: gates[last].left, gate: last };
}

/** @param {Gate} gate @param {Point} from @param {Point} to */
function crossing(gate, from, to) {
  const ends = [gate.left, gate.right];
  if (standsIn(gate, from)) return nearestOnOutline(ends, from);
  const [left, right] = ends.map((end) => leftness(from, to, end));
  if (Math.abs(left - right) < 1e-12) return nearestOnOutline(ends, from);
  return mix(gate.left, gate.right, clamp(left / (left - right), 0, 1));
}

/**
 * The shortest way, seen from above, through a row of gates.
 * @param {Point} start @param {Gate[]} gates @param {Point} goal
 * @returns {Point[]} The start, a point in each gate, and the goal, so that each leg lies in one polygon.
 */
export function pullTight(start, gates, goal) {
  const all = [...gates, { left: goal, right: goal }];
  const points = [start];
  for (let apex = { point: start, gate: -1 }; apex.gate < gates.length;) {
    const bend = nextBend(all, apex);
    for (let i = apex.gate + 1; i < bend.gate; i++) points.push(crossing(all[i], apex.point, bend.point));
    points.push(bend.point);
    apex = bend;
  }
  return points;
}
