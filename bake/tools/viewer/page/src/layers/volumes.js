/** @import {Layer} from "./layer.js" */
import { FrontSide } from "three";
import { counterOf, showsShape } from "../model/shown.js";
import { createFaces } from "../render/faces.js";
import { tagColour } from "../render/palette.js";
import { describeShape, isVolume } from "./level.js";

/** @type {Layer} */
export const volumesLayer = {
  label: "Water and volumes",
  colour: tagColour("water"),
  sameForAllGraphs: true,
  build({ shapes, view }) {
    const volumes = shapes.filter(isVolume);
    /** @param {boolean} water */
    const itemsOf = (water) =>
      volumes.map(({ tag, sector, corners }) => ({
        colour: tagColour(tag),
        sector,
        corners: (tag === "water") === water ? corners : [],
      }));
    // The pull keeps a side that lies in a wall from flickering.
    const style = { relief: 0.3, side: FrontSide, pull: 0.01 };
    return {
      count: volumes.length,
      countShown: counterOf(volumes, showsShape),
      batches: [
        createFaces(view, itemsOf(true), { ...style, opacity: 0.35 }),
        createFaces(view, itemsOf(false), { ...style, opacity: 0.14 }),
      ],
      describe: (item) => describeShape(volumes[item]),
    };
  },
};
