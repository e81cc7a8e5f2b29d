/** @import {ViewUniforms} from "../render/view_uniforms.js" */
/** @import {Details} from "../ui/details_card.js" */
import { createDots } from "../render/dots.js";
import { createLines } from "../render/lines.js";
import { HIGHLIGHT, INK, SIGHT } from "../render/palette.js";

/**
 * Marks what the card describes. It shows through walls, so that all of a path can be seen.
 * @param {ViewUniforms} view @param {Details} details
 */
export function createHighlight(view, { lines = [], dots = [], sightLines = [] }) {
  /** @param {number} colour */
  const linesIn = (colour) => lines.map((line) => ({ ...line, colour }));
  const colouredDots = dots.map((dot) => ({ colour: HIGHLIGHT, ...dot }));
  const sights = sightLines.map(({ route }) => ({ colour: SIGHT, route, point: route.slice(-3) }));
  return [
    createLines(view, sights, { width: 1.3, overlay: true }),
    createDots(view, sights, { diameter: 9, overlay: true }),
    createLines(view, linesIn(INK), { width: 7, overlay: true }),
    createLines(view, linesIn(HIGHLIGHT), { width: 4, overlay: true }),
    createDots(view, colouredDots, { diameter: 18, overlay: true }),
  ];
}
