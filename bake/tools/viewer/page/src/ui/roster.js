/** @import {Replay} from "../model/replay.js" */
import { behaviourColour, STUCK } from "../render/palette.js";
import { byId, element, formatCount, formatSeconds, rowOf } from "./dom.js";

/**
 * Fills the sidebar with the key to the behaviours' colours, and a button for each agent that is stuck.
 * @param {Replay} replay @param {(agent: number) => void} onVisit
 */
export function fillRoster({ agents, behaviours }, onVisit) {
  const keys = behaviours.map((behaviour, i) => {
    const count = agents.filter((agent) => agent.behaviour === behaviour).length;
    return element("div", { className: "key" }, rowOf(behaviour, behaviourColour(i), formatCount(count)));
  });
  byId("behaviours", HTMLElement).replaceChildren(element("div", {}, keys));

  const stuck = agents.flatMap(({ name, outcome, seconds, cause }, i) => {
    if (outcome !== "stuck") return [];
    const row = element("span", { className: "key" }, rowOf(name, STUCK, `at ${formatSeconds(seconds)}`));
    return [element("button", { onclick: () => onVisit(i) }, [row, element("small", {}, [cause])])];
  });
  byId("stuck", HTMLElement).replaceChildren(element("div", {}, stuck));
  byId("stuck-heading", HTMLElement).textContent = `Stuck: ${formatCount(stuck.length)}`;
  byId("stuck-section", HTMLElement).hidden = stuck.length === 0;
  byId("behaviours-section", HTMLElement).hidden = false;
}
