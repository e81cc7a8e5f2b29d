// Colours are sRGB, as 0xRRGGBB.

/** @import {Agent, Replay} from "../model/replay.js" */
import { Color } from "three";

/**
 * The same as in formats/picture/plan_svg.cpp.
 * @type {Readonly<Record<string, number>>}
 */
export const EDGE_COLOURS = Object.freeze({
  walk: 0x1f4e9c,
  stairs: 0xd9480f,
  slope: 0x7b2fbe,
  door: 0x8a5a19,
  wade: 0x0b8fb3,
  crouch: 0x5c677d,
  jump: 0xe6007e,
  drop: 0xc92a2a,
  vault: 0xe8a000,
  ladder: 0x087f5b,
  rope: 0x5f8f00,
  swim: 0x0050ff,
  fly: 0x00a0a0,
  teleport: 0xb000ff,
  grenade: 0x000000,
});

export const INK = 0x212529;
export const AIR_NODE = 0x006d77;
export const LEDGE = 0x868e96;
export const REJECTED = 0x862e5c;
export const FAILURE = 0xff2020;
export const HIGHLIGHT = 0xffe600;
export const SIGHT = 0x00b85c;
export const PATH_START = 0x2fd463;
export const PATH_GOAL = 0xff4d4d;

export const COVER_COLOURS = Object.freeze({ low: 0xff922b, full: 0x5f3dc4 });
export const COVER_LOOK = 0x0a7d2c;

/** From the lowest ground to the highest. */
export const HEIGHT_RAMP = Object.freeze([0xb2dfbe, 0xfaecaa, 0xf5b7aa]);

/** From hidden to exposed. */
export const EXPOSURE_RAMP = Object.freeze([0x6fa8dc, 0xfdf0b0, 0xe8603c]);
export const NO_EXPOSURE = 0xadb0b5;

const TAG_COLOURS = new Map([
  ["", 0xf1f0ee],
  ["door", 0xc68a3e],
  ["movable", 0xf0a868],
  ["ladder", 0x38b28c],
  ["rope", 0x94c22e],
  ["water", 0x4dabf7],
]);
const OTHER_TAG = 0xb197fc;

/** @param {string} tag */
export const tagColour = (tag) => TAG_COLOURS.get(tag) ?? OTHER_TAG;

/**
 * Hues a golden angle apart, so that no two of the largest islands look alike.
 * @param {number} island
 */
export function islandColour(island) {
  return new Color().setHSL(0.4 + island * 0.381966, 0.62, 0.74, "srgb").getHex();
}

export const STUCK = 0xf01818;

/** None is near red, which is for the stuck. */
const BEHAVIOUR_COLOURS = [0x1c7ed6, 0xf5b800, 0x9c4dea, 0x12a150, 0x22d3ee, 0x495057, 0xf8a5e0, 0x9ccc1c];

/** @param {number} behaviour Its place in the replay's list. */
export function behaviourColour(behaviour) {
  const hue = 0.15 + 0.65 * ((behaviour * 0.381966) % 1);
  return BEHAVIOUR_COLOURS[behaviour] ?? new Color().setHSL(hue, 0.55, 0.4, "srgb").getHex();
}

/** @param {Replay} replay @param {Agent} agent */
export const agentColour = ({ behaviours }, { behaviour, outcome }) =>
  outcome === "stuck" ? STUCK : behaviourColour(behaviours.indexOf(behaviour));

/** @param {number} colour */
export const cssColour = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @param {number} colour */
export const glslColour = (colour) => `(vec3(${colour >> 16}, ${(colour >> 8) & 255}, ${colour & 255}) / 255.0)`;
