/** @import {Layer} from "./layer.js" */
import { lengthOf, pointsOf } from "../model/points.js";
import { counterOf, showsLine } from "../model/shown.js";
import { createLines } from "../render/lines.js";
import { INK, LEDGE } from "../render/palette.js";
import { pullsFor } from "./pull.js";

/** @param {"walls" | "ledges"} kind @param {string} title @param {number} colour @returns {Layer} */
function borderLayer(kind, title, colour) {
  return {
    label: `${title}s`,
    colour,
    build({ network, units, view }) {
      const stretches = network.graphs.flatMap(({ sector, [kind]: ends }) =>
        Array.from({ length: ends.length / 6 }, (_, i) => ({ colour, sector, route: ends.slice(6 * i, 6 * i + 6) })),
      );
      return {
        count: stretches.length,
        countShown: counterOf(stretches, showsLine),
        // A wall's line lies against the wall, so a long pull would show it from the other side.
        batches: [createLines(view, stretches, { width: 1.7, pull: pullsFor(network).border })],
        describe(item) {
          const { route, sector } = stretches[item];
          const ends = pointsOf(route);
          return {
            title,
            colour,
            rows: [
              ["From", units.position(ends[0])],
              ["To", units.position(ends[1])],
              ["Length", units.length(lengthOf(ends))],
              ["Sector", sector],
            ],
            lines: [{ route }],
          };
        },
      };
    },
  };
}

export const wallsLayer = borderLayer("walls", "Wall", INK);
export const ledgesLayer = borderLayer("ledges", "Ledge", LEDGE);
