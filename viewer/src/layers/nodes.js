/** @import {Layer} from "./layer.js" */
import { createDots } from "../render/dots.js";
import { INK, islandColour } from "../render/palette.js";
import { describeNode } from "../ui/describe_graph.js";
import { pullsFor } from "./pull.js";

/** @type {Layer} */
export const nodesLayer = {
  label: "Nodes",
  colour: INK,
  build(context) {
    const { network, islands, view } = context;
    const dots = network.nodes.map(({ index, sector, source }) => ({
      colour: islandColour(islands.ofNode[index]),
      isGround: true,
      exposure: source.exposure,
      size: source.size,
      sector,
      point: source.p,
    }));
    return {
      count: dots.length,
      batches: [createDots(view, dots, { diameter: 6, pull: pullsFor(network).node })],
      describe: (item) => describeNode(context, network.nodes[item]),
    };
  },
};
