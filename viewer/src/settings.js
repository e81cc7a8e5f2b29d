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
