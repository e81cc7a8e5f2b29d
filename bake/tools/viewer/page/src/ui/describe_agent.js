/** @import {Context} from "../layers/layer.js" */
/** @import {Details} from "./details_card.js" */
import { agentColour, PATH_GOAL, PATH_START } from "../render/palette.js";
import { formatCount, formatSeconds } from "./dom.js";

/** In seconds. The clock and the run reach one moment by different sums. */
const SAME_MOMENT = 1e-6;

/** @param {Pick<Context, "replay" | "units">} context @param {number} index @returns {Details} */
export function describeAgent({ replay, units }, index) {
  const agent = replay.agents[index];
  const stretches = replay.stretchesOf(agent);
  const [start, end] = [0, replay.duration].map((time) => replay.positionOf(agent, time));
  const odometer = replay.odometerOf(agent);
  const hasEnd = agent.outcome !== "moving";
  return {
    title: "Agent",
    colour: agentColour(replay, agent),
    agent: index,
    rowsAt(time) {
      const { metres, teleports } = odometer(time);
      return [
        ["Time", formatSeconds(time)],
        ["State", hasEnd && time >= agent.seconds - SAME_MOMENT ? agent.outcome : "active"],
        ["Position", units.position(replay.positionOf(agent, time))],
        ["Distance", units.length(metres)],
        ["Teleports", agent.teleports.length > 0 ? formatCount(teleports) : undefined],
      ];
    },
    rows: [
      ["Name", agent.name],
      ["Behaviour", agent.behaviour],
      ["Outcome", hasEnd ? `${agent.outcome} at ${formatSeconds(agent.seconds)}` : "active to the end"],
      ["Cause", agent.cause || undefined],
      ["Size", `radius ${units.length(agent.radius)}, height ${units.length(agent.height)}`],
    ],
    lines: stretches.map((points) => ({ route: points.flat(), arrow: true })),
    dots: [
      { point: start, colour: PATH_START },
      { point: end, colour: PATH_GOAL },
    ],
  };
}
