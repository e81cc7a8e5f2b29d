/** @import {CoverData, Flat, Point, Profile} from "./page_data.js" */

/**
 * The figure that stands for a point of cover.
 * @typedef {object} CoverShape
 * @property {Point[]} shield An upright ring, which starts at its tip on the ground.
 * @property {Point[]} fan The feet, and then the protected arc from right to left.
 * @property {Flat[]} looks A route for each way to look.
 */

const DEGREES_PER_SIDE = 15;

/**
 * It is sized by the agent, who stands at least a radius from the obstacle, so no part of it pokes through a thin wall.
 * @param {CoverData} cover @param {Profile} profile @returns {CoverShape}
 */
export function shapeOfCover({ p, facing, left, right, height, over, lookLeft, lookRight }, profile) {
  /** @param {number} ahead @param {number} leftward @param {number} up @returns {Point} */
  const at = (ahead, leftward, up) => [
    p[0] + facing[0] * ahead - facing[1] * leftward,
    p[1] + facing[1] * ahead + facing[0] * leftward,
    p[2] + up,
  ];
  const radius = Math.max(profile.radius, 0.1);
  const [ahead, halfWidth] = [0.75 * radius, 0.6 * radius];
  const top = profile.height * (height === "full" ? 1 : 0.5);
  const shoulder = 0.15 * profile.height;
  const shield = [
    at(ahead, 0, 0),
    at(ahead, -halfWidth, shoulder),
    at(ahead, -halfWidth, top),
    at(ahead, halfWidth, top),
    at(ahead, halfWidth, shoulder),
  ];

  const sides = Math.max(1, Math.ceil((left + right) / DEGREES_PER_SIDE));
  const arc = Array.from({ length: sides + 1 }, (_, i) => {
    const angle = ((((left + right) * i) / sides - right) * Math.PI) / 180;
    return at(radius * Math.cos(angle), radius * Math.sin(angle), 0);
  });

  const looks = [lookLeft, lookRight].flatMap((feet) => (feet ? [[...p, ...feet]] : []));
  if (over) looks.push([...at(ahead, 0, top), ...at(ahead, 0, top + 0.25 * profile.height)]);
  return { shield, fan: [p, ...arc], looks };
}
