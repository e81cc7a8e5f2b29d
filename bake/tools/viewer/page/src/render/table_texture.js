import { DataTexture, FloatType, RGBAFormat } from "three";

/** Every WebGL 2 device takes textures this wide. */
const WIDTH = 2048;

export const TABLE_GLSL = `
vec4 rowOf(highp sampler2D table, int row) { return texelFetch(table, ivec2(row % ${WIDTH}, row / ${WIDTH}), 0); }`;

/**
 * Rows of four numbers, for a shader to read with `rowOf`.
 * @param {number} rows
 */
export function createTable(rows) {
  const height = Math.max(1, Math.ceil(rows / WIDTH));
  const values = new Float32Array(4 * WIDTH * height);
  const texture = new DataTexture(values, WIDTH, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return { values, texture };
}
