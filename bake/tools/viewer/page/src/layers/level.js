/** @import {Shape} from "../model/level.js" */
/** @import {Details} from "../ui/details_card.js" */
/** @import {Layer} from "./layer.js" */
import { FrontSide } from "three";
import { sidesOf } from "../model/extent.js";
import { counterOf, showsShape } from "../model/shown.js";
import { createFaces } from "../render/faces.js";
import { tagColour } from "../render/palette.js";

const FIXTURE_TAGS = ["door", "movable", "ladder", "rope"];

/**
 * Whether it is a region, and no thing that could be touched.
 * @param {Shape} shape
 */
export const isVolume = ({ tag, solid }) => tag === "water" || (!solid && !FIXTURE_TAGS.includes(tag));

/** @param {Shape} shape @returns {Details} */
export function describeShape({ name, tag, solid, sector, corners, box }) {
  return {
    title: "Object",
    colour: tagColour(tag),
    rows: [
      ["Name", name],
      ["Tag", tag || undefined],
      ["Solid", solid ? "yes" : "no"],
      ["Sector", sector],
      ["Triangles", String(corners.length / 9)],
    ],
    lines: sidesOf(box).map((route) => ({ route })),
  };
}

/** @type {Layer} */
export const levelLayer = {
  label: "Level",
  colour: 0xc3c7cf,
  sameForAllGraphs: true,
  build({ shapes, view }) {
    const things = shapes.filter((shape) => !isVolume(shape));
    /** @param {boolean} fixtures */
    const itemsOf = (fixtures) =>
      things.map(({ tag, sector, corners }) => ({
        colour: tagColour(tag),
        sector,
        corners: FIXTURE_TAGS.includes(tag) === fixtures ? corners : [],
      }));
    return {
      count: things.length,
      countShown: counterOf(things, showsShape),
      batches: [
        // Culling the backs lets one look into closed rooms. A door or a ladder may be one quad, and needs both sides.
        createFaces(view, itemsOf(false), { relief: 1, side: FrontSide }),
        createFaces(view, itemsOf(true), { relief: 0.6, pull: 0.01 }),
      ],
      describe: (item) => describeShape(things[item]),
    };
  },
};
