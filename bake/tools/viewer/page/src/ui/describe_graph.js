/** @import {Context} from "../layers/layer.js" */
/** @import {Edge, Node} from "../model/network.js" */
/** @import {Details, Related} from "./details_card.js" */
import { areaOf, reverseOf } from "../model/network.js";
import { closed } from "../model/points.js";
import { seenFrom } from "../model/sight.js";
import { EDGE_COLOURS, INK } from "../render/palette.js";
import { countOf } from "./dom.js";

/** @param {number | undefined} share */
const percentage = (share) => (share === undefined ? undefined : `${Number((100 * share).toFixed(1))}%`);

/** @param {Edge} edge */
const targetOf = ({ source: { to, sector } }) => (sector === undefined ? `${to}` : `${to} in ${sector}`);

/** @param {Context} context @param {Edge} edge @param {string} label @returns {Related} */
const relatedEdge = (context, edge, label) => ({
  label,
  colour: EDGE_COLOURS[edge.source.type],
  describe: () => describeEdge(context, edge),
});

/** @param {Context} context @param {Node} node @returns {Details} */
export function describeNode(context, node) {
  const { units, islands, network } = context;
  const { p, air, size, multiplier, exposure, sees, data = {} } = node.source;
  const island = islands.ofNode[node.index];
  const area = areaOf(node);
  const seen = seenFrom(network, node);
  return {
    title: `Node ${node.id}`,
    node: node.index,
    rows: [
      ["Position", units.position(p)],
      ["In the air", air ? "yes" : undefined],
      ["Size", size === undefined ? undefined : units.length(size)],
      ["Multiplier", multiplier?.toString()],
      ["Exposure", percentage(exposure)],
      ["Sees", sees && countOf(seen.length, "node")],
      ["Sector", node.sector],
      ["Island", `${island + 1} of ${islands.sizes.length}, with ${countOf(islands.sizes[island], "node")}`],
      ...Object.entries(data),
    ],
    related: {
      heading: "Edges",
      entries: node.edges.map((edge) => relatedEdge(context, edge, `${edge.source.type} to ${targetOf(edge)}`)),
    },
    lines: area ? [{ route: closed(area) }] : [],
    dots: [{ point: p }],
    sightLines: seen.map(({ source }) => ({ route: [...p, ...source.p] })),
  };
}

/** @param {Context} context @param {Edge} edge @returns {Details} */
export function describeEdge(context, edge) {
  const { units } = context;
  const { from, to } = edge;
  const { type, length, cost, size, exposure, route, data = {} } = edge.source;
  const back = reverseOf(edge);
  /** @type {Related[]} */
  const entries = [{ label: `From node ${from.id}`, colour: INK, describe: () => describeNode(context, from) }];
  if (to) entries.push({ label: `To node ${targetOf(edge)}`, colour: INK, describe: () => describeNode(context, to) });
  if (back) entries.push(relatedEdge(context, back, "The way back"));
  return {
    title: `Edge ${from.id} to ${targetOf(edge)}`,
    colour: EDGE_COLOURS[type],
    rows: [
      ["Type", type],
      ["Direction", back ? "two-way" : "one-way"],
      ["From", units.position(from.source.p)],
      ["To", to && units.position(to.source.p)],
      ["Length", units.length(length)],
      ["Cost", units.cost(cost)],
      ["Size", size === undefined ? undefined : units.length(size)],
      ["Exposure", percentage(exposure)],
      ["Sector", from.sector],
      ...Object.entries(data),
    ],
    related: { heading: "Related", entries },
    lines: [{ route, arrow: true }],
  };
}
