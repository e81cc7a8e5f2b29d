/** @import {Frame, Point} from "./page_data.js" */

/** Writes the working frame's values in the level file's own axes and units. */
export class Units {
  #frame;
  #decimals;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
    this.#decimals = Math.max(0, 3 - Math.floor(Math.log10(frame.unitsPerMetre)));
  }

  /** @param {Point} point */
  position(point) {
    return this.toFile(point)
      .map((value) => this.#number(value))
      .join(", ");
  }

  /** @param {Point} vector Of unit length, which it keeps. */
  direction(vector) {
    return this.toFile(vector)
      .map((value) => Number((value / this.#frame.unitsPerMetre).toFixed(2)))
      .join(", ");
  }

  /** @param {number} metres */
  length(metres) {
    return `${this.cost(metres)} ${this.#frame.unitsPerMetre === 1 ? "m" : "units"}`;
  }

  /**
   * A cost is a length of plain walking, so it scales like one.
   * @param {number} metres
   */
  cost(metres) {
    return this.#number(metres * this.#frame.unitsPerMetre);
  }

  /**
   * As a coordinate on the file's up axis, such as `y = 3.4`.
   * @param {number} z
   */
  height(z) {
    const axis = this.#frame.up.slice(-1);
    return `${axis} = ${this.#number(this.toFile([0, 0, z])["xyz".indexOf(axis)])}`;
  }

  /** @param {Point} point */
  toFile([x, y, z]) {
    const matrix = this.#frame.toFile;
    return [0, 3, 6].map((row) => matrix[row] * x + matrix[row + 1] * y + matrix[row + 2] * z);
  }

  /**
   * The matrix only turns and scales, so its inverse is its transpose over the square of the scale.
   * @param {number[]} point @returns {Point}
   */
  fromFile([x, y, z]) {
    const { toFile: matrix, unitsPerMetre } = this.#frame;
    /** @param {number} column */
    const along = (column) =>
      (matrix[column] * x + matrix[column + 3] * y + matrix[column + 6] * z) / unitsPerMetre ** 2;
    return [along(0), along(1), along(2)];
  }

  /** @param {number} length In the file's units. */
  metres(length) {
    return length / this.#frame.unitsPerMetre;
  }

  /** @param {number} value */
  #number(value) {
    return String(Number(value.toFixed(this.#decimals)));
  }
}
