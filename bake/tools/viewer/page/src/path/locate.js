/** @import {Network, Node} from "../model/network.js" */
/** @import {Point} from "../model/page_data.js" */
import { distance, planDistance, pointsOf } from "../model/points.js";
import { encloses, gapToBox, nearestOnPolygon, SEAM } from "./ring.js";

/** @typedef {{node: Node, point: Point}} Place */

/** So that a node further along the same floor wins over one just overhead. */
const HEIGHT_WEIGHT = 3;

/** @param {Node[]} nodes @param {Point} point @param {number} reach @returns {Place | undefined} */
function nearestPolygon(nodes, point, reach) {
  let nearest;
  for (const node of nodes) {
    const { polygon } = node.source;
    if (!polygon || gapToBox(polygon, point) >= reach) continue;
    const candidate = nearestOnPolygon(pointsOf(polygon), point);
    if (distance(candidate, point) >= reach) continue;
    nearest = { node, point: candidate };
    reach = distance(candidate, point);
  }
  return nearest;
}

/** @param {Node[]} nodes @param {Point} point @returns {Place | undefined} */
function nearestNode(nodes, point) {
  let nearest;
  let least = Infinity;
  for (const node of nodes) {
    const { p } = node.source;
    const gap = planDistance(p, point) + HEIGHT_WEIGHT * Math.abs(p[2] - point[2]);
    if (gap < least) [nearest, least] = [node, gap];
  }
  return nearest && { node: nearest, point: nearest.source.p };
}

/** @param {Node} node @param {Point} point @param {number} step */
function domainHolds({ source: { domain, p } }, point, step) {
  if (!domain || gapToBox(domain, point) > 0) return false;
  const ring = pointsOf(domain);
  const heights = [p, ...ring].map((corner) => corner[2]);
  return (
    heights.some((z) => z <= point[2] + step) && heights.some((z) => z >= point[2] - step) && encloses(ring, point)
  );
}

/**
 * Where a point joins the graph: at the nearest point of a polygon, or else at a node.
 * @param {Node[]} nodes @param {Point} point @param {number} step The agent's.
 */
export function locate(nodes, point, step) {
  return (
    nearestPolygon(nodes, point, Infinity) ??
    nearestNode(
      nodes.filter((node) => domainHolds(node, point, step)),
      point,
    ) ??
    nearestNode(nodes, point)
  );
}

/**
 * The node whose polygon this one stands in, which is itself if it has one.
 * @param {Network} network @param {Node} node
 */
export function hostOf({ nodes, profile }, node) {
  if (node.source.polygon) return node;
  const { p } = node.source;
  const around = nodes.filter(
    ({ sector, source }) => source.polygon && sector === node.sector && gapToBox(source.polygon, p) <= SEAM,
  );
  const holding = around.filter(
    ({ source }) => planDistance(nearestOnPolygon(pointsOf(source.polygon ?? []), p), p) <= SEAM,
  );
  return nearestPolygon(holding, p, profile.step + SEAM)?.node;
}
