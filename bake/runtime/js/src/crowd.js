/** @import {Handle, Native, Scratch} from "./native.js" */
/** @import {AgentOptions, AgentState, CrowdEvent, Point} from "./types.js" */
import { idOf, putActor, putPoint, readAgent, readEvent, SIZES } from "./structs.js";

/** Made by `Graph.createCrowd`. A method that takes an agent gives false if it is not there. */
export class Crowd {
  #native;
  #handle;

  /** @param {Native} native @param {Handle} handle */
  constructor(native, handle) {
    this.#native = native;
    this.#handle = handle;
  }

  free() {
    this.#handle.free();
  }

  /** Gives an id. @param {Point} place @param {AgentOptions} [options] */
  add(place, { actor, speed = 3.5, waitsForActions } = {}) {
    return this.#native.withScratch((s) => {
      const values = [putPoint(s, place), putActor(s, actor), speed, waitsForActions ? 1 : 0];
      return this.#native.call("navbake_crowd_add", this.#handle, ...values);
    });
  }

  /** @param {number} agent */
  remove(agent) {
    return this.#tell("navbake_crowd_remove", agent);
  }

  /** @param {number} agent @param {Point} goal */
  seek(agent, goal) {
    return this.#tell("navbake_crowd_seek", agent, (s) => [putPoint(s, goal)]);
  }

  /** @param {number} agent */
  stand(agent) {
    return this.#tell("navbake_crowd_seek", agent, () => [0]);
  }

  /** @param {number} agent @param {number} speed */
  setSpeed(agent, speed) {
    return this.#tell("navbake_crowd_set_speed", agent, () => [speed]);
  }

  /** In place of a goal, it keeps to this as far as it can. @param {number} agent @param {Point} velocity */
  setVelocity(agent, velocity) {
    return this.#tell("navbake_crowd_set_velocity", agent, (s) => [putPoint(s, velocity)]);
  }

  /** For an agent that the game moves. Gives false off the ground. @param {number} agent @param {Point} place */
  moveTo(agent, place) {
    return this.#tell("navbake_crowd_move_to", agent, (s) => [putPoint(s, place)]);
  }

  /** Stops an agent that is on a link, so that the game can animate the rest. @param {number} agent */
  takeOver(agent) {
    return this.#tell("navbake_crowd_take_over", agent);
  }

  /** The agent is at the end of its link, or may go through its door. @param {number} agent */
  finishAction(agent) {
    return this.#tell("navbake_crowd_finish_action", agent);
  }

  /** @param {number} seconds At most 1. @returns {CrowdEvent[]} */
  step(seconds) {
    const native = this.#native;
    return native.withScratch((scratch) => {
      const at = scratch.allocate(SIZES.event);
      return Array.from({ length: native.call("navbake_crowd_step", this.#handle, seconds) }, (_, index) => {
        native.call("navbake_crowd_event", this.#handle, index, at);
        return readEvent(native, at);
      });
    });
  }

  /** @param {number} agent @returns {AgentState | undefined} */
  state(agent) {
    const native = this.#native;
    return native.withScratch((scratch) => {
      const at = scratch.allocate(SIZES.agent);
      return native.ask("navbake_crowd_agent", this.#handle, idOf(agent), at) ? readAgent(native, at) : undefined;
    });
  }

  /** @param {string} name @param {number} agent @param {(scratch: Scratch) => number[]} [valuesIn] */
  #tell(name, agent, valuesIn = () => []) {
    return this.#native.withScratch((s) => this.#native.ask(name, this.#handle, idOf(agent), ...valuesIn(s)));
  }
}
