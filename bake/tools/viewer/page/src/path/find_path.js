/** @import {Filter} from "../model/filter.js" */
/** @import {Edge, Network, Node} from "../model/network.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Leg} from "./corridor.js" */
/** @import {Place} from "./locate.js" */
import { isAction, isOnFoot } from "../model/edge_types.js";
import { nodePasses, SIZE_TOLERANCE } from "../model/filter.js";
import { lengthOf, pointsOf } from "../model/points.js";
import { Corridor } from "./corridor.js";
import { hostOf, locate } from "./locate.js";
import { searchEdges } from "./search.js";

/**
 * @typedef {object} Path
 * @property {Point[]} points
 * @property {number} length
 * @property {number} cost
 * @property {Edge[]} actions The first edge of each thing that takes more than walking.
 * @property {boolean} tight Whether it was pulled tight, or else keeps to the edges.
 */

/** @param {Edge} edge @returns {Leg} */
const legAlong = ({ source }) => ({ points: pointsOf(source.route), length: source.length, cost: source.cost });

/**
 * Through a portal that warps, the route leaps into another space, and its length leaves that out.
 * @param {Edge} edge
 */
const warps = ({ source }) =>
  source.sector !== undefined && Math.abs(lengthOf(pointsOf(source.route)) - source.length) > 0.01;

/** @param {Network} network @param {Place} start @param {Edge[]} edges @param {Place} goal */
function tightLegs(network, start, edges, goal) {
  /** @type {Leg[]} */
  const legs = [];
  /** @type {Corridor | undefined} */
  let corridor = new Corridor(start.point, start.node);
  for (const edge of edges) {
    const target = /** @type {Node} */ (edge.to);
    const host = hostOf(network, target);
    const staysOnGround = isOnFoot(edge.source.type) && !warps(edge);
    if (host && staysOnGround && corridor?.tryToExtend(edge, host, network.profile.step)) continue;
    if (corridor) legs.push(corridor.legTo(edge.from.source.p));
    legs.push(legAlong(edge));
    corridor = host && new Corridor(target.source.p, host);
  }
  if (corridor) legs.push(corridor.legTo(goal.point));
  return legs;
}

/**
 * Several edges in a row through one door or one pool are one action.
 * @param {Edge[]} edges
 */
function actionsOf(edges) {
  return edges.filter(({ source: { type, data } }, i) => {
    const before = i > 0 ? edges[i - 1].source : undefined;
    const carriesOn = isOnFoot(type) && before?.type === type && before.data?.object === data?.object;
    return isAction(type) && !carriesOn;
  });
}

/**
 * The cheapest way between the places on the ground that are nearest to two points.
 * @param {Network} network @param {Point} from @param {Point} to @param {Filter} filter
 * @returns {Path | undefined}
 */
export function findPath(network, from, to, filter) {
  // Nodes that are too narrow are still candidates, or an end in a narrow room would move to the far side of its wall.
  const nodes = network.nodes.filter((node) => !node.source.air && !filter.hiddenSectors.has(node.sector));
  const [start, goal] = [from, to].map((point) => locate(nodes, point, network.profile.step));
  if (!start || !goal || !nodePasses(start.node, filter)) return undefined;
  const edges = searchEdges(network, start.node, goal.node, filter);
  if (!edges) return undefined;

  // Polygons are shrunk by the baked radius alone. For a wider agent, only the edges' own routes are known to be safe.
  const tight = start.node.source.polygon !== undefined && filter.radius <= network.profile.radius + SIZE_TOLERANCE;
  const legs = tight ? tightLegs(network, start, edges, goal) : edges.map(legAlong);
  return {
    points: [tight ? start.point : start.node.source.p, ...legs.flatMap((leg) => leg.points.slice(1))],
    length: legs.reduce((sum, leg) => sum + leg.length, 0),
    cost: legs.reduce((sum, leg) => sum + leg.cost, 0),
    actions: actionsOf(edges),
    tight,
  };
}
