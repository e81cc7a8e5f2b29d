/** @import {Layer} from "./layer.js" */
import { isOnFoot, isProfuse } from "../model/edge_types.js";
import { counterOf, showsEdge } from "../model/shown.js";
import { createLines } from "../render/lines.js";
import { EDGE_COLOURS } from "../render/palette.js";
import { describeEdge } from "../ui/describe_graph.js";
import { lineOfEdge } from "./edges.js";
import { pullsFor } from "./pull.js";

/** @type {Layer} */
export const linksLayer = {
  label: "Links",
  colour: EDGE_COLOURS.jump,
  build(context) {
    const { network, view } = context;
    const links = network.edges.filter((edge) => !isOnFoot(edge.source.type));
    const lines = links.map((link) => ({
      ...lineOfEdge(link, true),
      shownWith: isProfuse(link.source.type) ? link.from.index : undefined,
    }));
    const casings = lines.map((line) => ({ ...line, colour: 0xffffff, arrow: false }));
    const pulls = pullsFor(network);
    return {
      count: links.length,
      countShown: counterOf(links, showsEdge),
      batches: [
        createLines(view, casings, { width: 5, pull: pulls.casing, pickable: false }),
        createLines(view, lines, { width: 3.2, pull: pulls.link }),
      ],
      describe: (item) => describeEdge(context, links[item]),
    };
  },
};
