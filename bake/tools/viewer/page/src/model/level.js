/** @import {PageData} from "./page_data.js" */
import { decodeFloats } from "./decode_floats.js";

/** @typedef {{name: string, tag: string, solid: boolean, sector: string, corners: Float32Array}} Shape */

/**
 * The objects of every sector, with their triangles decoded.
 * @param {PageData["level"]} level @returns {Shape[]}
 */
export function shapesOf(level) {
  return level.flatMap(({ sector, objects }) =>
    objects.map(({ name, tag, solid, triangles }) => ({ name, tag, solid, sector, corners: decodeFloats(triangles) })),
  );
}
