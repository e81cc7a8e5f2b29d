/** @import {Item, Style} from "./batch.js" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { BufferAttribute, BufferGeometry } from "three";
import { Batch } from "./batch.js";

const VERTEX = `
varying vec3 vView;

vec4 project() {
  vWorld = position;
  vView = (modelViewMatrix * vec4(position, 1.0)).xyz;
  vDepth = -vView.z;
  return projectionMatrix * vec4(vView, 1.0);
}`;

// The light is fixed to the level, so that walls that face different ways keep different shades as the camera turns.
const FRAGMENT = `
uniform float relief;
varying vec3 vView;

vec3 shade(vec3 colour) {
  vec3 normal = normalize(cross(dFdx(vView), dFdy(vView))) * mat3(viewMatrix);
  float light = 0.5 + 0.5 * dot(normal, normalize(vec3(0.42, -0.2, 0.88)));
  vec3 lit = mix(vec3(0.4, 0.45, 0.56), vec3(1.07, 1.06, 1.03), light);
  float above = smoothstep(heightRange.x - 3.0, heightRange.y, vWorld.z);
  return colour * mix(vec3(1.0), lit * mix(0.88, 1.0, above), relief);
}`;

/**
 * @param {ViewUniforms} view
 * @param {(Item & {corners: ArrayLike<number>})[]} items Each has nine numbers to a triangle.
 * @param {Style & {relief: number}} style `relief` is the strength of the shading, from 0 to 1.
 */
export function createFaces(view, items, style) {
  const positions = new Float32Array(items.reduce((sum, item) => sum + item.corners.length, 0));
  const owners = new Float32Array(positions.length / 3);
  let at = 0;
  items.forEach(({ corners }, i) => {
    positions.set(corners, at);
    owners.fill(i, at / 3, (at + corners.length) / 3);
    at += corners.length;
  });

  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("item", new BufferAttribute(owners, 1));
  const uniforms = { relief: { value: style.relief } };
  return new Batch(
    view,
    items,
    { kind: "face", geometry, vertexSource: VERTEX, fragmentSource: FRAGMENT, uniforms },
    style,
  );
}
