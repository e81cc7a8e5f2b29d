/** @import {CoverShape} from "../model/cover_shape.js" */
/** @import {CoverData} from "../model/page_data.js" */
/** @import {Units} from "../model/units.js" */
/** @import {Details} from "./details_card.js" */
import { closed, mix } from "../model/points.js";
import { COVER_COLOURS } from "../render/palette.js";

/** At its own size, the highlight's thick lines would fill the fan. */
const SELECTED_FAN_SCALE = 4;

/** @param {Units} units @param {{source: CoverData, sector: string, shape: CoverShape}} cover @returns {Details} */
export function describeCover(units, { source, sector, shape }) {
  const { p, facing, left, right, height, over, lookLeft, lookRight } = source;
  return {
    title: "Cover",
    colour: COVER_COLOURS[height],
    rows: [
      ["Height", height],
      ["Position", units.position(p)],
      ["Facing", units.direction(facing)],
      ["Protects", `${Math.round(left)}° left, ${Math.round(right)}° right`],
      ["Look over", over ? "yes" : "no"],
      ["Look left", lookLeft && `from ${units.position(lookLeft)}`],
      ["Look right", lookRight && `from ${units.position(lookRight)}`],
      ["Sector", sector],
    ],
    lines: [
      { route: closed(shape.fan.flatMap((corner) => mix(p, corner, SELECTED_FAN_SCALE))) },
      ...shape.looks.map((route) => ({ route, arrow: true })),
    ],
  };
}
