/** @import {Filter} from "../model/filter.js" */
/** @import {Edge, Network, Node} from "../model/network.js" */
import { carriesAgent } from "../model/edge_types.js";
import { edgePasses } from "../model/filter.js";
import { distance } from "../model/points.js";
import { MinHeap } from "./min_heap.js";

/**
 * Teleports, warps and cheap ground cost less than their span, and the estimate must not exceed any.
 * @param {Edge[]} edges
 */
function leastCostPerMetre(edges) {
  let least = 1;
  for (const { from, to, source } of edges) {
    const span = to ? distance(from.source.p, to.source.p) : 0;
    if (source.cost < least * span) least = source.cost / span;
  }
  return least;
}

/**
 * A* over the edges that pass the filter.
 * @param {Network} network @param {Node} start @param {Node} goal @param {Filter} filter
 * @returns {Edge[] | undefined} The cheapest chain, if there is any.
 */
export function searchEdges(network, start, goal, filter) {
  const rate = leastCostPerMetre(network.edges);
  const costs = new Float64Array(network.nodes.length).fill(Infinity);
  const settled = new Uint8Array(network.nodes.length);
  /** @type {(Edge | undefined)[]} */
  const arrivals = new Array(network.nodes.length);
  /** @type {MinHeap<Node>} */
  const open = new MinHeap();
  costs[start.index] = 0;
  open.push(0, start);

  for (let node = open.pop(); node && node !== goal; node = open.pop()) {
    if (settled[node.index]) continue;
    settled[node.index] = 1;
    for (const edge of node.edges) {
      const { to, source } = edge;
      const cost = costs[node.index] + source.cost;
      if (!to || settled[to.index] || cost >= costs[to.index]) continue;
      if (!carriesAgent(source.type) || !edgePasses(edge, filter)) continue;
      costs[to.index] = cost;
      arrivals[to.index] = edge;
      open.push(cost + rate * distance(to.source.p, goal.source.p), to);
    }
  }
  if (costs[goal.index] === Infinity) return undefined;

  const chain = [];
  for (let edge = arrivals[goal.index]; edge; edge = arrivals[edge.from.index]) chain.push(edge);
  return chain.reverse();
}
