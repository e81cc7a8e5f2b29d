import { cssColour } from "../render/palette.js";

/**
 * Strings become text nodes, so a name from a level is never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, children = []) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children) made.append(child);
  return made;
}

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} '${id}'`);
  return found;
}

/** @param {number} colour */
export function swatch(colour) {
  const made = element("span", { className: "swatch" });
  made.style.background = cssColour(colour);
  return made;
}

/** @param {string} label @param {number} colour @param {string} aside */
export const rowOf = (label, colour, aside) => [
  swatch(colour),
  element("span", { className: "name", title: label }, [label]),
  element("span", { className: "count" }, [aside]),
];

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString("en");

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const formatSeconds = (seconds) => `${seconds.toFixed(1)} s`;
