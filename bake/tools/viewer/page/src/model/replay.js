/** @import {AgentData, Point, ReplayData} from "./page_data.js" */
import { decodeFloats } from "./base64.js";
import { distance, mix } from "./points.js";

/** @typedef {Omit<AgentData, "track"> & {track: Float32Array, landings: Set<number>}} Agent `landings` are the samples that follow a teleport. */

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
      .map((agent) => ({
        ...agent,
        track: decodeFloats(agent.track),
        landings: new Set(agent.teleports.map((time) => Math.ceil(time / interval - SAMPLE_TOLERANCE))),
      }))
      .filter(({ track }) => track.length > 0);
    this.behaviours = [...new Set(this.agents.map((agent) => agent.behaviour))].sort();
    this.duration = this.agents.reduce((most, agent) => Math.max(most, lastSampleOf(agent) * interval), 0);
  }

  /** @param {Agent} agent @param {number} time In seconds, from 0. */
  positionOf(agent, time) {
    const before = this.#sampleBefore(agent, time);
    const from = sampleOf(agent, before);
    if (before === lastSampleOf(agent) || agent.landings.has(before + 1)) return from;
    return mix(from, sampleOf(agent, before + 1), Math.max(0, time / this.#interval - before));
  }

  /**
   * How far it has gone by any time, in metres and without teleports, and how many of those it has taken.
   * @param {Agent} agent @returns {(time: number) => {metres: number, teleports: number}}
   */
  odometerOf(agent) {
    const totals = new Float64Array(lastSampleOf(agent) + 1);
    for (let sample = 1; sample < totals.length; sample++) {
      const leg = agent.landings.has(sample) ? 0 : distance(sampleOf(agent, sample - 1), sampleOf(agent, sample));
      totals[sample] = totals[sample - 1] + leg;
    }
    return (time) => {
      const before = this.#sampleBefore(agent, time);
      return {
        metres: totals[before] + distance(sampleOf(agent, before), this.positionOf(agent, time)),
        teleports: agent.teleports.filter((when) => when / this.#interval <= before + SAMPLE_TOLERANCE).length,
      };
    };
  }

  /**
   * Its track, cut at each teleport.
   * @param {Agent} agent
   */
  stretchesOf(agent) {
    const stretches = [[sampleOf(agent, 0)]];
    for (let sample = 1; sample <= lastSampleOf(agent); sample++) {
      const [from, to] = [sampleOf(agent, sample - 1), sampleOf(agent, sample)];
      if (agent.landings.has(sample)) stretches.push([to]);
      else if (distance(from, to) > 0) stretches[stretches.length - 1].push(to);
    }
    return stretches;
  }

  /** @param {Agent} agent @param {number} time */
  #sampleBefore(agent, time) {
    return Math.min(Math.floor(time / this.#interval + SAMPLE_TOLERANCE), lastSampleOf(agent));
  }
}
