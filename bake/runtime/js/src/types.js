// Points and lengths are in the level's own axes and units. An actor's radius and an agent's speed are in metres.

/** @typedef {{x: number, y: number, z: number}} Point A Vector3 of three.js is one. */

/**
 * @typedef {"walk" | "stairs" | "slope" | "door" | "wade" | "crouch" | "jump" | "drop" | "vault" | "ladder" | "rope"
 *   | "swim" | "fly" | "teleport" | "grenade"} EdgeType
 */

/**
 * @typedef {object} LoadOptions
 * @property {string} [method] By default the first in the pack.
 * @property {string} [agent] Likewise.
 * @property {boolean} [streams] Reads only the pack's index, and loads no tile yet.
 */

/**
 * Who asks. A bias multiplies a cost by 0.001 to 1e6, and `Infinity` forbids.
 * @typedef {object} Actor
 * @property {number} [radius] By default the one that the graph was baked for.
 * @property {Partial<Record<EdgeType, number>>} [biases]
 * @property {Record<string, number>} [areaBiases]
 */

/**
 * @typedef {object} PathOptions
 * @property {Actor} [actor]
 * @property {string} [fromSector] Where sectors overlap, the one that the path starts in.
 * @property {string} [toSector]
 * @property {boolean} [quick] Several times quicker than the shortest path, and perhaps a little longer.
 * @property {boolean} [partial] With no route, it goes as near as it can.
 * @property {boolean} [coarse] Plans over clusters of nodes first.
 */

/** @typedef {"found" | "partial" | "no-route" | "start-off-graph" | "goal-off-graph" | "searching"} PathStatus */

/**
 * What takes more than walking: a link, a door, or wet or low ground.
 * @typedef {object} Action
 * @property {EdgeType} type
 * @property {string} object May be empty.
 * @property {string} kind May be empty.
 * @property {Point} launch The velocity of a jump or a drop, which lasts `seconds`. Otherwise both are 0.
 * @property {number} seconds
 */

/** @typedef {Action & {first: number, last: number}} Step With the indices of its points. */

/**
 * @typedef {object} Path
 * @property {PathStatus} status
 * @property {Point[]} points Empty unless the status is `found` or `partial`.
 * @property {Step[]} steps
 * @property {number} length
 * @property {number} cost
 */

/**
 * @typedef {object} Hit
 * @property {Point} position
 * @property {Point} normal Toward the ground, or 0 if a ray met nothing.
 * @property {number} distance
 */

/** @typedef {{lo: Point, hi: Point}} Box */
/** @typedef {Box & {loaded: boolean}} Tile */

/**
 * @typedef {object} Drawing
 * @property {Float32Array} positions Three numbers for each vertex.
 * @property {Uint8Array} colours Red, green and blue for each vertex.
 */

/**
 * It stands upright. `position` is the centre of a cylinder's base or of a box, `half` is half of a box's size, and
 * `degrees` turns it counter-clockwise seen from above. A prism's `corners` are those of its convex base.
 * @typedef {{kind: "cylinder", position: Point, radius: number, height: number}
 *   | {kind: "box", position: Point, half: Point, degrees?: number}
 *   | {kind: "prism", corners: Point[], height: number}} Shape
 */

/**
 * @typedef {object} AgentOptions
 * @property {Actor} [actor]
 * @property {number} [speed] By default 3.5.
 * @property {boolean} [waitsForActions] It stops at each link and door until `finishAction`.
 */

/**
 * @typedef {object} AgentState
 * @property {Point} position
 * @property {Point} velocity
 * @property {Point} aim The next bend of its path, or the end of its link.
 * @property {"standing" | "planning" | "moving" | "acting"} activity
 * @property {boolean} arrived
 * @property {boolean} stuck
 */

/**
 * @typedef {{agent: number, position: Point}
 *   & ({kind: "arrived" | "no-path" | "stuck"} | {kind: "action", action: Action})} CrowdEvent
 */

export {};
