/** @import {Context} from "../layers/layer.js" */
/** @import {Filter} from "../model/filter.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Details} from "./details_card.js" */
import { findPath } from "../path/find_path.js";
import { EDGE_COLOURS, PATH_GOAL, PATH_START } from "../render/palette.js";

/** @param {Point[]} ends */
const dotsAt = (ends) => ends.map((point, i) => ({ point, colour: i === 0 ? PATH_START : PATH_GOAL }));

/** @param {Context} context @param {Point[]} ends Those chosen so far. @param {Filter} filter @returns {Details} */
export function describePath({ network, units }, ends, filter) {
  if (ends.length < 2) {
    return { title: "Path", note: `Click where it ${ends.length === 0 ? "starts" : "ends"}.`, dots: dotsAt(ends) };
  }
  const path = findPath(network, ends[0], ends[1], filter);
  const [start, goal] = path ? [path.points[0], path.points[path.points.length - 1]] : ends;
  /** @type {[string, string][]} */
  const rows = [
    ["From", units.position(start)],
    ["To", units.position(goal)],
  ];
  const dots = dotsAt([start, goal]);
  if (!path) {
    return { title: "No route", note: "No way joins these points, with these filters and this radius.", rows, dots };
  }
  const entries = path.actions.map(({ from, source: { type, data } }) => ({
    label: `${type}${data?.object ? ` '${data.object}'` : ""}`,
    aside: `at ${units.position(from.source.p)}`,
    colour: EDGE_COLOURS[type],
  }));
  return {
    title: "Path",
    note: path.tight ? undefined : "It follows the edges from node to node.",
    rows: [["Length", units.length(path.length)], ["Cost", units.cost(path.cost)], ...rows],
    related: { heading: "Actions", entries },
    lines: [{ route: path.points.flat() }],
    dots,
  };
}
