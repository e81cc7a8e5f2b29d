/** @import {Box, Cloud} from "../model/extent.js" */
/** @import {Point} from "../model/page_data.js" */
import { Box3, MathUtils, PerspectiveCamera, Sphere, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/**
 * From the subject to the camera. Straight up would leave the camera's heading undefined.
 * @type {Record<"oblique" | "top", Point>}
 */
const BEARINGS = { oblique: [-0.3, -0.8, 1], top: [0, -1e-4, 1] };

/** The share of the view that a framed subject fills. */
const FILL = 0.92;
const LEAST_FRAMING_DISTANCE = 3;
const ZOOM_KEYS = new Map([
  ["+", 0.8],
  ["=", 0.8],
  ["-", 1.25],
]);

/** The camera, and the ways to move it. */
export class CameraRig {
  camera = new PerspectiveCamera(35);
  #controls;
  #world;

  /** @param {HTMLElement} canvas @param {Box} world Round all that is drawn. @param {() => void} onMove */
  constructor(canvas, world, onMove) {
    this.#world = new Box3(new Vector3(...world.low), new Vector3(...world.high)).getBoundingSphere(new Sphere());
    this.camera.up.set(0, 0, 1);
    this.#controls = new OrbitControls(this.camera, canvas);
    this.#controls.zoomToCursor = true;
    this.#controls.minDistance = 0.5;
    this.#controls.keyPanSpeed = 25;
    this.#controls.keyRotateSpeed = 12;
    this.#controls.listenToKeyEvents(canvas);
    this.#controls.addEventListener("change", onMove);
    canvas.addEventListener("keydown", (event) => {
      const factor = ZOOM_KEYS.get(event.key);
      if (!factor || event.ctrlKey || event.metaKey) return;
      this.camera.position.lerp(this.#controls.target, 1 - factor);
      this.#controls.update();
    });
  }

  /**
   * Moves as near as it can with every point in view.
   * @param {Cloud} cloud @param {keyof typeof BEARINGS} bearing
   */
  frame(cloud, bearing) {
    const back = new Vector3(...BEARINGS[bearing]).normalize();
    const right = new Vector3().crossVectors(this.camera.up, back).normalize();
    const up = new Vector3().crossVectors(back, right);
    const slope = FILL * Math.tan(MathUtils.degToRad(this.camera.fov / 2));
    const across = fitWedge(cloud, right, back, slope * this.camera.aspect);
    const upright = fitWedge(cloud, up, back, slope);

    const { target } = this.#controls;
    target.copy(right).multiplyScalar(across.middle).addScaledVector(up, upright.middle);
    target.addScaledVector(back, across.meanDepth);
    const distance = Math.max(across.apex, upright.apex) - across.meanDepth;
    this.camera.position.copy(target).addScaledVector(back, Math.max(distance, LEAST_FRAMING_DISTANCE));
    this.#controls.update();
  }

  /**
   * Slides the view so that it turns about a point.
   * @param {Point} point
   */
  centreOn(point) {
    const shift = new Vector3(...point).sub(this.#controls.target);
    this.camera.position.add(shift);
    this.#controls.target.add(shift);
    this.#controls.update();
  }

  /**
   * Centres on a point, from a distance and in the same direction as before.
   * @param {Point} point @param {number} distance
   */
  lookAt(point, distance) {
    this.centreOn(point);
    this.camera.position.lerp(this.#controls.target, 1 - distance / this.#controls.getDistance());
    this.#controls.update();
  }

  /** Fits the near and far planes to the zoom, so that depth stays precise in a room and over a landscape. */
  fitDepthRange() {
    const distance = this.#controls.getDistance();
    this.camera.near = Math.max(0.05, distance / 100);
    this.camera.far = this.camera.position.distanceTo(this.#world.center) + 2 * this.#world.radius + distance;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }
}

/**
 * The tightest wedge of a slope that holds the points, with its apex towards `back`.
 * @param {Cloud} cloud @param {Vector3} sideways @param {Vector3} back @param {number} slope
 */
function fitWedge(cloud, sideways, back, slope) {
  const point = new Vector3();
  let [low, high, depths, count] = [Infinity, -Infinity, 0, 0];
  for (const flat of cloud) {
    for (let i = 0; i < flat.length; i += 3, count++) {
      const depth = point.fromArray(flat, i).dot(back);
      low = Math.min(low, point.dot(sideways) - slope * depth);
      high = Math.max(high, point.dot(sideways) + slope * depth);
      depths += depth;
    }
  }
  return { middle: (low + high) / 2, apex: (high - low) / (2 * slope), meanDepth: depths / count };
}
