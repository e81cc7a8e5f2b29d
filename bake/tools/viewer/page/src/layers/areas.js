/** @import {Node} from "../model/network.js" */
/** @import {Layer} from "./layer.js" */
import { ShapeUtils, Vector2 } from "three";
import { areaOf } from "../model/network.js";
import { closed, pointsOf } from "../model/points.js";
import { counterOf, showsNode } from "../model/shown.js";
import { createFaces } from "../render/faces.js";
import { createLines } from "../render/lines.js";
import { HEIGHT_RAMP, islandColour } from "../render/palette.js";
import { describeNode } from "../ui/describe_graph.js";
import { pullsFor } from "./pull.js";

/**
 * A polygon need not be flat, and it is the fan from its first corner that keeps to the ground.
 * @param {Node} node
 */
function trianglesOf(node) {
  const ring = pointsOf(areaOf(node) ?? []);
  const triangles = node.source.polygon
    ? ring.slice(2).map((_, i) => [0, i + 1, i + 2])
    : ShapeUtils.triangulateShape(
        ring.map(([x, y]) => new Vector2(x, y)),
        [],
      );
  /** @type {number[]} */
  const corners = [];
  for (const [a, b, c] of triangles) corners.push(...ring[a], ...ring[b], ...ring[c]);
  return corners;
}

/** @type {Layer} */
export const areasLayer = {
  label: "Polygons and domains",
  colour: HEIGHT_RAMP[0],
  build(context) {
    const { network, islands, view } = context;
    const nodes = network.nodes.filter(areaOf);
    const fills = nodes.map((node) => ({
      colour: islandColour(islands.ofNode[node.index]),
      isGround: true,
      exposure: node.source.exposure,
      size: node.source.size,
      sector: node.sector,
      corners: trianglesOf(node),
    }));
    const outlines = nodes.map((node) => ({
      colour: 0xffffff,
      size: node.source.size,
      sector: node.sector,
      route: closed(areaOf(node) ?? []),
    }));
    const pulls = pullsFor(network);
    return {
      count: nodes.length,
      countShown: counterOf(nodes, showsNode),
      batches: [
        createFaces(view, fills, { relief: 0.35, pull: pulls.area }),
        createLines(view, outlines, { width: 1.1, pull: pulls.outline, pickable: false }),
      ],
      describe: (item) => describeNode(context, nodes[item]),
    };
  },
};
