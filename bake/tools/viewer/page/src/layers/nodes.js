/** @import {Layer} from "./layer.js" */
import { counterOf, showsNode } from "../model/shown.js";
import { createDots } from "../render/dots.js";
import { AIR_NODE, INK, islandColour } from "../render/palette.js";
import { describeNode } from "../ui/describe_graph.js";
import { pullsFor } from "./pull.js";

/** @param {string} label @param {number} colour @param {boolean} inAir @returns {Layer} */
function nodeLayer(label, colour, inAir) {
  return {
    label,
    colour,
    build(context) {
      const { network, islands, view } = context;
      const nodes = network.nodes.filter(({ source }) => Boolean(source.air) === inAir);
      const dots = nodes.map(({ index, sector, source }) => ({
        colour: islandColour(islands.ofNode[index]),
        isGround: true,
        exposure: source.exposure,
        size: source.size,
        sector,
        point: source.p,
      }));
      const pulls = pullsFor(network);
      const style = inAir ? { diameter: 13, diamond: true, pull: pulls.airNode } : { diameter: 6, pull: pulls.node };
      return {
        count: dots.length,
        countShown: counterOf(nodes, showsNode),
        batches: [createDots(view, dots, style)],
        describe: (item) => describeNode(context, nodes[item]),
      };
    },
  };
}

export const nodesLayer = nodeLayer("Nodes", INK, false);
export const airNodesLayer = nodeLayer("Nodes in the air", AIR_NODE, true);
