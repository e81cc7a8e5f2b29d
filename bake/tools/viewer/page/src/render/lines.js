/** @import {Item, Style} from "./batch.js" */
/** @import {Line} from "./line_geometry.js" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { Batch } from "./batch.js";
import { lineGeometry } from "./line_geometry.js";

const VERTEX = `
uniform float width;
attribute vec3 segmentEnd;
attribute vec3 corner;
attribute float travelled;
varying float vTravelled;

vec4 clipOf(vec3 point) { return projectionMatrix * (modelViewMatrix * vec4(point, 1.0)); }

vec4 project() {
  vec4 start = clipOf(position);
  vec4 end = clipOf(segmentEnd);
  bool isHead = corner.z > 0.0;

  // An end behind the camera has no place on the screen, so the segment is trimmed at the near plane.
  float startInside = start.z + start.w;
  float endInside = end.z + end.w;
  if (endInside < 0.0 && (startInside < 0.0 || isHead)) return vec4(2.0, 2.0, 2.0, 1.0);
  float trim = startInside / (startInside - endInside);
  vec2 kept = vec2(startInside < 0.0 ? trim : 0.0, endInside < 0.0 ? trim : 1.0);
  vec4 near = mix(start, end, kept.x);
  vec4 far = mix(start, end, kept.y);

  float share = corner.x > 0.0 ? kept.y : kept.x;
  vec4 clip = corner.x > 0.0 ? far : near;
  vWorld = mix(position, segmentEnd, share);
  vDepth = clip.w;
  vTravelled = isHead ? 0.0 : travelled + share * distance(position, segmentEnd);

  vec2 onScreen = (far.xy / far.w - near.xy / near.w) * viewport;
  vec2 along = length(onScreen) > 1e-4 ? normalize(onScreen) : vec2(1.0, 0.0);
  vec2 across = vec2(-along.y, along.x);
  float scale = markScale(clip.w) * (1.0 - 0.35 * vNarrow);
  float halfWidth = 0.5 * width * scale;
#ifdef PICKING
  halfWidth = max(halfWidth, 0.75);  // or it could fall between the pixels
#endif
  vec2 offset = across * corner.y * halfWidth + along * (corner.x - 0.5) * halfWidth;
  if (isHead) {
    float size = (2.8 + 0.9 * width) * scale;
    offset = across * corner.y * size + along * (2.0 * halfWidth - 2.4 * size * abs(corner.y));
    vDepth -= 0.3;  // over the node and the ground that it points at
  }
  clip.xy += 2.0 * offset / viewport * clip.w;
  return clip;
}`;

const FRAGMENT = `
uniform bool dashed;
varying float vTravelled;

vec3 shade(vec3 colour) {
#ifndef PICKING
  if (dashed && fract(vTravelled / 0.4) > 0.6) discard;
#endif
  return colour;
}`;

/**
 * @param {ViewUniforms} view
 * @param {(Item & Line)[]} items
 * @param {Style & {width: number, dashed?: boolean}} style `width` is in pixels, at a middling distance.
 */
export function createLines(view, items, style) {
  const uniforms = { width: { value: style.width }, dashed: { value: style.dashed ?? false } };
  return new Batch(
    view,
    items,
    { kind: "line", geometry: lineGeometry(items), vertexSource: VERTEX, fragmentSource: FRAGMENT, uniforms },
    style,
  );
}
