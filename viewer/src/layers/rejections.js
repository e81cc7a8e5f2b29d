/** @import {Layer} from "./layer.js" */
import { pointsOf } from "../model/points.js";
import { createDots } from "../render/dots.js";
import { createLines } from "../render/lines.js";
import { REJECTED } from "../render/palette.js";
import { pullsFor } from "./pull.js";

/** @type {Layer} */
export const rejectionsLayer = {
  label: "Rejected links",
  colour: REJECTED,
  hiddenAtFirst: true,
  build({ data, network, units, view }) {
    const rejections = data.rejections.filter(({ agent, route }) => agent === network.agent && route.length > 0);
    const marks = rejections.map(({ route }) => ({ colour: REJECTED, route, point: route.slice(-3) }));
    const pulls = pullsFor(network);
    return {
      count: rejections.length,
      batches: [
        createLines(view, marks, { width: 2.4, dashed: true, pull: pulls.link }),
        createDots(view, marks, { diameter: 14, crossed: true, pull: 1.1 * pulls.node }),
      ],
      describe(item) {
        const { route, reason, agent } = rejections[item];
        const points = pointsOf(route);
        const isLink = points.length > 1;
        return {
          title: isLink ? "Rejected link" : "Rejected node",
          colour: REJECTED,
          rows: [
            ["Reason", reason],
            [isLink ? "From" : "Position", units.position(points[0])],
            ["To", isLink ? units.position(points[points.length - 1]) : undefined],
            ["Agent", agent],
          ],
          lines: [{ route, arrow: true }],
          dots: isLink ? [] : [{ point: points[0] }],
        };
      },
    };
  },
};
