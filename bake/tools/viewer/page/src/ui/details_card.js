/** @import {Point} from "../model/page_data.js" */
/** @import {Line} from "../render/line_geometry.js" */
import { byId, element, swatch } from "./dom.js";

/**
 * What to say about a thing, and how to mark it in the scene.
 * @typedef {object} Details
 * @property {string} title
 * @property {number} [colour]
 * @property {string} [note]
 * @property {Row[]} [rows]
 * @property {(time: number) => Row[]} [rowsAt] Those that follow the clock of a replay.
 * @property {{heading: string, entries: Related[]}} [related]
 * @property {number} [node] Its index, if it is a node.
 * @property {number} [agent] Its index, if it is an agent of the replay.
 * @property {Line[]} [lines]
 * @property {Line[]} [sightLines] Drawn thin, as there may be thousands.
 * @property {{point: Point, colour?: number}[]} [dots]
 */

/** @typedef {[string, string | undefined]} Row One with no value is left out. */
/** @typedef {{label: string, aside?: string, colour: number, describe?: () => Details}} Related */

/** @param {Row[]} rows */
const cellsOf = (rows) =>
  rows.flatMap(([name, value]) => (value === undefined ? [] : [element("dt", {}, [name]), element("dd", {}, [value])]));

/** @param {Details} details @param {(details: Details) => void} open */
function relatedOf({ related }, open) {
  if (!related?.entries.length) return [];
  const entries = related.entries.map(({ label, aside, colour, describe }) => {
    const content = [swatch(colour), element("span", {}, [label, aside ? element("small", {}, [aside]) : ""])];
    const onclick = () => {
      if (describe) open(describe());
      byId("details", HTMLElement).focus(); // the button that had the focus is gone
    };
    return element("li", {}, describe ? [element("button", { onclick }, content)] : content);
  });
  return [element("h3", {}, [related.heading]), element("ul", {}, entries)];
}

/** @param {Details | undefined} details @param {(details: Details) => void} open Called for a related thing. */
export function showDetails(details, open) {
  byId("details", HTMLElement).hidden = !details;
  if (!details) return;
  byId("details-body", HTMLElement).replaceChildren(
    element("h2", {}, [details.colour === undefined ? "" : swatch(details.colour), details.title]),
    element("dl", {}, cellsOf(details.rows ?? [])),
    // A screen reader should not read these out at every frame.
    details.rowsAt ? element("dl", { id: "timed-rows", ariaLive: "off" }) : "",
    details.note ? element("p", {}, [details.note]) : "",
    ...relatedOf(details, open),
  );
}

/** @param {Details | undefined} details Those that are shown. @param {number} time Of the replay. */
export function showDetailsAt(details, time) {
  if (details?.rowsAt) byId("timed-rows", HTMLElement).replaceChildren(...cellsOf(details.rowsAt(time)));
}
