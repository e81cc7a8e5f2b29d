// Page data, made by hand. The working frame is Z up, and the file's is Y up.

import { distance, lengthOf } from "../../src/model/points.js";

export const graphOf = (parts) => ({
  sector: "level",
  method: "polygon",
  agent: "default",
  profile: { radius: 0.4, height: 1.8, step: 0.4, slope: 45 },
  nodes: [],
  edges: [],
  walls: [],
  ledges: [],
  ...parts,
});

export const pageOf = (parts) => ({
  title: "fixture",
  frame: { up: "y", unitsPerMetre: 1, toFile: [1, 0, 0, 0, 0, 1, 0, -1, 0] },
  level: [],
  graphs: [],
  rejections: [],
  ...parts,
});

export const rectangle = (x0, y0, x1, y1, z = 0) => [x0, y0, z, x1, y0, z, x1, y1, z, x0, y1, z];

export const tile = (x0, y0, x1, y1, z = 0) => ({
  p: [(x0 + x1) / 2, (y0 + y1) / 2, z],
  size: 1,
  polygon: rectangle(x0, y0, x1, y1, z),
});

export function oneWay(nodes, from, to, { via = [], ...parts } = {}) {
  const route = [nodes[from].p, ...via, nodes[to].p];
  const length = lengthOf(route);
  return { from, to, type: "walk", route: route.flat(), length, cost: length, size: 1, ...parts };
}

export const twoWay = (nodes, a, b, parts) => [oneWay(nodes, a, b, parts), oneWay(nodes, b, a, parts)];

const encodeFloats = (values) => Buffer.from(Float32Array.from(values).buffer).toString("base64");

/** An agent of a replay, with a sample at each point. */
export const agentOf = (name, points, parts) => ({
  name,
  behaviour: "patrol",
  radius: 0.4,
  height: 1.8,
  outcome: "moving",
  seconds: 0,
  cause: "",
  teleports: [],
  track: encodeFloats(points.flat()),
  ...parts,
});

/** A level's object of one quad, which faces up unless it is `flipped`. */
export function quad(name, ring, { flipped = false, ...parts } = {}) {
  const order = flipped ? [0, 2, 1, 0, 3, 2] : [0, 1, 2, 0, 2, 3];
  const corners = order.flatMap((corner) => ring.slice(3 * corner, 3 * corner + 3));
  return { name, tag: "", solid: true, triangles: encodeFloats(corners), ...parts };
}

/**
 * An L of three polygons with its inner corner at 4,4, and a narrow jump from node 3, which stands in the first, up to
 * node 5 on a platform.
 */
export function ellGraph() {
  const nodes = [
    tile(0, 0, 4, 4),
    tile(4, 0, 8, 4),
    tile(4, 4, 8, 8),
    { p: [1, 3.5, 0], size: 1 },
    tile(-2, 6, 2, 10, 2),
    { p: [1, 6.5, 2], size: 1 },
  ];
  const jump = oneWay(nodes, 3, 5, { type: "jump", via: [[1, 5, 3]], size: 0.5, data: { object: "gap" } });
  const edges = [
    ...twoWay(nodes, 0, 1),
    ...twoWay(nodes, 1, 2, { type: "stairs" }),
    ...twoWay(nodes, 0, 3),
    ...twoWay(nodes, 4, 5),
    { ...jump, cost: jump.length + 3 },
  ];
  return graphOf({ nodes, edges, walls: [8.4, 0, 0, 8.4, 8, 0], ledges: [0, -0.4, 0, 8, -0.4, 0] });
}

export const ellPage = (parts) =>
  pageOf({
    level: [{ sector: "level", objects: [quad("floor", rectangle(-3, -1, 9, 11))] }],
    graphs: [ellGraph()],
    rejections: [{ agent: "default", route: [3, 9, 0, 7, 9, 0], reason: "too far" }],
    ...parts,
  });

/** A square of polygons, each joined to its neighbours, over one object each. */
export function latticePage(leastEdges) {
  const side = Math.ceil(Math.sqrt(leastEdges / 4)) + 1;
  const nodes = Array.from({ length: side * side }, (_, i) => {
    const [x, y] = [i % side, Math.floor(i / side)];
    return tile(x, y, x + 1, y + 1);
  });
  const edges = nodes.flatMap((node, i) =>
    [i + 1, i + side]
      .filter((next) => next < nodes.length && distance(node.p, nodes[next].p) === 1)
      .flatMap((next) => twoWay(nodes, i, next, { type: i % 97 === 0 ? "vault" : "walk", size: 0.4 + (i % 7) / 10 })),
  );
  const objects = nodes.map((node, i) => quad(`tile_${i}`, node.polygon));
  return pageOf({ level: [{ sector: "level", objects }], graphs: [graphOf({ nodes, edges })] });
}

/** Numbers from 0 to 1, the same for the same seed. */
export function seededRandom(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
