/** @import {Handle, Native, Scratch} from "./native.js" */
/** @import {Path, PathOptions, Point} from "./types.js" */
import { NavbakeError } from "./error.js";
import { limitOf, putActor, putPoint, readPath, SIZES } from "./structs.js";

const FLAGS = Object.freeze({ quick: 1, partial: 2, coarse: 4, sliced: 8 });

/** @param {PathOptions} options */
const flagsOf = ({ quick, partial, coarse }) =>
  (quick ? FLAGS.quick : 0) | (partial ? FLAGS.partial : 0) | (coarse ? FLAGS.coarse : 0);

/** Made by `Graph.createPlanner`. It holds memory in proportion to the graph, so have one for each search under way. */
export class Planner {
  #native;
  #handle;
  #isSearching = false;

  /** @param {Native} native @param {Handle} handle */
  constructor(native, handle) {
    this.#native = native;
    this.#handle = handle;
  }

  free() {
    this.#handle.free();
  }

  /** @param {Point} from @param {Point} to @param {PathOptions} [options] */
  findPath(from, to, options = {}) {
    return this.#search("navbake_find_path", (s) => [...this.#request(s, from, to, options), flagsOf(options)]);
  }

  /**
   * Only begins a search. While the status is `searching`, call `advancePath`.
   * @param {Point} from @param {Point} to @param {PathOptions} [options]
   */
  beginPath(from, to, options = {}) {
    const flags = flagsOf(options) | FLAGS.sliced;
    return this.#search("navbake_find_path", (s) => [...this.#request(s, from, to, options), flags]);
  }

  /** @param {number} mostExpanded */
  advancePath(mostExpanded) {
    // The steps of a finished path may lie in a tile that has been dropped since.
    if (!this.#isSearching) throw new NavbakeError("bad-argument", "no search is under way");
    return this.#search("navbake_advance_path", () => [limitOf(mostExpanded)]);
  }

  /**
   * Whether there is a path, with no search.
   * @param {Point} from @param {Point} to @param {Pick<PathOptions, "actor" | "fromSector" | "toSector">} [options]
   */
  reaches(from, to, options = {}) {
    const native = this.#native;
    return native.withScratch((s) =>
      native.ask("navbake_reaches", this.#handle, ...this.#request(s, from, to, options)),
    );
  }

  /** @param {Scratch} scratch @param {Point} from @param {Point} to @param {PathOptions} options */
  #request(scratch, from, to, { actor, fromSector, toSector }) {
    this.#native.call("navbake_planner_set_sectors", this.#handle, scratch.text(fromSector), scratch.text(toSector));
    return [putPoint(scratch, from), putPoint(scratch, to), putActor(scratch, actor)];
  }

  /** @param {string} name @param {(scratch: Scratch) => number[]} valuesIn @returns {Path} */
  #search(name, valuesIn) {
    const native = this.#native;
    return native.withScratch((scratch) => {
      const at = scratch.allocate(SIZES.path);
      const path = readPath(native, at, native.call(name, this.#handle, ...valuesIn(scratch), at));
      this.#isSearching = path.status === "searching";
      return path;
    });
  }
}
