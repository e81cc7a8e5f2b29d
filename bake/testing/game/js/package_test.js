// Tests the installed package, in a folder that holds keep.navpack.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { EDGE_TYPES, loadRuntime, NavbakeError, Runtime } from "navbake";

const pack = readFileSync("keep.navpack");
const wasm = readFileSync("node_modules/navbake/navbake.wasm");
const at = (x, y, z) => Object.freeze({ x, y, z });
const [yard, ahead, cell] = [at(0, 0, 16), at(0, 0, 14), at(-6.5, 0, -5.6)];
const barrel = Object.freeze({ kind: "cylinder", position: ahead, radius: 0.5, height: 2 });

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);
const assertNear = (a, b, tolerance = 0.02) => assert.ok(Math.abs(a - b) <= tolerance, `${a} is not near ${b}`);
const assertFails = (work, code) => assert.throws(work, (e) => e instanceof NavbakeError && e.code === code);

async function open(options) {
  const runtime = await loadRuntime();
  const graph = runtime.loadGraph(pack, options);
  return { runtime, graph, planner: graph.createPlanner() };
}

test("the package has its licence, and calls every function of the module", () => {
  assert.match(readFileSync("node_modules/navbake/LICENSE", "utf8"), /provided 'as-is'/);
  const folder = "node_modules/navbake/src/";
  const source = readdirSync(folder).map((name) => readFileSync(folder + name, "utf8"));
  const unused = WebAssembly.Module.exports(new WebAssembly.Module(wasm))
    .map(({ name }) => name)
    .filter((name) => name.startsWith("navbake_") && !source.some((text) => text.includes(`"${name}"`)));
  assert.deepEqual(unused, ["navbake_edge_type_name"]);
});

test("its types of edge are the module's", () => {
  const module = new WebAssembly.Module(wasm);
  const stubs = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]));
  const { memory, navbake_edge_type_name } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: stubs })
    .exports;
  const nameOf = (type) => Buffer.from(memory.buffer, navbake_edge_type_name(type), 16).toString().split("\0")[0];
  EDGE_TYPES.forEach((name, type) => assert.equal(nameOf(type), name));
  assert.equal(navbake_edge_type_name(EDGE_TYPES.length), 0);
});

test("a path has its steps, and is the same in slices", async () => {
  const { planner } = await open();
  const path = planner.findPath(yard, cell);
  assertNear(apart(path.points[0], yard) + apart(path.points.at(-1), cell), 0);
  assertNear(path.cost, path.length + 6);
  const doors = path.steps.map(({ type, object }) => `${type} ${object}`);
  assert.deepEqual(doors, ["door door_gate", "door door_hall", "door door_cell"]);
  assert.deepEqual([path.steps[0].first, path.steps[0].last], [1, 2]);

  let [sliced, slices] = [planner.beginPath(yard, cell), 0];
  for (; sliced.status === "searching"; slices++) sliced = planner.advancePath(10);
  assert.ok(slices > 2);
  assert.deepEqual(sliced, path);
  assertFails(() => planner.advancePath(10), "bad-argument");
  for (const option of ["quick", "coarse"]) {
    assertNear(planner.findPath(yard, cell, { [option]: true }).length, path.length, 3);
  }
});

test("a drop has its launch, and lasts as long as a fall of its height", async () => {
  const { planner } = await open();
  const { points, steps } = planner.findPath(at(-21, 0, 10.7), at(-18.5, -0.8, 10.7));
  const { launch, seconds, first, last } = steps.find(({ type }) => type === "drop");
  assert.ok(launch.x > 0.5 && launch.y === 0);
  assertNear((9.81 * seconds ** 2) / 2, points[first].y - points[last].y);
});

