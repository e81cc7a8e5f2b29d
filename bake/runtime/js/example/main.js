// Draws the ground of the demo level and a path over it, and walks an agent along that path.

import { loadRuntime } from "navbake";
import * as THREE from "three";

const [yard, cell] = [new THREE.Vector3(0, 0, 16), new THREE.Vector3(-6.5, 0, -5.6)];

const runtime = await loadRuntime();
const graph = runtime.loadGraph(await (await fetch("keep.navpack")).arrayBuffer());
const path = graph.createPlanner().findPath(yard, cell);
const crowd = graph.createCrowd();
const agent = crowd.add(yard, { speed: 4 });
crowd.seek(agent, cell);

// The box leaves out the roofs.
const { positions, colours } = graph.draw({ lo: { x: -30, y: -2, z: -30 }, hi: { x: 30, y: 1, z: 30 } });
const ground = new THREE.Mesh(
  new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.BufferAttribute(colours, 3, true)),
  new THREE.MeshBasicMaterial({ color: 0x888888, vertexColors: true }),
);
const line = new THREE.Line(
  new THREE.BufferGeometry().setFromPoints(path.points.map(({ x, y, z }) => new THREE.Vector3(x, y + 0.05, z))),
  new THREE.LineBasicMaterial({ color: 0xffff00 }),
);
const body = new THREE.Mesh(
  new THREE.CapsuleGeometry(0.4, 1).translate(0, 0.9, 0),
  new THREE.MeshBasicMaterial({ color: 0xff0000 }),
);
const scene = new THREE.Scene().add(ground, line, body);

const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight);
camera.position.set(8, 34, 30);
camera.lookAt(0, 0, 3);
const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  for (const event of crowd.step(Math.min(timer.update().getDelta(), 0.25))) {
    if (event.kind === "action") status.textContent = `Passing ${event.action.object}`;
    if (event.kind === "arrived") {
      status.textContent = `Arrived by a path of ${path.length.toFixed(2)} m with ${path.points.length} points`;
    }
  }
  body.position.copy(crowd.state(agent)?.position ?? yard);
  renderer.render(scene, camera);
});
