/** @import {Box} from "../model/extent.js" */
/** @import {Point} from "../model/page_data.js" */
/** @import {Batch} from "./batch.js" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { Scene, Vector3, WebGLRenderer } from "three";
import { CameraRig } from "./camera_rig.js";
import { Picker } from "./picker.js";

/** @param {HTMLCanvasElement} canvas */
export const openWebGl = (canvas) => canvas.getContext("webgl2", { antialias: true, alpha: true });

/** Draws batches on the canvas, only when something has changed. */
export class Stage {
  #scene = new Scene();
  /** @type {Batch[]} */
  #batches = [];
  /** @type {Batch[]} */
  #retired = [];
  #framePending = false;
  #renderer;
  #view;
  #picker;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} context
   * @param {ViewUniforms} view
   * @param {Box} world
   */
  constructor(canvas, context, view, world) {
    this.#view = view;
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.#renderer.setClearColor(0, 0);
    // Batches are drawn in the order given, and sorting would scan every vertex for a bounding sphere.
    this.#renderer.sortObjects = false;
    this.rig = new CameraRig(canvas, world, () => this.redraw());
    this.#picker = new Picker(this.#renderer, this.#scene, this.rig.camera, view);
    /** The picker draws positions and ids as floats. */
    this.canPick = this.#renderer.extensions.has("EXT_color_buffer_float");
    this.#fitCanvas();
    new ResizeObserver(() => this.#fitCanvas()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
  }

  /**
   * Replaces what is drawn.
   * @param {Batch[]} batches
   */
  show(batches) {
    this.#batches = batches;
    this.#scene.clear();
    for (const batch of batches) this.#scene.add(batch.object);
    this.redraw();
  }

  /**
   * Frees batches after the next frame, so that their successors inherit the compiled shaders.
   * @param {Batch[]} batches
   */
  retire(batches) {
    this.#retired.push(...batches);
  }

  redraw() {
    if (this.#framePending) return;
    this.#framePending = true;
    requestAnimationFrame(() => {
      this.#framePending = false;
      this.rig.fitDepthRange();
      this.#renderer.render(this.#scene, this.rig.camera);
      for (const batch of this.#retired.splice(0)) batch.dispose();
    });
  }

  /** @param {number} x @param {number} y In CSS pixels, from the top left of the canvas. */
  hitsAround(x, y) {
    if (!this.canPick) return [];
    this.rig.fitDepthRange();
    return this.#picker.hitsAround(this.#batches, x, y);
  }

  /**
   * Where a point is drawn, in the window's CSS pixels.
   * @param {Point} point
   */
  windowPositionOf(point) {
    this.rig.fitDepthRange();
    const { x, y } = new Vector3(...point).project(this.rig.camera);
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect();
    return { x: left + (width * (1 + x)) / 2, y: top + (height * (1 - y)) / 2 };
  }

  #fitCanvas() {
    const width = Math.max(1, this.#renderer.domElement.clientWidth);
    const height = Math.max(1, this.#renderer.domElement.clientHeight);
    const { viewport, pixelRatio } = this.#view.values;
    const ratio = Math.min(devicePixelRatio, 2);
    if (viewport.value.x === width && viewport.value.y === height && pixelRatio.value === ratio) return;
    viewport.value.set(width, height);
    pixelRatio.value = ratio;
    this.#renderer.setDrawingBufferSize(width, height, ratio);
    this.rig.camera.aspect = width / height;
    this.redraw();
  }
}
