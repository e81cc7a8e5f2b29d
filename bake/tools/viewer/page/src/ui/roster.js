/** @import {Replay} from "../model/replay.js" */
import { behaviourColour, STUCK } from "../render/palette.js";
import { byId, element, formatCount, swatch } from "./dom.js";

/** @param {string} label @param {number} colour @param {string} aside */
const rowOf = (label, colour, aside) => [
  swatch(colour),
  element("span", { className: "name", title: label }, [label]),
  element("span", { className: "count" }, [aside]),
];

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

  const stuck = agents.flatMap(({ name, behaviour, outcome }, i) =>
    outcome === "stuck"
      ? [element("button", { className: "key", onclick: () => onVisit(i) }, rowOf(name, STUCK, behaviour))]
      : [],
  );
  byId("stuck", HTMLElement).replaceChildren(element("div", {}, stuck));
  byId("stuck-heading", HTMLElement).textContent = `Stuck: ${formatCount(stuck.length)}`;
  byId("stuck-section", HTMLElement).hidden = stuck.length === 0;
  byId("behaviours-section", HTMLElement).hidden = false;
}
