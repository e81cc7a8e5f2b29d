// The JSON that `bake view` puts in the page. Positions and lengths are in the working frame: Z up, metres.

/** @typedef {[number, number, number]} Point */
/** @typedef {number[]} Flat Points as x, y, z, x, y, z and so on. */

/**
 * @typedef {object} PageData
 * @property {string} title
 * @property {Frame} frame
 * @property {{sector: string, objects: LevelObject[]}[]} level
 * @property {GraphData[]} graphs
 * @property {string} pack Base64 of a pack of the same graphs, in the level file's axes and units.
 * @property {Rejection[]} rejections
 * @property {ReplayData} [replay]
 */

/**
 * @typedef {object} Rejection
 * @property {string} agent
 * @property {Flat} route Of one point, for a rejected node.
 * @property {string} reason
 * @property {string} [sector]
 * @property {string} [type] Of the edge that it would have been.
 * @property {Point} [at] Where it failed.
 */

/**
 * @typedef {object} Frame
 * @property {string} up
 * @property {number} unitsPerMetre
 * @property {number[]} toFile A row-major 3 by 3 matrix, to the level file's axes and units.
 */

/**
 * @typedef {object} LevelObject
 * @property {string} name
 * @property {string} tag
 * @property {boolean} solid
 * @property {string} triangles Base64 of little-endian Float32, nine to a triangle.
 */

/** @typedef {{radius: number, height: number, step: number, slope: number}} Profile */

/**
 * @typedef {object} GraphData
 * @property {string} sector
 * @property {string} method
 * @property {string} agent
 * @property {Profile} profile
 * @property {NodeData[]} nodes
 * @property {EdgeData[]} edges
 * @property {Flat} walls Two points each.
 * @property {Flat} ledges Two points each.
 * @property {CoverData[]} [cover]
 */

/**
 * @typedef {object} CoverData
 * @property {Point} p The feet.
 * @property {Point} facing A level unit vector, towards the obstacle.
 * @property {number} left Degrees counter-clockwise of `facing`, seen from above, that it is protected from.
 * @property {number} right The same, clockwise.
 * @property {"low" | "full"} height
 * @property {boolean} over Whether one can look over it.
 * @property {Point} [lookLeft] Where the feet go to look round it.
 * @property {Point} [lookRight]
 */

/**
 * @typedef {object} NodeData
 * @property {Point} p
 * @property {number} [size]
 * @property {number} [multiplier]
 * @property {boolean} [air] It is in the air, for `fly` edges.
 * @property {Flat} [polygon] Convex, and counter-clockwise from above.
 * @property {Flat} [domain] Need not be convex.
 * @property {number} [exposure] From 0 to 1.
 * @property {number[]} [sees] Ids of nodes in the same graph, in runs: first, count, first, count and so on.
 * @property {Record<string, string>} [data]
 */

/**
 * @typedef {object} EdgeData
 * @property {number} from
 * @property {number} to
 * @property {string} [sector] The target's, if it is another.
 * @property {string} type
 * @property {Flat} route
 * @property {number} length
 * @property {number} cost
 * @property {number} [exposure] From 0 to 1.
 * @property {number} [size]
 * @property {Record<string, string>} [data]
 */

/**
 * @typedef {object} ReplayData
 * @property {number} interval Seconds between samples.
 * @property {AgentData[]} agents
 */

/**
 * @typedef {object} AgentData
 * @property {string} name
 * @property {string} behaviour
 * @property {number} radius
 * @property {number} height
 * @property {"arrived" | "stuck" | "moving"} outcome
 * @property {number} seconds When it arrived or was found to be stuck.
 * @property {string} cause Of being stuck, or else empty.
 * @property {number[]} teleports The times at which it came out of one, in order.
 * @property {string} track Base64 of little-endian Float32: x, y and z of the feet at each sample.
 */

export {};
