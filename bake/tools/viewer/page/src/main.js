/** @import {PageData} from "./model/page_data.js" */
import { openWebGl } from "./render/stage.js";
import { byId } from "./ui/dom.js";
import { Viewer } from "./viewer.js";

const NO_WEBGL =
  "This page needs WebGL 2, which this browser does not offer. Turn on hardware acceleration, try another browser, " +
  "or draw a plan with 'bake view -o plan.svg'.";

/** @param {string} message */
function fail(message) {
  Object.assign(byId("failure", HTMLElement), { textContent: message, hidden: false });
  byId("viewer", HTMLElement).hidden = true;
}

function start() {
  /** @type {PageData} */
  const data = JSON.parse(byId("navbake-data", HTMLScriptElement).text);
  document.title = `${data.title} - navbake`;
  byId("title", HTMLElement).textContent = data.title;

  const canvas = byId("scene", HTMLCanvasElement);
  const gl = openWebGl(canvas);
  if (!gl) return fail(NO_WEBGL);
  const viewer = new Viewer(data, canvas, gl);
  // For scripts that drive the page, and need to know where to click, or need ends more exact than a pixel.
  Object.defineProperties(window, {
    navbakeWindowPositionOf: { value: viewer.stage.windowPositionOf.bind(viewer.stage) },
    navbakeShowPath: { value: viewer.showPath.bind(viewer) },
  });
}

try {
  start();
} catch (error) {
  fail(`The graph cannot be shown: ${error instanceof Error ? error.message : error}`);
  throw error;
}
