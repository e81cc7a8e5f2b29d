/** @import {Network} from "../model/network.js" */

/**
 * How far each part of a graph is pulled towards the camera, in metres. Polygons and routes cut through stairs by up
 * to a step, and each part must show over the one before.
 * @param {Network} network
 */
export function pullsFor({ profile }) {
  const area = 1.3 * Math.max(profile.step, 0.1);
  return {
    border: 0.2,
    area,
    outline: area + 0.1,
    edge: area + 0.2,
    casing: area + 0.2,
    link: area + 0.4,
    node: area + 0.4,
    airNode: area + 0.8,
  };
}
