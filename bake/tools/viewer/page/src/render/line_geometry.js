/** @import {Flat} from "../model/page_data.js" */
import { BufferGeometry, BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute } from "three";

/** @typedef {{route: Flat, arrow?: boolean}} Line */

// A corner is the end of the segment that it is at (0 or 1), its side (-1 to 1), and 1 if it is an arrowhead's.
// prettier-ignore
const SHAFT = { corners: [[0, -1, 0], [0, 1, 0], [1, -1, 0], [1, 1, 0]], indices: [0, 2, 1, 1, 2, 3] };
// prettier-ignore
const HEAD = { corners: [[1, -1, 1], [1, 1, 1], [1, 0, 1]], indices: [0, 2, 1] };

const STRIDE = 11;

/** @param {Flat} route @param {number} a @param {number} b Offsets of two points. */
const span = (route, a, b) => Math.hypot(route[a] - route[b], route[a + 1] - route[b + 1], route[a + 2] - route[b + 2]);

/**
 * The offset of the point from which the arrowhead points. A last segment of no length has no direction.
 * @param {Flat} route
 */
function arrowBase(route) {
  let base = route.length - 6;
  while (base > 0 && span(route, base, route.length - 3) < 0.05) base -= 3;
  return base;
}

/**
 * A quad for each segment and a triangle for each arrowhead, which the shader spreads on the screen. They are not
 * instanced, as software renderers pay for each instance.
 * @param {Line[]} lines
 */
export function lineGeometry(lines) {
  const drawable = lines.filter(({ route }) => route.length >= 6);
  const shafts = drawable.reduce((sum, { route }) => sum + route.length / 3 - 1, 0);
  const heads = drawable.filter((line) => line.arrow).length;
  const vertices = new Float32Array(STRIDE * (4 * shafts + 3 * heads));
  const indices = new Uint32Array(6 * shafts + 3 * heads);
  let vertexCount = 0;
  let indexCount = 0;

  /**
   * @param {typeof SHAFT} shape @param {number} item @param {number} from @param {number} to @param {number} travelled
   */
  const add = (shape, item, from, to, travelled) => {
    const { route } = lines[item];
    for (const index of shape.indices) indices[indexCount++] = vertexCount + index;
    for (const corner of shape.corners) {
      const at = STRIDE * vertexCount++;
      for (let axis = 0; axis < 3; axis++) {
        vertices[at + axis] = route[from + axis];
        vertices[at + 3 + axis] = route[to + axis];
        vertices[at + 6 + axis] = corner[axis];
      }
      vertices[at + 9] = item;
      vertices[at + 10] = travelled;
    }
  };
  lines.forEach(({ route, arrow }, item) => {
    let travelled = 0;
    for (let to = 3; to < route.length; to += 3) {
      add(SHAFT, item, to - 3, to, travelled);
      travelled += span(route, to - 3, to);
    }
    if (arrow && route.length >= 6) add(HEAD, item, arrowBase(route), route.length - 3, 0);
  });

  const buffer = new InterleavedBuffer(vertices, STRIDE);
  return new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
    .setAttribute("segmentEnd", new InterleavedBufferAttribute(buffer, 3, 3))
    .setAttribute("corner", new InterleavedBufferAttribute(buffer, 3, 6))
    .setAttribute("item", new InterleavedBufferAttribute(buffer, 1, 9))
    .setAttribute("travelled", new InterleavedBufferAttribute(buffer, 1, 10));
}
