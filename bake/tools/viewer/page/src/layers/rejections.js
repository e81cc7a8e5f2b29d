/** @import {Layer} from "./layer.js" */
import { pointsOf } from "../model/points.js";
import { counterOf, showsLine } from "../model/shown.js";
import { createDots } from "../render/dots.js";
import { createLines } from "../render/lines.js";
import { FAILURE, REJECTED } from "../render/palette.js";
import { pullsFor } from "./pull.js";

/** @type {Layer} */
export const rejectionsLayer = {
  label: "Rejected links",
  colour: REJECTED,
  hiddenAtFirst: true,
  build({ data, network, units, view }) {
    const rejections = data.rejections.filter(({ agent, route }) => agent === network.agent && route.length > 0);
    const marks = rejections.map(({ route, sector, at }) => ({
      colour: REJECTED,
      sector,
      route,
      point: at ?? route.slice(-3),
      // A cross at the end shows which way the link leads, but one part of the way along does not.
      arrow: at !== undefined,
    }));
    const pulls = pullsFor(network);
    return {
      count: rejections.length,
      countShown: counterOf(marks, showsLine),
      batches: [
        createLines(view, marks, { width: 2.4, dashed: true, pull: pulls.link }),
        createDots(view, marks, { diameter: 14, crossed: true, pull: 1.1 * pulls.node }),
      ],
      describe(item) {
        const { route, reason, agent, sector, type, at } = rejections[item];
        const points = pointsOf(route);
        const isLink = points.length > 1;
        return {
          title: isLink ? "Rejected link" : "Rejected node",
          colour: REJECTED,
          rows: [
            ["Reason", reason],
            ["Type", type],
            [isLink ? "From" : "Position", units.position(points[0])],
            ["To", isLink ? units.position(points[points.length - 1]) : undefined],
            ["Failed at", at && units.position(at)],
            ["Agent", agent],
            ["Sector", sector],
          ],
          lines: [{ route, arrow: true }],
          dots: [...(isLink ? [] : [{ point: points[0] }]), ...(at ? [{ point: at, colour: FAILURE }] : [])],
        };
      },
    };
  },
};
