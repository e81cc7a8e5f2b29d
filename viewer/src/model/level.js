/** @import {PageData} from "./page_data.js" */

/** @typedef {{name: string, tag: string, solid: boolean, sector: string, corners: Float32Array}} Shape */

/** @param {string} base64 */
function decodeFloats(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/**
 * The objects of every sector, with their triangles decoded.
 * @param {PageData["level"]} level @returns {Shape[]}
 */
export function shapesOf(level) {
  return level.flatMap(({ sector, objects }) =>
    objects.map(({ name, tag, solid, triangles }) => ({ name, tag, solid, sector, corners: decodeFloats(triangles) })),
  );
}
