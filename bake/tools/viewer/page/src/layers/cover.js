/** @import {Layer} from "./layer.js" */
import { shapeOfCover } from "../model/cover_shape.js";
import { closed, fanOf } from "../model/points.js";
import { counterOf, showsLine } from "../model/shown.js";
import { createFaces } from "../render/faces.js";
import { createLines } from "../render/lines.js";
import { COVER_COLOURS, COVER_LOOK, INK } from "../render/palette.js";
import { describeCover } from "../ui/describe_cover.js";
import { pullsFor } from "./pull.js";

/** @type {Layer} */
export const coverLayer = {
  label: "Cover",
  colour: COVER_COLOURS.full,
  build({ network, units, view }) {
    const points = network.graphs.flatMap(({ cover = [], sector, profile }) =>
      cover.map((source) => ({ source, sector, shape: shapeOfCover(source, profile) })),
    );
    const items = points.map(({ source, sector, shape }) => ({ colour: COVER_COLOURS[source.height], sector, shape }));
    const fans = items.map((item) => ({ ...item, corners: fanOf(item.shape.fan) }));
    const arcs = items.map((item) => ({ ...item, route: closed(item.shape.fan.flat()) }));
    const shields = items.map((item) => ({ ...item, corners: fanOf(item.shape.shield) }));
    // Seen from above, the rim is all there is of a shield.
    const rims = items.map((item) => ({ ...item, colour: INK, route: closed(item.shape.shield.flat()) }));
    const ticks = items.flatMap(({ sector, shape }) =>
      shape.looks.map((route) => ({ colour: COVER_LOOK, sector, route, arrow: true })),
    );
    const pulls = pullsFor(network);
    return {
      count: points.length,
      countShown: counterOf(arcs, showsLine),
      batches: [
        createFaces(view, fans, { relief: 0, opacity: 0.35, pull: pulls.outline }),
        createLines(view, arcs, { width: 1, pull: pulls.edge }),
        createFaces(view, shields, { relief: 0.3, pull: pulls.edge }),
        createLines(view, rims, { width: 1, pull: pulls.edge + 0.05 }),
        createLines(view, ticks, { width: 1.8, pull: pulls.link, pickable: false }),
      ],
      describe: (item) => describeCover(units, points[item]),
    };
  },
};
