// What the counts count: the things that pass the filters, and are not wholly above the cut.

/** @import {Settings} from "../settings.js" */
/** @import {Shape} from "./level.js" */
/** @import {Edge, Node} from "./network.js" */
/** @import {Flat} from "./page_data.js" */
import { edgePasses, nodePasses } from "./filter.js";

/** @param {Flat} route @param {Settings} settings */
const reachesUnderCut = (route, { cutHeight }) => route.some((value, i) => i % 3 === 2 && value <= cutHeight);

/** @param {Node} node @param {Settings} settings */
export const showsNode = (node, settings) => nodePasses(node, settings) && node.source.p[2] <= settings.cutHeight;

/** @param {Edge} edge @param {Settings} settings */
export const showsEdge = (edge, settings) => edgePasses(edge, settings) && reachesUnderCut(edge.source.route, settings);

/** @param {{sector?: string, route: Flat}} line @param {Settings} settings */
export const showsLine = ({ sector, route }, settings) =>
  (sector === undefined || !settings.hiddenSectors.has(sector)) && reachesUnderCut(route, settings);

/** @param {Shape} shape @param {Settings} settings */
export const showsShape = ({ sector, box }, settings) => showsLine({ sector, route: box.low }, settings);

/**
 * @template T @param {T[]} items @param {(item: T, settings: Settings) => boolean} shows
 * @returns {(settings: Settings) => number}
 */
export const counterOf = (items, shows) => (settings) =>
  items.reduce((count, item) => count + Number(shows(item, settings)), 0);
