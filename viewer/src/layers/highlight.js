/** @import {ViewUniforms} from "../render/view_uniforms.js" */
/** @import {Details} from "../ui/details_card.js" */
import { createDots } from "../render/dots.js";
import { createLines } from "../render/lines.js";
import { HIGHLIGHT, INK } from "../render/palette.js";

/**
 * Marks what the card describes. It shows through walls, so that all of a path can be seen.
 * @param {ViewUniforms} view @param {Details} details
 */
export function createHighlight(view, { lines = [], dots = [] }) {
  /** @param {number} colour */
  const linesIn = (colour) => lines.map((line) => ({ ...line, colour }));
  const colouredDots = dots.map((dot) => ({ colour: HIGHLIGHT, ...dot }));
  return [
    createLines(view, linesIn(INK), { width: 7, overlay: true }),
    createLines(view, linesIn(HIGHLIGHT), { width: 4, overlay: true }),
    createDots(view, colouredDots, { diameter: 18, overlay: true }),
  ];
}
