/** @import {Handle, Native, Scratch} from "./native.js" */
/** @import {Actor, Box, Drawing, Hit, Point, Shape, Tile} from "./types.js" */
import { Crowd } from "./crowd.js";
import { Planner } from "./planner.js";
import { idOf, limitOf, putActor, putPoint, putShape, readDrawing, readHit, readPoint, SIZES } from "./structs.js";

/** Made by `Runtime.loadGraph`. A query gives `undefined` if its first point is off the graph or it has no answer. */
export class Graph {
  #native;
  #handle;

  /** @param {Native} native @param {Handle} handle */
  constructor(native, handle) {
    this.#native = native;
    this.#handle = handle;
  }

  /** Its planners and crowds go on working, and its memory is released with the last of them. */
  free() {
    this.#handle.free();
  }

  createPlanner() {
    const native = this.#native;
    const pointer = native.invoke("navbake_planner_new", this.#handle);
    return new Planner(native, native.own("planner", pointer, "navbake_planner_free"));
  }

  createCrowd() {
    const native = this.#native;
    const pointer = native.invoke("navbake_crowd_new", this.#handle);
    return new Crowd(native, native.own("crowd", pointer, "navbake_crowd_free"));
  }

  /** @returns {Tile[]} */
  tiles() {
    const native = this.#native;
    return native.withScratch((scratch) => {
      const [lo, hi] = [scratch.allocate(SIZES.point), scratch.allocate(SIZES.point)];
      return Array.from({ length: native.call("navbake_tile_count", this.#handle) }, (_, tile) => {
        const loaded = native.ask("navbake_tile_bounds", this.#handle, tile, lo, hi);
        return { lo: readPoint(native, lo), hi: readPoint(native, hi), loaded };
      });
    });
  }

  /** Gives whether it came or went. @param {number} tile An index into `tiles()`. @param {boolean} loaded */
  setTileLoaded(tile, loaded) {
    return this.#call("navbake_set_tile_loaded", () => [idOf(tile), loaded ? 1 : 0]) > 0;
  }

  /** Gives the number of tiles that came or went. @param {string} sector @param {boolean} loaded */
  setSectorLoaded(sector, loaded) {
    return this.#call("navbake_set_sector_loaded", (s) => [s.text(sector), loaded ? 1 : 0]);
  }

  /** Where the actor can stand at a point. @param {Point} point @param {Actor} [actor] @returns {Point | undefined} */
  locate(point, actor) {
    return this.#query("navbake_locate", readPoint, (s) => [putPoint(s, point), putActor(s, actor)]);
  }

  /** @param {Point} point @returns {Point | undefined} */
  groundUnder(point) {
    return this.#query("navbake_ground_under", readPoint, (s) => [putPoint(s, point)]);
  }

  /**
   * Where a straight walk ends.
   * @param {Point} from @param {Point} to @param {Actor} [actor] @returns {Hit | undefined}
   */
  raycast(from, to, actor) {
    return this.#query("navbake_raycast", readHit, (s) => [putPoint(s, from), putPoint(s, to), putActor(s, actor)]);
  }

  /**
   * Where a walk ends that slides along walls.
   * @param {Point} from @param {Point} to @param {Actor} [actor] @returns {Point | undefined}
   */
  moveAlongGround(from, to, actor) {
    const name = "navbake_move_along_ground";
    return this.#query(name, readPoint, (s) => [putPoint(s, from), putPoint(s, to), putActor(s, actor)]);
  }

  /** @param {Point} point @param {number} reach @param {Actor} [actor] @returns {Hit | undefined} */
  nearestWall(point, reach, actor) {
    return this.#query("navbake_nearest_wall", readHit, (s) => [putPoint(s, point), reach, putActor(s, actor)]);
  }

  /**
   * The same seed, a whole number, gives the same point.
   * @param {Point} point @param {number} reach @param {number} seed @param {Actor} [actor]
   * @returns {Point | undefined}
   */
  randomPointNear(point, reach, seed, actor) {
    const name = "navbake_random_point_near";
    return this.#query(name, readPoint, (s) => [putPoint(s, point), reach, seed, putActor(s, actor)]);
  }

  /**
   * The triangles of the ground in a box, or with `lines` its edges, links and obstacles.
   * @param {Box} box @param {{lines?: boolean, actor?: Actor}} [options] @returns {Drawing}
   */
  draw({ lo, hi }, { lines, actor } = {}) {
    const native = this.#native;
    return native.withScratch((s) => {
      const values = [this.#handle, putPoint(s, lo), putPoint(s, hi), putActor(s, actor), lines ? 1 : 0];
      const count = native.call("navbake_draw", ...values, 0, 0);
      const vertices = s.allocate(SIZES.vertex * count);
      native.call("navbake_draw", ...values, vertices, count);
      return readDrawing(native, vertices, count);
    });
  }

  /**
   * Locks or unlocks a door or another object, or closes or opens a named area. Gives whether the name is known.
   * @param {string} name @param {boolean} open
   */
  setOpen(name, open) {
    return this.#call("navbake_set_open", (s) => [s.text(name), open ? 1 : 0]) > 0;
  }

  /** Gives an id. @param {Shape} shape */
  addObstacle(shape) {
    return this.#call("navbake_add_obstacle", (s) => [putShape(s, shape)]);
  }

  /** @param {number} obstacle @param {Shape} shape */
  moveObstacle(obstacle, shape) {
    return this.#call("navbake_move_obstacle", (s) => [idOf(obstacle), putShape(s, shape)]) > 0;
  }

  /** @param {number} obstacle */
  removeObstacle(obstacle) {
    return this.#call("navbake_remove_obstacle", () => [idOf(obstacle)]) > 0;
  }

  /** Each unit of length in the box costs `surcharge` more. Gives an id. @param {Box} box @param {number} surcharge */
  addCostArea({ lo, hi }, surcharge) {
    return this.#call("navbake_add_cost_area", (s) => [putPoint(s, lo), putPoint(s, hi), surcharge]);
  }

  /** @param {number} area */
  removeCostArea(area) {
    return this.#call("navbake_remove_cost_area", () => [idOf(area)]) > 0;
  }

  /** While deferred, obstacles and cost areas cut the ground only in `cutGround`. @param {boolean} defers */
  deferCutting(defers) {
    this.#call("navbake_defer_cutting", () => [defers ? 1 : 0]);
  }

  /** Gives whether no polygon is left waiting. @param {number} mostPolygons */
  cutGround(mostPolygons) {
    return this.#call("navbake_cut_ground", () => [limitOf(mostPolygons)]) > 0;
  }

  /** @param {string} name @param {(scratch: Scratch) => number[]} valuesIn */
  #call(name, valuesIn) {
    return this.#native.withScratch((scratch) => this.#native.call(name, this.#handle, ...valuesIn(scratch)));
  }

  /**
   * @template T
   * @param {string} name @param {(native: Native, at: number) => T} read
   * @param {(scratch: Scratch) => number[]} valuesIn
   */
  #query(name, read, valuesIn) {
    return this.#native.withScratch((scratch) => {
      const answer = scratch.allocate(Math.max(SIZES.point, SIZES.hit));
      return this.#native.ask(name, this.#handle, ...valuesIn(scratch), answer)
        ? read(this.#native, answer)
        : undefined;
    });
  }
}
