// The outline of a polygon or a domain, seen from above.

/** @import {Flat, Point} from "../model/page_data.js" */
import { clamp, leftness, mix, planDistance } from "../model/points.js";

/** Neighbouring polygons agree within a millimetre on each axis. */
export const SEAM = 0.002;

/** @param {Point[]} ring @param {Point} point */
export function nearestOnOutline(ring, point) {
  let nearest = ring[0];
  ring.forEach((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
    const foot = mix(a, b, clamp(along / planDistance(a, b) ** 2 || 0, 0, 1));
    if (planDistance(foot, point) < planDistance(nearest, point)) nearest = foot;
  });
  return nearest;
}

/**
 * The ring need not be convex.
 * @param {Point[]} ring @param {Point} point
 */
export function encloses(ring, point) {
  let inside = false;
  ring.forEach((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const straddles = a[1] > point[1] !== b[1] > point[1];
    if (straddles && leftness(a, b, point) * (b[1] - a[1]) > 0) inside = !inside;
  });
  return inside;
}

/**
 * The point of a convex polygon's fan of triangles that is nearest from above.
 * @param {Point[]} ring @param {Point} point @returns {Point}
 */
export function nearestOnPolygon(ring, point) {
  const [a] = ring;
  for (let i = 2; i < ring.length; i++) {
    const [b, c] = [ring[i - 1], ring[i]];
    const [u, v, w] = [leftness(b, c, point), leftness(c, a, point), leftness(a, b, point)];
    if (u >= 0 && v >= 0 && w >= 0 && u + v + w > 1e-12) {
      return [point[0], point[1], (u * a[2] + v * b[2] + w * c[2]) / (u + v + w)];
    }
  }
  return nearestOnOutline(ring, point);
}

/**
 * A lower bound on the distance to a ring that allocates nothing, for scans of a whole graph.
 * @param {Flat} ring @param {Point} point
 */
export function gapToBox(ring, [x, y]) {
  let west = Infinity;
  let east = Infinity;
  let south = Infinity;
  let north = Infinity;
  for (let i = 0; i < ring.length; i += 3) {
    west = Math.min(west, ring[i] - x);
    east = Math.min(east, x - ring[i]);
    south = Math.min(south, ring[i + 1] - y);
    north = Math.min(north, y - ring[i + 1]);
  }
  return Math.max(0, west, east, south, north);
}
