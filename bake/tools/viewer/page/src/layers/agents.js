/** @import {Layer} from "./layer.js" */
import { createCapsules } from "../render/capsules.js";
import { agentColour, behaviourColour } from "../render/palette.js";
import { describeAgent } from "../ui/describe_agent.js";
import { pullsFor } from "./pull.js";

/** @type {Layer} */
export const agentsLayer = {
  label: "Replayed agents",
  colour: behaviourColour(0),
  build(context) {
    const { replay, network, view } = context;
    const { agents } = replay;
    const bodies = agents.map((agent) => ({
      colour: agentColour(replay, agent),
      radius: agent.radius,
      height: agent.height,
    }));
    const { batch, place } = createCapsules(view, bodies, { pull: pullsFor(network).edge });
    return {
      count: agents.length,
      countShown: () => agents.length,
      batches: [batch],
      describe: (item) => describeAgent(context, item),
      seek: (time) => place((item) => replay.positionOf(agents[item], time)),
    };
  },
};
