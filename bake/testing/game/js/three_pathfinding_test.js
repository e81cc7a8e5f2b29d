// Tests that three-pathfinding finds a route on mesh.glb just where routes.json has one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Pathfinding } from "three-pathfinding/dist/three-pathfinding.modern.mjs";

const gltf = await new GLTFLoader().parseAsync(Uint8Array.from(readFileSync("mesh.glb")).buffer, "");

const finder = new Pathfinding();
finder.setZoneData("level", Pathfinding.createZone(gltf.scene.getObjectByName("navmesh").geometry));
const groups = finder.zones.level.groups.map((_, group) => group);
const groupAt = (point) => groups.find((group) => finder.getClosestNode(point, "level", group, true));
const findPath = (from, to) => finder.findPath(from, to, "level", groupAt(from));

const routes = JSON.parse(readFileSync("routes.json", "utf8"));
const wrong = routes.filter(({ ends, found }) => {
  const [from, to] = ends.map((end) => new Vector3(...end));
  return groupAt(from) === undefined || groupAt(to) === undefined || (findPath(from, to) !== null) !== found;
});
assert.deepEqual(wrong, []);

const start = new Vector3(...routes[0].ends[0]);
const points = [start, ...findPath(start, new Vector3(...routes[0].ends[1]))];
const length = points.slice(1).reduce((sum, point, i) => sum + point.distanceTo(points[i]), 0);
console.log(`${routes.length} pairs agree; a path of ${length.toFixed(2)} m with ${points.length} points`);
