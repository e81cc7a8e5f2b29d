/** @import {Network} from "../model/network.js" */
/** @import {Units} from "../model/units.js" */
/** @import {Settings} from "../settings.js" */
import { byId } from "./dom.js";

/**
 * @param {string} id
 * @param {{min: number, max: number, step: number, value: number}} range
 * @param {(value: number) => string} take Stores the value, and gives its text.
 * @param {() => void} onChange
 */
function bindSlider(id, { min, max, step, value }, take, onChange) {
  const slider = byId(id, HTMLInputElement);
  Object.assign(slider, { min, max, step, value, disabled: max <= min });
  const read = () => {
    slider.ariaValueText = byId(`${id}-value`, HTMLElement).textContent = take(slider.valueAsNumber);
  };
  read();
  slider.oninput = () => {
    read();
    onChange();
  };
}

/**
 * From the baked radius, in metres like the agent's other settings.
 * @param {Network} network @param {Settings} settings @param {() => void} onChange
 */
export function bindRadiusSlider({ nodes, edges, profile }, settings, onChange) {
  const step = 0.01;
  const widest = [...nodes, ...edges].reduce((most, { source }) => Math.max(most, source.size ?? 0), 0);
  const range = { min: profile.radius, max: Math.max(profile.radius, widest + step), step, value: settings.radius };
  /** @param {number} radius */
  const take = (radius) => {
    // Whatever was baked suits the baked radius, even where a hand edit states less.
    const isBaked = radius < profile.radius + step / 2;
    settings.radius = isBaked ? 0 : radius;
    return `${Number(radius.toFixed(3))} m${isBaked ? ", as baked" : ""}`;
  };
  bindSlider("radius", range, take, onChange);
}

/**
 * The slider spans the graph and the headroom over it, and its last notch is no cut. It starts just under that notch
 * if the level goes higher, which takes off roofs that would hide the whole graph.
 * @param {{low: number, high: number, levelTop: number}} heights
 * @param {Units} units @param {Settings} settings @param {() => void} onChange
 */
export function bindCutSlider({ low, high, levelTop }, units, settings, onChange) {
  const perMetre = 10;
  const step = 1 / perMetre;
  const min = Math.floor(low * perMetre) - 1;
  const max = Math.ceil(high * perMetre) + 1;
  const range = {
    min: min / perMetre,
    max: max / perMetre,
    step,
    value: (levelTop > high + step ? max - 1 : max) / perMetre,
  };
  /** @param {number} height */
  const take = (height) => {
    const isOff = height > range.max - step / 2;
    // Floors lie at round heights, and one that lay in the plane would flicker.
    settings.cutHeight = isOff ? Infinity : height + 0.002;
    return isOff ? "off" : units.height(height);
  };
  bindSlider("cut", range, take, onChange);
}
