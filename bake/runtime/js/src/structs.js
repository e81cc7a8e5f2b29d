// The structs and enums of navbake.h, as wasm32 lays them out.

/** @import {Native, Scratch} from "./native.js" */
/** @import * as T from "./types.js" */
import { NavbakeError } from "./error.js";

export const ABI_VERSION = 1;
export const SIZES = Object.freeze({ point: 24, step: 56, path: 32, hit: 56, vertex: 16, agent: 88, event: 88 });

/** @type {readonly T.EdgeType[]} */
// prettier-ignore
export const EDGE_TYPES = Object.freeze([
  "walk", "stairs", "slope", "door", "wade", "crouch",
  "jump", "drop", "vault", "ladder", "rope", "swim", "fly", "teleport", "grenade",
]);
/** @type {readonly T.PathStatus[]} */
const STATUSES = ["found", "partial", "no-route", "start-off-graph", "goal-off-graph", "searching"];
const SHAPES = ["cylinder", "box", "prism"];
const ACTIVITIES = /** @type {const} */ (["standing", "planning", "moving", "acting"]);
const EVENTS = /** @type {const} */ (["arrived", "action", "no-path", "stuck"]);

/** An id or an index, which would otherwise be cut to 32 bits and become another's. @param {number} value */
export function idOf(value) {
  if (value !== (value | 0)) throw new TypeError(`${value} is not an id`);
  return value;
}

/** A limit on work, which may be infinite. @param {number} value */
export function limitOf(value) {
  if (!(value >= 0)) throw new TypeError(`${value} is not a count`);
  return Math.min(value, 2 ** 32 - 1);
}

/** @param {readonly string[]} names @param {string} name @param {string} noun */
function numberOf(names, name, noun) {
  if (!names.includes(name)) throw new NavbakeError("bad-argument", `there is no ${noun} '${name}'`);
  return names.indexOf(name);
}

/** @param {Native} native @param {number} at @param {number[]} values */
function writeDoubles(native, at, values) {
  values.forEach((value, i) => native.view.setFloat64(at + 8 * i, value, true));
}

/** @param {Native} native @param {number} at @param {number[]} values */
function writeWords(native, at, values) {
  values.forEach((value, i) => native.view.setUint32(at + 4 * i, value, true));
}

/** @param {T.Point} point */
function coordinatesOf({ x, y, z }) {
  if ([x, y, z].some((value) => typeof value !== "number")) throw new TypeError("a point needs numbers x, y and z");
  return [x, y, z];
}

/** @param {Scratch} scratch @param {T.Point[]} points */
function putPoints(scratch, points) {
  const values = points.flatMap(coordinatesOf);
  const at = scratch.allocate(8 * values.length);
  writeDoubles(scratch.native, at, values);
  return at;
}

/** @param {Scratch} scratch @param {T.Point} point */
export const putPoint = (scratch, point) => putPoints(scratch, [point]);

/** @param {Scratch} scratch @param {T.LoadOptions} options */
export function putLoadOptions(scratch, { method, agent, streams }) {
  const at = scratch.allocate(12);
  writeWords(scratch.native, at, [scratch.text(method), scratch.text(agent), streams ? 1 : 0]);
  return at;
}

/**
 * The runtime copies an actor, so its handle need not outlast the call.
 * @param {Scratch} scratch @param {T.Actor} [actor]
 */
export function putActor(scratch, actor) {
  if (!actor) return 0;
  const { native } = scratch;
  const { radius = 0, biases = {}, areaBiases = {} } = actor;
  if (!(radius >= 0)) throw new NavbakeError("bad-argument", `${radius} is not a radius`);
  const at = scratch.hold(native.own("actor", native.invoke("navbake_actor_new", radius), "navbake_actor_free"));
  for (const [type, bias = 1] of Object.entries(biases)) {
    native.call("navbake_actor_set_bias", at, numberOf(EDGE_TYPES, type, "type of edge"), bias);
  }
  for (const [area, bias] of Object.entries(areaBiases)) {
    native.call("navbake_actor_set_area_bias", at, scratch.text(area), bias);
  }
  return at;
}

