import { clamp } from "./points.js";

/** The clock of a replay, in seconds. It stops at the end. */
export class Playback {
  time = 0;
  speed = 1;
  playing = false;
  #duration;

  /** @param {number} duration */
  constructor(duration) {
    this.#duration = duration;
  }

  /** From the end, it starts again. */
  toggle() {
    if (!this.playing && this.time >= this.#duration) this.time = 0;
    this.playing = !this.playing;
  }

  /** @param {number} time */
  seek(time) {
    this.time = clamp(time, 0, this.#duration);
  }

  /** @param {number} seconds Of real time. */
  advance(seconds) {
    if (!this.playing) return;
    this.seek(this.time + seconds * this.speed);
    this.playing = this.time < this.#duration;
  }
}
