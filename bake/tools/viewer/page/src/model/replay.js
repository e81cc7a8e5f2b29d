/** @import {AgentData, Point, ReplayData} from "./page_data.js" */
import { decodeFloats } from "./decode_floats.js";
import { distance, mix } from "./points.js";

/** @typedef {Omit<AgentData, "track"> & {track: Float32Array}} Agent */

/** In metres a second. Anything faster is a teleport. */
const FASTEST = 15;

/** In samples, so that rounding cannot leave the time of a sample just short of it. */
const SAMPLE_TOLERANCE = 1e-6;

/** @param {Agent} agent */
const lastSampleOf = ({ track }) => track.length / 3 - 1;

/** @param {Agent} agent @param {number} sample @returns {Point} */
const sampleOf = ({ track }, sample) => [track[3 * sample], track[3 * sample + 1], track[3 * sample + 2]];

/** Where recorded agents are at any time. One that has no samples is left out. */
export class Replay {
  #interval;

  /** @param {ReplayData} data */
  constructor({ interval, agents } = { interval: 1, agents: [] }) {
    if (!(interval > 0)) throw new Error("the replay's interval must be more than 0");
    this.#interval = interval;
    /** @type {Agent[]} */
    this.agents = agents
      .map((agent) => ({ ...agent, track: decodeFloats(agent.track) }))
      .filter(({ track }) => track.length > 0);
    this.behaviours = [...new Set(this.agents.map((agent) => agent.behaviour))].sort();
    this.duration = this.agents.reduce((most, agent) => Math.max(most, this.endOf(agent)), 0);
  }

  /**
   * The time of its last sample, where it stays.
   * @param {Agent} agent
   */
  endOf(agent) {
    return lastSampleOf(agent) * this.#interval;
  }

  /** @param {Agent} agent @param {number} time In seconds, from 0. */
  positionOf(agent, time) {
    const samples = time / this.#interval;
    const before = Math.floor(samples + SAMPLE_TOLERANCE);
    if (before >= lastSampleOf(agent)) return sampleOf(agent, lastSampleOf(agent));
    const [from, to] = [sampleOf(agent, before), sampleOf(agent, before + 1)];
    return this.#isTeleport(from, to) ? from : mix(from, to, Math.max(0, samples - before));
  }

  /**
   * Its track, cut at each teleport.
   * @param {Agent} agent
   */
  stretchesOf(agent) {
    const stretches = [[sampleOf(agent, 0)]];
    for (let sample = 1; sample <= lastSampleOf(agent); sample++) {
      const [from, to] = [sampleOf(agent, sample - 1), sampleOf(agent, sample)];
      if (this.#isTeleport(from, to)) stretches.push([to]);
      else if (distance(from, to) > 0) stretches[stretches.length - 1].push(to);
    }
    return stretches;
  }

  /** @param {Point} from @param {Point} to */
  #isTeleport(from, to) {
    return distance(from, to) > FASTEST * this.#interval;
  }
}
