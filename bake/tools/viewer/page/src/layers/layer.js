// What a layer is. To add one, write a module that exports a `Layer`, and list it in index.js.

/** @import {Islands} from "../model/islands.js" */
/** @import {Shape} from "../model/level.js" */
/** @import {Network} from "../model/network.js" */
/** @import {PageData} from "../model/page_data.js" */
/** @import {Replay} from "../model/replay.js" */
/** @import {Units} from "../model/units.js" */
/** @import {Batch} from "../render/batch.js" */
/** @import {ViewUniforms} from "../render/view_uniforms.js" */
/** @import {Settings} from "../settings.js" */
/** @import {Details} from "../ui/details_card.js" */

/**
 * @typedef {object} Context
 * @property {PageData} data
 * @property {Shape[]} shapes
 * @property {Replay} replay It has no agents if the page has none.
 * @property {Units} units
 * @property {ViewUniforms} view
 * @property {Network} network Of the chosen method and agent.
 * @property {Islands} islands
 */

/**
 * @typedef {object} Layer
 * @property {string} label
 * @property {number} colour Of its swatch.
 * @property {boolean} [hiddenAtFirst]
 * @property {boolean} [sameForAllGraphs] So it is kept when the method or the agent changes.
 * @property {(context: Context) => Content} build
 */

/**
 * @typedef {object} Content
 * @property {number} count A layer that has nothing is not offered.
 * @property {(settings: Settings) => number} countShown How many of `count` the filters and the cut let through.
 * @property {Batch[]} batches
 * @property {(item: number) => Details} describe Items have the same indices in all of its pickable batches.
 * @property {(time: number) => void} [seek] Moves its items to where they are at a time of the replay.
 */

export {};
