/** @import {BufferGeometry, Side} from "three" */
/** @import {ViewUniforms} from "./view_uniforms.js" */
import { DoubleSide, Mesh, NoBlending, Points, ShaderMaterial } from "three";
import { fragmentShaderWith, vertexShaderWith } from "./batch_shader.js";
import { createTable } from "./table_texture.js";
import { typeBit, UNLIMITED } from "./view_uniforms.js";

/**
 * One thing that can be filtered and picked, such as an edge.
 * @typedef {object} Item
 * @property {number} colour
 * @property {boolean} [isGround] The colour is its island's, and gives way to the other colourings.
 * @property {number} [exposure]
 * @property {string} [type] Of an edge.
 * @property {number} [shownWith] The index of a node. While that is selected, hiding the type does not hide this.
 * @property {number} [size]
 * @property {string} [sector]
 * @property {string} [otherSector] Hiding either sector hides it.
 */

/**
 * @typedef {object} Style
 * @property {number} [pull] Metres nearer the camera that it counts as being. A graph may dip a step into its ground.
 * @property {number} [opacity] Under 1, it cannot be picked, and hides nothing.
 * @property {boolean} [overlay] Drawn over everything, and never cut.
 * @property {boolean} [pickable]
 * @property {Side} [side]
 */

/**
 * @typedef {object} Primitive
 * @property {"face" | "line" | "dot" | "capsule"} kind
 * @property {BufferGeometry} geometry Its attribute `item` is an index into the items.
 * @property {string} vertexSource
 * @property {string} fragmentSource
 * @property {Record<string, {value: number | boolean}>} uniforms
 */

/** @param {Item[]} items @param {ViewUniforms} view */
function itemTable(items, view) {
  const { values, texture } = createTable(2 * items.length);
  items.forEach((item, i) => {
    values[8 * i] = typeBit(item.type);
    values[8 * i + 1] = Math.min(item.size ?? UNLIMITED, UNLIMITED);
    values[8 * i + 2] = view.rowOfSector(item.sector);
    values[8 * i + 3] = view.rowOfSector(item.otherSector);
    values[8 * i + 4] = item.colour;
    values[8 * i + 5] = Number(item.isGround ?? false);
    values[8 * i + 6] = item.exposure ?? -1;
    values[8 * i + 7] = item.shownWith ?? -1;
  });
  return texture;
}

/** Any number of items in one draw call. */
export class Batch {
  #table;
  #material;
  #pickingMaterial;
  #firstPickId = { value: 0 };

  /** @param {ViewUniforms} view @param {Item[]} items @param {Primitive} primitive @param {Style} style */
  constructor(view, items, primitive, { pull = 0, opacity = 1, overlay = false, pickable = true, side = DoubleSide }) {
    this.kind = primitive.kind;
    this.itemCount = items.length;
    const opaque = opacity === 1 && !overlay;
    this.pickable = pickable && opaque;
    this.#table = itemTable(items, view);

    const defines = { PULLED: pull > 0, OVERLAY: overlay };
    const shared = {
      vertexShader: vertexShaderWith(primitive.vertexSource),
      fragmentShader: fragmentShaderWith(primitive.fragmentSource),
      uniforms: {
        ...view.values,
        ...primitive.uniforms,
        items: { value: this.#table },
        pull: { value: pull },
        opacity: { value: opacity },
        firstPickId: this.#firstPickId,
      },
      side,
    };
    this.#material = new ShaderMaterial({
      ...shared,
      defines,
      transparent: !opaque,
      depthWrite: opaque,
      depthTest: !overlay,
    });
    this.#pickingMaterial = new ShaderMaterial({
      ...shared,
      defines: { ...defines, PICKING: true },
      blending: NoBlending,
    });

    const { geometry } = primitive;
    this.object = this.kind === "dot" ? new Points(geometry, this.#material) : new Mesh(geometry, this.#material);
    this.object.frustumCulled = false;
    this.object.visible = items.length > 0;
  }

  /**
   * Makes it draw each item's position and id in place of its colour.
   * @param {number} firstId
   */
  beginPicking(firstId) {
    this.#firstPickId.value = firstId;
    this.object.material = this.#pickingMaterial;
    this.object.visible = this.pickable && this.itemCount > 0;
  }

  endPicking() {
    this.object.material = this.#material;
    this.object.visible = this.itemCount > 0;
  }

  dispose() {
    this.object.removeFromParent();
    for (const resource of [this.object.geometry, this.#table, this.#material, this.#pickingMaterial]) {
      resource.dispose();
    }
  }
}