/** @param {Scratch} scratch @param {T.Shape} shape */
export function putShape(scratch, shape) {
  const origin = { x: 0, y: 0, z: 0 };
  const unused = { position: origin, half: origin, radius: 0, height: 0, corners: [] };
  const { kind, position, half, degrees = 0, radius, height, corners } = { degrees: 0, ...unused, ...shape };
  const at = scratch.allocate(88);
  writeDoubles(scratch.native, at, [...coordinatesOf(position), ...coordinatesOf(half), degrees, radius, height]);
  writeWords(scratch.native, at + 72, [numberOf(SHAPES, kind, "shape"), corners.length, putPoints(scratch, corners)]);
  return at;
}

/** @param {Native} native @param {number} at */
const word = (native, at) => native.view.getUint32(at, true);
/** @param {Native} native @param {number} at */
const double = (native, at) => native.view.getFloat64(at, true);

/** @param {Native} native @param {number} at @returns {T.Point} */
export function readPoint(native, at) {
  return { x: double(native, at), y: double(native, at + 8), z: double(native, at + 16) };
}

/** @param {Native} native @param {number} at @returns {T.Hit} */
export function readHit(native, at) {
  return { position: readPoint(native, at), normal: readPoint(native, at + 24), distance: double(native, at + 48) };
}

/** @param {Native} native @param {number} at @returns {T.Action} */
function readAction(native, at) {
  return {
    type: EDGE_TYPES[word(native, at + 32)],
    object: native.text(word(native, at + 44)),
    kind: native.text(word(native, at + 48)),
    launch: readPoint(native, at),
    seconds: double(native, at + 24),
  };
}

/** @param {Native} native @param {number} at @param {number} status @returns {T.Path} */
export function readPath(native, at, status) {
  const [points, steps, pointCount, stepCount] = [16, 20, 24, 28].map((offset) => word(native, at + offset));
  return {
    status: STATUSES[status],
    points: Array.from({ length: pointCount }, (_, i) => readPoint(native, points + SIZES.point * i)),
    steps: Array.from({ length: stepCount }, (_, i) => {
      const step = steps + SIZES.step * i;
      return { ...readAction(native, step), first: word(native, step + 36), last: word(native, step + 40) };
    }),
    length: double(native, at),
    cost: double(native, at + 8),
  };
}

/** @param {Native} native @param {number} at @param {number} count @returns {T.Drawing} */
export function readDrawing(native, at, count) {
  const { view } = native;
  const [positions, colours] = [new Float32Array(3 * count), new Uint8Array(3 * count)];
  for (let i = 0; i < count; i++) {
    for (let part = 0; part < 3; part++) {
      positions[3 * i + part] = view.getFloat32(at + SIZES.vertex * i + 4 * part, true);
      colours[3 * i + part] = view.getUint8(at + SIZES.vertex * i + 14 - part);
    }
  }
  return { positions, colours };
}

/** @param {Native} native @param {number} at @returns {T.AgentState} */
export function readAgent(native, at) {
  return {
    position: readPoint(native, at),
    velocity: readPoint(native, at + 24),
    aim: readPoint(native, at + 48),
    activity: ACTIVITIES[word(native, at + 72)],
    arrived: word(native, at + 76) !== 0,
    stuck: word(native, at + 80) !== 0,
  };
}

/** @param {Native} native @param {number} at @returns {T.CrowdEvent} */
export function readEvent(native, at) {
  const kind = EVENTS[word(native, at + 24)];
  const common = { agent: word(native, at + 28), position: readPoint(native, at) };
  return kind === "action" ? { kind, ...common, action: readAction(native, at + 32) } : { kind, ...common };
}
