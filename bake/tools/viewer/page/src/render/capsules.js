/** @import {Point} from "../model/page_data.js" */
/** @import {Item, Style} from "./batch.js" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { CapsuleGeometry, DynamicDrawUsage, FrontSide, InstancedBufferAttribute, InstancedBufferGeometry } from "three";
import { Batch } from "./batch.js";
import { glslColour, HIGHLIGHT } from "./palette.js";

// The model has a radius of 1, and the centres of its caps are at z = -1 and z = 1.
const VERTEX = `
uniform int selectedAgent;
attribute vec3 feet;
attribute vec2 radiusAndHeight;
varying vec3 vNormal;
flat varying float vSelected;

const float LEAST_RADIUS_IN_PIXELS = 2.5;

vec4 project() {
  float depth = max(-(modelViewMatrix * vec4(feet, 1.0)).z, 0.0);
  float metresPerPixel = 2.0 * depth / (viewport.y * projectionMatrix[1][1]);
  vec2 size = max(radiusAndHeight, vec2(1.0, 2.0) * LEAST_RADIUS_IN_PIXELS * metresPerPixel);
  float cap = min(size.x, 0.5 * size.y);
  vec3 outward = position - vec3(0.0, 0.0, sign(position.z));
  vec3 offset = outward * vec3(size.xx, cap) + vec3(0.0, 0.0, position.z > 0.0 ? size.y - cap : cap);

  // The cut goes by the feet, so that it takes an agent whole or not at all.
  vWorld = vec3(feet.xy + offset.xy, feet.z);
  vNormal = mat3(modelViewMatrix) * outward;
  vSelected = float(int(item) == selectedAgent);
  vec4 clip = projectionMatrix * (modelViewMatrix * vec4(feet + offset, 1.0));
  vDepth = clip.w;
  return clip;
}`;

const FRAGMENT = `
varying vec3 vNormal;
flat varying float vSelected;

vec3 shade(vec3 colour) {
  float facing = normalize(vNormal).z;
  if (vSelected > 0.0 && facing < 0.5) return ${glslColour(HIGHLIGHT)};
  return colour * mix(0.45, 1.0, smoothstep(0.1, 0.85, facing));
}`;

/**
 * Upright capsules, as instances of one model. `place` moves them all.
 * @param {ViewUniforms} view @param {(Item & {radius: number, height: number})[]} items @param {Style} style
 */
export function createCapsules(view, items, style) {
  const model = new CapsuleGeometry(1, 2, 2, 8).rotateX(Math.PI / 2);
  const feet = new InstancedBufferAttribute(new Float32Array(3 * items.length), 3).setUsage(DynamicDrawUsage);
  const sizes = Float32Array.from(items.flatMap(({ radius, height }) => [radius, height]));
  const geometry = new InstancedBufferGeometry()
    .setIndex(model.index)
    .setAttribute("position", model.getAttribute("position"))
    .setAttribute("feet", feet)
    .setAttribute("radiusAndHeight", new InstancedBufferAttribute(sizes, 2))
    .setAttribute("item", new InstancedBufferAttribute(Float32Array.from(items.keys()), 1));
  geometry.instanceCount = items.length;

  return {
    batch: new Batch(
      view,
      items,
      { kind: "capsule", geometry, vertexSource: VERTEX, fragmentSource: FRAGMENT, uniforms: {} },
      { side: FrontSide, ...style },
    ),
    /** @param {(item: number) => Point} feetOf */
    place(feetOf) {
      for (let item = 0; item < items.length; item++) feet.setXYZ(item, ...feetOf(item));
      feet.needsUpdate = true;
    },
  };
}
