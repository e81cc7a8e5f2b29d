import { Playback } from "../model/playback.js";
import { byId, formatSeconds } from "./dom.js";

/** In seconds. A page gets no frames while it is out of sight, and should carry on from where it was. */
const LONGEST_FRAME = 1;

/** The bar that plays a replay. */
export class Player {
  #button = byId("play", HTMLButtonElement);
  #slider = byId("time", HTMLInputElement);
  #reading = byId("time-value", HTMLElement);
  #frameRequest = 0;
  #playback;
  #duration;
  #onSeek;

  /** @param {number} duration @param {(time: number) => void} onSeek */
  constructor(duration, onSeek) {
    this.#playback = new Playback(duration);
    this.#duration = duration;
    this.#onSeek = onSeek;
    this.#slider.max = String(duration);
    // A reading that changed its width would move the slider under the pointer.
    this.#reading.style.minWidth = `${2 * formatSeconds(duration).length + 2}ch`;
    this.#slider.oninput = () => this.pauseAt(this.#slider.valueAsNumber);
    this.#button.onclick = () => {
      this.#playback.toggle();
      this.#present();
    };
    byId("speeds", HTMLElement).onchange = ({ target }) => {
      if (target instanceof HTMLInputElement) this.#playback.speed = Number(target.value);
    };
    this.#present();
  }

  /** @param {number} time */
  pauseAt(time) {
    this.#playback.playing = false;
    this.#playback.seek(time);
    this.#present();
  }

  /** @param {number} [frameTime] In milliseconds, if it is called for a frame. */
  #present(frameTime) {
    const { time, playing } = this.#playback;
    this.#button.textContent = playing ? "Pause" : "Play";
    this.#slider.valueAsNumber = time;
    this.#slider.ariaValueText = formatSeconds(time);
    this.#reading.textContent = `${formatSeconds(time)} of ${formatSeconds(this.#duration)}`;
    this.#onSeek(time);

    cancelAnimationFrame(this.#frameRequest);
    if (!playing) return;
    this.#frameRequest = requestAnimationFrame((now) => {
      this.#playback.advance(Math.min((now - (frameTime ?? now)) / 1000, LONGEST_FRAME));
      this.#present(now);
    });
  }
}
