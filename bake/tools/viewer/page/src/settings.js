/** @import {Network} from "./model/network.js" */

/**
 * What the sidebar controls. It serves as a `Filter` too.
 * @typedef {object} Settings
 * @property {Set<string>} hiddenTypes
 * @property {Set<string>} hiddenSectors
 * @property {Set<string>} hiddenLayers By label.
 * @property {number} radius
 * @property {boolean} hideNarrow Or else what is too narrow for the radius is dimmed.
 * @property {number} cutHeight Infinite for no cut.
 * @property {string} colouring `height`, `island` or `exposure`.
 */

/** @param {{label: string, hiddenAtFirst?: boolean}[]} layers @returns {Settings} */
export function initialSettings(layers) {
  return {
    hiddenTypes: new Set(),
    hiddenSectors: new Set(),
    hiddenLayers: new Set(layers.filter((layer) => layer.hiddenAtFirst).map((layer) => layer.label)),
    radius: 0,
    hideNarrow: false,
    cutHeight: Infinity,
    colouring: "height",
  };
}

const MOST_FLY_EDGES_SHOWN = 500;

/** @param {Network} network */
function typesHiddenAtFirst({ edges }) {
  const flights = edges.filter(({ source }) => source.type === "fly").length;
  return flights > MOST_FLY_EDGES_SHOWN ? ["grenade", "fly"] : ["grenade"];
}

/**
 * Hides the types that would crowd a network. A type that starts the same way in the one before keeps its setting.
 * @param {Settings} settings @param {Network} network @param {Network | undefined} previous
 */
export function hideCrowdingTypes({ hiddenTypes }, network, previous) {
  const before = previous ? typesHiddenAtFirst(previous) : [];
  const now = typesHiddenAtFirst(network);
  for (const type of before) if (!now.includes(type)) hiddenTypes.delete(type);
  for (const type of now) if (!before.includes(type)) hiddenTypes.add(type);
}