test("actors, doors and cost areas change the answer", async () => {
  const { graph, planner } = await open();
  const { cost } = planner.findPath(yard, cell);
  assert.equal(planner.reaches(yard, cell, { actor: { biases: { door: Infinity } } }), false);
  assert.notEqual(planner.findPath(yard, cell, { actor: { radius: 0.9 } }).cost, cost);
  assert.equal(planner.findPath(yard, cell, { actor: { areaBiases: { côte: 5 } } }).cost, cost);
  assert.equal(planner.findPath(yard, cell, { toSector: "none" }).status, "goal-off-graph");

  assert.deepEqual([graph.setOpen("door_cell", false), graph.setOpen("door_none", false)], [true, false]);
  const { status, points } = planner.findPath(yard, cell);
  assert.deepEqual([status, points], ["no-route", []]);
  assert.equal(planner.findPath(yard, cell, { partial: true }).status, "partial");
  graph.setOpen("door_cell", true);

  const area = graph.addCostArea({ lo: at(-30, -1, 14), hi: at(30, 1, 15) }, 2);
  assertNear(planner.findPath(yard, cell).cost, cost + 2, 0.1);
  assert.deepEqual([graph.removeCostArea(area), graph.removeCostArea(area)], [true, false]);
  assertNear(planner.findPath(yard, cell).cost, cost);
});

test("queries meet obstacles of each shape", async () => {
  const { graph } = await open();
  const corners = [at(-1, 0, 14.5), at(1, 0, 14.5), at(0, 0, 13)];
  const box = { kind: "box", position: at(0, 1, 14), half: at(0.5, 1, 1), degrees: 90 };
  for (const shape of [barrel, box, { kind: "prism", corners, height: 2 }]) {
    const id = graph.addObstacle(shape);
    const hit = graph.raycast(yard, ahead);
    assertNear(hit.distance, 1.1);
    assertNear(hit.normal.z, 1, 0.03);
    assertNear(hit.position.z, 14.9);
    assertNear(graph.nearestWall(yard, 1.2).distance, 1.1);
    assert.ok(apart(graph.moveAlongGround(yard, ahead), ahead) > 0.85);
    assert.equal(graph.moveObstacle(id, { ...barrel, position: at(0, 0, 5) }), true);
    assertNear(graph.raycast(yard, ahead).distance, 2);
    assert.deepEqual([graph.removeObstacle(id), graph.moveObstacle(id, barrel)], [true, false]);
  }
  assertNear(apart(graph.groundUnder(at(0, 1, 16)), yard) + apart(graph.locate(at(0, 1, 16)), yard), 0);
  assert.equal(graph.locate(at(500, 0, 0)), undefined);
  const [a, b, c] = [7, 7, 8].map((seed) => graph.randomPointNear(yard, 2, seed));
  assert.ok(apart(a, b) === 0 && apart(a, c) > 0 && apart(a, yard) <= 2);

  graph.deferCutting(true);
  graph.addObstacle(barrel);
  assertNear(graph.raycast(yard, ahead).distance, 2);
  assert.deepEqual([graph.cutGround(0), graph.cutGround(Infinity)], [false, true]);
  assertNear(graph.raycast(yard, ahead).distance, 1.1);
});

test("the ground is drawn as triangles or as lines", async () => {
  const { graph } = await open();
  const box = { lo: at(-1, -0.5, 15), hi: at(1, 0.5, 17) };
  const [triangles, lines] = [graph.draw(box), graph.draw(box, { lines: true })];
  assert.ok(triangles.positions.length > 0 && triangles.positions.length % 9 === 0);
  assert.ok(triangles.positions.every((value, i) => Math.abs(value) < (i % 3 === 1 ? 1 : 30)));
  assert.ok(triangles.colours.some((value) => value > 0));
  assert.notDeepEqual(lines, triangles);
});

test("tiles and sectors stream from a copy of the pack", async () => {
  const bytes = Uint8Array.from(pack);
  const runtime = await loadRuntime();
  const graph = runtime.loadGraph(bytes.buffer, { streams: true });
  bytes.fill(0);
  runtime.loadGraph(pack);
  const [planner, tiles] = [graph.createPlanner(), graph.tiles()];
  assert.ok(tiles.length > 1 && tiles.every(({ lo, hi, loaded }) => lo.x < hi.x && !loaded));
  assert.equal(planner.findPath(yard, cell).status, "start-off-graph");
  assert.deepEqual([graph.setTileLoaded(0, true), graph.setTileLoaded(0, true)], [true, false]);
  assert.equal(graph.tiles()[0].loaded, true);
  assert.equal(graph.setSectorLoaded("level", true), tiles.length - 1);
  assert.equal(planner.reaches(yard, cell), true);
});

