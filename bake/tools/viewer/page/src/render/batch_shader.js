// The GLSL that all batches share: the filters, the cut, colouring and picking.

import { EXPOSURE_RAMP, glslColour, HEIGHT_RAMP, NO_EXPOSURE } from "./palette.js";
import { TABLE_GLSL } from "./table_texture.js";

/** @param {readonly number[]} ramp Of three colours. */
const stopsOf = (ramp) => ramp.map(glslColour).join(", ");

const SHARED = `
uniform vec2 viewport;
uniform float pixelRatio;
varying vec3 vWorld;
varying float vDepth;
flat varying vec3 vColour;
flat varying float vItem;
flat varying float vNarrow;
flat varying float vByHeight;

vec3 alongRamp(vec3 low, vec3 middle, vec3 high, float share) {
  float halves = 2.0 * clamp(share, 0.0, 1.0);
  return mix(mix(low, middle, min(halves, 1.0)), high, max(halves - 1.0, 0.0));
}`;

/** @param {string} source Defines `vec4 project()`, which sets `vWorld` and `vDepth`. */
export const vertexShaderWith = (source) => `
${SHARED}
${TABLE_GLSL}
uniform highp sampler2D items;
uniform highp sampler2D hiddenSectors;
uniform int hiddenTypes;
uniform int selectedNode;
uniform float leastSize;
uniform bool hideNarrow;
uniform bool byHeight;
uniform bool byExposure;
attribute float item;

// Marks shrink with distance, within limits, so that a dense graph does not turn into a blot.
float markScale(float depth) {
  float pixelsPerMetre = 0.5 * viewport.y * projectionMatrix[1][1] / depth;
  return clamp(sqrt(pixelsPerMetre / 30.0), 0.45, 1.5);
}

${source}

void main() {
  vec4 filters = rowOf(items, 2 * int(item));
  vec4 colours = rowOf(items, 2 * int(item) + 1);
  bool isGround = colours.y > 0.0;
  int rgb = int(colours.x);
  vColour = vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0;
  if (isGround && byExposure) {
    vColour = colours.z < 0.0 ? ${glslColour(NO_EXPOSURE)} : alongRamp(${stopsOf(EXPOSURE_RAMP)}, colours.z);
  }
  vByHeight = float(isGround && byHeight);
  vItem = item;
  vNarrow = float(filters.y < leastSize);
  gl_Position = project();

  bool inHiddenSector = rowOf(hiddenSectors, int(filters.z)).x + rowOf(hiddenSectors, int(filters.w)).x > 0.0;
  bool ofSelectedNode = selectedNode >= 0 && int(colours.w) == selectedNode;
  bool ofHiddenType = (int(filters.x) & hiddenTypes) != 0 && !ofSelectedNode;
  if (inHiddenSector || ofHiddenType || (hideNarrow && vNarrow > 0.0)) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  }
}`;

/** @param {string} source Defines `vec3 shade(vec3 colour)`, which may discard. */
export const fragmentShaderWith = (source) => `
${SHARED}
uniform mat4 projectionMatrix;
uniform float cutHeight;
uniform vec2 heightRange;
uniform float opacity;
uniform float pull;
uniform float firstPickId;

vec3 heightColour() {
  return alongRamp(${stopsOf(HEIGHT_RAMP)}, (vWorld.z - heightRange.x) / (heightRange.y - heightRange.x));
}

${source}

void main() {
  vec3 colour = shade(vByHeight > 0.0 ? heightColour() : vColour);
#ifndef OVERLAY
  if (vWorld.z > cutHeight) discard;
#endif
#ifdef PULLED
  float depth = max(vDepth - pull, 0.3 * vDepth);
  gl_FragDepth = 0.5 + 0.5 * (projectionMatrix[3][2] / depth - projectionMatrix[2][2]);
#endif
#ifdef PICKING
  gl_FragColor = vec4(vWorld, firstPickId + vItem);
#else
  gl_FragColor = vec4(mix(colour, vec3(0.76), 0.85 * vNarrow), opacity);
#endif
}`;
