/** @import {Box} from "./extent.js" */
/** @import {PageData} from "./page_data.js" */
import { decodeFloats } from "./base64.js";
import { boxAround } from "./extent.js";

/** @typedef {{name: string, tag: string, solid: boolean, sector: string, corners: Float32Array, box: Box}} Shape */

/**
 * The objects of every sector, with their triangles decoded.
 * @param {PageData["level"]} level @returns {Shape[]}
 */
export function shapesOf(level) {
  return level.flatMap(({ sector, objects }) =>
    objects.map(({ name, tag, solid, triangles }) => {
      const corners = decodeFloats(triangles);
      return { name, tag, solid, sector, corners, box: boxAround([corners]) };
    }),
  );
}
