/** @import {Context} from "../layers/layer.js" */
/** @import {Details} from "./details_card.js" */
import { lengthOf } from "../model/points.js";
import { agentColour, PATH_GOAL, PATH_START } from "../render/palette.js";
import { formatCount, formatSeconds } from "./dom.js";

/** @param {Pick<Context, "replay" | "units">} context @param {number} index @returns {Details} */
export function describeAgent({ replay, units }, index) {
  const agent = replay.agents[index];
  const stretches = replay.stretchesOf(agent);
  const [start, end] = [0, replay.duration].map((time) => replay.positionOf(agent, time));
  return {
    title: "Agent",
    colour: agentColour(replay, agent),
    agent: index,
    rows: [
      ["Name", agent.name],
      ["Behaviour", agent.behaviour],
      ["Outcome", agent.outcome],
      ["Radius", units.length(agent.radius)],
      ["Height", units.length(agent.height)],
      ["From", units.position(start)],
      ["To", units.position(end)],
      ["Time", formatSeconds(replay.endOf(agent))],
      ["Distance", units.length(stretches.reduce((sum, points) => sum + lengthOf(points), 0))],
      ["Teleports", stretches.length > 1 ? formatCount(stretches.length - 1) : undefined],
    ],
    lines: stretches.map((points) => ({ route: points.flat(), arrow: true })),
    dots: [
      { point: start, colour: PATH_START },
      { point: end, colour: PATH_GOAL },
    ],
  };
}
