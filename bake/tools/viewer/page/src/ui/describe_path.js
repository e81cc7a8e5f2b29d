/** @import {Context} from "../layers/layer.js" */
/** @import {Filter} from "../model/filter.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Units} from "../model/units.js" */
/** @import {PathFinder} from "../path_finder.js" */
/** @import {Details, Row} from "./details_card.js" */
import { EDGE_COLOURS, PATH_GOAL, PATH_START } from "../render/palette.js";

/** @type {Readonly<Record<string, string>>} */
const FAILURES = Object.freeze({
  "no-route": "No way joins these points, with these filters and this radius.",
  "start-off-graph": "The start is not near ground where this agent can stand.",
  "goal-off-graph": "The end is not near ground where this agent can stand.",
});

/** @param {Point[]} ends */
const dotsAt = (ends) => ends.map((point, i) => ({ point, colour: i === 0 ? PATH_START : PATH_GOAL }));

/** @param {Units} units @param {Point[]} clicks @param {ReturnType<PathFinder["find"]>} path @returns {Details} */
function describeAnswer(units, clicks, { status, points, steps, length, cost, searchesHidden }) {
  const ends = status === "found" ? [points[0], points[points.length - 1]] : clicks;
  /** @type {Row[]} */
  const rows = [
    ["From", units.position(ends[0])],
    ["To", units.position(ends[1])],
  ];
  if (status !== "found") return { title: "No route", note: FAILURES[status], rows, dots: dotsAt(ends) };
  const entries = steps.map(({ type, object, first }) => ({
    label: `${type}${object ? ` '${object}'` : ""}`,
    aside: `at ${units.position(points[first])}`,
    colour: EDGE_COLOURS[type],
  }));
  return {
    title: "Path",
    note: searchesHidden ? "It may pass through hidden sectors." : undefined,
    rows: [["Length", units.length(length)], ["Cost", units.cost(cost)], ...rows],
    related: { heading: "Actions", entries },
    lines: [{ route: points.flat() }],
    dots: dotsAt(ends),
  };
}

/**
 * @param {Context} context @param {PathFinder} finder @param {Point[]} ends Those chosen so far.
 * @param {Filter} filter @returns {Details}
 */
export function describePath({ network, units }, finder, ends, filter) {
  const dots = dotsAt(ends);
  if (ends.length < 2) return { title: "Path", note: `Click where it ${ends.length === 0 ? "starts" : "ends"}.`, dots };
  if (finder.isLoading) return { title: "Path", note: "Searching…", dots };
  try {
    return describeAnswer(units, ends, finder.find(network, ends[0], ends[1], filter));
  } catch (error) {
    return { title: "No search", note: `The runtime failed: ${error instanceof Error ? error.message : error}`, dots };
  }
}
