/** @import {Item, Style} from "./batch.js" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { BufferAttribute, BufferGeometry } from "three";
import { Batch } from "./batch.js";
import { AIR_NODE, glslColour, INK } from "./palette.js";

const VERTEX = `
uniform float diameter;

vec4 project() {
  vec4 clip = projectionMatrix * (modelViewMatrix * vec4(position, 1.0));
  vWorld = position;
  vDepth = clip.w;
  gl_PointSize = diameter * markScale(clip.w) * pixelRatio;
  return clip;
}`;

const FRAGMENT = `
uniform bool crossed;
uniform bool diamond;

vec3 shade(vec3 colour) {
  vec2 fromCentre = abs(2.0 * gl_PointCoord - 1.0);
  float radius = diamond ? fromCentre.x + fromCentre.y : length(fromCentre);
  if (radius > 1.0) discard;
  if (crossed) return abs(fromCentre.x - fromCentre.y) < 0.2 && radius < 0.7 ? vec3(1.0) : colour;
  if (diamond) return mix(colour, ${glslColour(AIR_NODE)}, smoothstep(0.4, 0.6, radius));
  return mix(colour, ${glslColour(INK)}, smoothstep(0.5, 0.8, radius));
}`;

/**
 * @param {ViewUniforms} view
 * @param {(Item & {point: number[]})[]} items
 * @param {Style & {diameter: number, crossed?: boolean, diamond?: boolean}} style
 *   `diameter` is in pixels, at a middling distance.
 */
export function createDots(view, items, style) {
  const positions = new Float32Array(3 * items.length);
  items.forEach(({ point }, i) => positions.set(point, 3 * i));
  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("item", new BufferAttribute(Float32Array.from(items.keys()), 1));
  const uniforms = {
    diameter: { value: style.diameter },
    crossed: { value: style.crossed ?? false },
    diamond: { value: style.diamond ?? false },
  };
  return new Batch(
    view,
    items,
    { kind: "dot", geometry, vertexSource: VERTEX, fragmentSource: FRAGMENT, uniforms },
    style,
  );
}
