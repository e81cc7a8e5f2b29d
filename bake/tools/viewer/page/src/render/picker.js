/** @import {PerspectiveCamera, Scene, WebGLRenderer} from "three" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Batch} from "./batch.js" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { FloatType, WebGLRenderTarget } from "three";

/** @typedef {{batch: Batch, item: number, point: Point, pixelsAway: number}} Hit */

/** Pixels by which a click may miss. */
const REACH = 5;
const PATCH = 2 * REACH + 1;

/**
 * Finds what is under the pointer by drawing the patch round it, so that what is cut, hidden or covered is never hit.
 */
export class Picker {
  #target = new WebGLRenderTarget(PATCH, PATCH, { type: FloatType });
  #renderer;
  #scene;
  #camera;
  #view;

  /**
   * @param {WebGLRenderer} renderer @param {Scene} scene @param {PerspectiveCamera} camera @param {ViewUniforms} view
   */
  constructor(renderer, scene, camera, view) {
    this.#renderer = renderer;
    this.#scene = scene;
    this.#camera = camera;
    this.#view = view;
  }

  /**
   * @param {Batch[]} batches All that are in the scene.
   * @param {number} x @param {number} y In CSS pixels, from the top left of the canvas.
   * @returns {Hit[]} One for each pixel that is not empty, the nearest first.
   */
  hitsAround(batches, x, y) {
    let nextId = 1;
    const firstIds = batches.map((batch) => (nextId += batch.itemCount) - batch.itemCount);
    batches.forEach((batch, i) => batch.beginPicking(firstIds[i]));
    const pixels = this.#drawPatch(x, y);
    for (const batch of batches) batch.endPicking();

    /** @type {Hit[]} */
    const hits = [];
    for (let pixel = 0; pixel < PATCH * PATCH; pixel++) {
      const [px, py, pz, id] = pixels.subarray(4 * pixel, 4 * pixel + 4);
      const owner = firstIds.findLastIndex((first) => first <= id);
      if (owner < 0) continue;
      const pixelsAway = Math.hypot((pixel % PATCH) - REACH, Math.floor(pixel / PATCH) - REACH);
      hits.push({ batch: batches[owner], item: id - firstIds[owner], point: [px, py, pz], pixelsAway });
    }
    return hits.sort((a, b) => a.pixelsAway - b.pixelsAway);
  }

  /** @param {number} x @param {number} y */
  #drawPatch(x, y) {
    const { viewport, pixelRatio } = this.#view.values;
    const canvas = { size: viewport.value, pixelRatio: pixelRatio.value };
    this.#camera.setViewOffset(canvas.size.x, canvas.size.y, x - PATCH / 2, y - PATCH / 2, PATCH, PATCH);
    viewport.value = canvas.size.clone().set(PATCH, PATCH);
    pixelRatio.value = 1;

    const pixels = new Float32Array(4 * PATCH * PATCH);
    this.#renderer.setRenderTarget(this.#target);
    this.#renderer.render(this.#scene, this.#camera);
    this.#renderer.readRenderTargetPixels(this.#target, 0, 0, PATCH, PATCH, pixels);
    this.#renderer.setRenderTarget(null);

    this.#camera.clearViewOffset();
    viewport.value = canvas.size;
    pixelRatio.value = canvas.pixelRatio;
    return pixels;
  }
}

/**
 * What a click most likely means: a capsule or a dot before a line, and any of them before the face behind it.
 * @param {Hit[]} hits
 */
export function likeliestHit(hits) {
  const handicaps = { capsule: 0, dot: 0, line: 2, face: 2 + REACH };
  /** @param {Hit} hit */
  const score = (hit) => hit.pixelsAway + handicaps[hit.batch.kind];
  return [...hits].sort((a, b) => score(a) - score(b)).at(0);
}