test("an agent waits at each door, and arrives", async () => {
  const crowd = (await open()).graph.createCrowd();
  crowd.add(at(10, 0, 17));
  const agent = crowd.add(yard, { speed: 4, waitsForActions: true });
  crowd.seek(agent, cell);
  const seen = [];
  for (let step = 0; step < 1000 && !crowd.state(agent).arrived; step++) {
    for (const event of crowd.step(0.05)) {
      seen.push(event.action?.object ?? event.kind);
      if (event.kind === "action") assert.ok(crowd.finishAction(event.agent));
    }
  }
  assert.deepEqual(seen, ["door_gate", "door_hall", "door_cell", "arrived"]);
  assertNear(apart(crowd.state(agent).position, cell), 0, 0.2);

  assert.ok(crowd.moveTo(agent, yard) && crowd.setSpeed(agent, 1) && crowd.setVelocity(agent, at(0, 0, -3)));
  for (let step = 0; step < 10; step++) crowd.step(0.05);
  assertNear(crowd.state(agent).velocity.z, -1);
  assert.deepEqual([crowd.takeOver(agent), crowd.stand(agent)], [false, true]);
  crowd.step(1);
  assert.equal(crowd.state(agent).activity, "standing");
  assert.deepEqual([crowd.remove(agent), crowd.state(agent), crowd.seek(agent, cell)], [true, undefined, false]);
});

test("mistakes are exceptions, after which it still works", async () => {
  const { runtime, graph, planner } = await open();
  assertFails(() => runtime.loadGraph(pack.subarray(0, 100)), "cannot-load");
  assert.throws(() => runtime.loadGraph(pack, { agent: "giant" }), /it has 'polygon' for 'default'/);
  assertFails(() => graph.setTileLoaded(-1, true), "bad-argument");
  assertFails(() => graph.addObstacle({ kind: "cone" }), "bad-argument");
  assertFails(() => graph.createCrowd().add(at(500, 0, 0)), "bad-argument");
  for (const actor of [{ radius: NaN }, { biases: { skip: 2 } }, { biases: { jump: 0 } }, { areaBiases: { a: -1 } }]) {
    assertFails(() => planner.findPath(yard, cell, { actor }), "bad-argument");
  }
  for (const mistake of [
    () => runtime.loadGraph("keep.navpack"),
    () => planner.findPath([0, 0, 16], cell),
    () => graph.removeObstacle(undefined),
    () => graph.nearestWall(yard),
    () => graph.setOpen("door_cell\0", false),
  ]) {
    assert.throws(mistake, TypeError);
  }
  assert.equal(planner.findPath(yard, cell).status, "found");
  await assert.rejects(Runtime.of(pack), WebAssembly.CompileError);
});

test("what is freed cannot be used, and may be freed in any order and again", async () => {
  const { graph, planner } = await open();
  const crowd = graph.createCrowd();
  graph.free();
  assertFails(() => graph.locate(yard), "freed");
  assertFails(() => graph.createPlanner(), "freed");
  assert.equal(planner.findPath(yard, cell).status, "found");
  for (const owner of [planner, crowd, graph, planner]) owner.free();
  assertFails(() => planner.findPath(yard, cell), "freed");
  assertFails(() => crowd.step(0.1), "freed");
});

test("answers outlast a growth of memory, and freeing leaks nothing", async () => {
  const { runtime, planner } = await open();
  const [path, first] = [planner.findPath(yard, cell), runtime.memorySize];
  const round = () => {
    const graphs = Array.from({ length: 8 }, (_, i) => runtime.loadGraph(pack, { streams: i % 2 === 0 }));
    assert.throws(() => runtime.loadGraph(pack, { method: "none" }));
    for (const graph of graphs) graph.free();
    return runtime.memorySize;
  };
  const grown = Math.max(round(), round());
  assert.ok(grown > first);
  assert.deepEqual(planner.findPath(yard, cell), path);
  assert.equal(Math.max(...Array.from({ length: 10 }, round)), grown);
});
