import { agentsLayer } from "./agents.js";
import { areasLayer } from "./areas.js";
import { ledgesLayer, wallsLayer } from "./borders.js";
import { coverLayer } from "./cover.js";
import { walkingLayer } from "./edges.js";
import { levelLayer } from "./level.js";
import { linksLayer } from "./links.js";
import { airNodesLayer, nodesLayer } from "./nodes.js";
import { rejectionsLayer } from "./rejections.js";
import { volumesLayer } from "./volumes.js";

/** In the order of the sidebar, and of drawing. */
export const LAYERS = [
  levelLayer,
  volumesLayer,
  areasLayer,
  wallsLayer,
  ledgesLayer,
  walkingLayer,
  linksLayer,
  nodesLayer,
  airNodesLayer,
  coverLayer,
  rejectionsLayer,
  agentsLayer,
];
