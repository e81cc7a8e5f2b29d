/** @import {Graph, Planner} from "navbake" */
/** @import {Filter} from "./model/filter.js" */
/** @import {Network} from "./model/network.js" */
/** @import {Point} from "./model/page_data.js" */
/** @import {Units} from "./model/units.js" */
import { Runtime } from "navbake";
import { decodeBytes } from "./model/base64.js";
import { byId } from "./ui/dom.js";

async function startRuntime() {
  const packed = new Blob([decodeBytes(byId("navbake-module", HTMLScriptElement).text)]);
  return Runtime.of(await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** Asks the runtime that a game uses for paths, in the working frame. */
export class PathFinder {
  isLoading = true;
  #pack;
  #units;
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {Runtime | undefined} */
  #runtime;
  /** @type {unknown} */
  #failure;
  /** @type {{key: string, graph: Graph, planner: Planner, searchesHidden: boolean} | undefined} */
  #opened;

  /** @param {string} pack As base64. @param {Units} units */
  constructor(pack, units) {
    this.#pack = pack;
    this.#units = units;
  }

  /** Nothing is decoded or compiled before this, so that a page opens no slower. `find` throws its failure. */
  load() {
    return (this.#loading ??= startRuntime()
      .then((runtime) => void (this.#runtime = runtime))
      .catch((error) => void (this.#failure = error))
      .finally(() => (this.isLoading = false)));
  }

  /** @param {Network} network @param {Point} from @param {Point} to @param {Filter} filter */
  find(network, from, to, { radius, hiddenTypes, hiddenSectors }) {
    const units = this.#units;
    const { planner, searchesHidden } = this.#open(network, hiddenSectors);
    const [start, goal] = [from, to].map((end) => units.toFile(end)).map(([x, y, z]) => ({ x, y, z }));
    const biases = Object.fromEntries([...hiddenTypes].map((type) => [type, Infinity]));
    const path = planner.findPath(start, goal, { actor: { radius, biases } });
    return {
      ...path,
      points: path.points.map(({ x, y, z }) => units.fromFile([x, y, z])),
      length: units.metres(path.length),
      cost: units.metres(path.cost),
      searchesHidden,
    };
  }

  /** @param {Network} network @param {ReadonlySet<string>} hiddenSectors */
  #open({ method, agent, graphs }, hiddenSectors) {
    if (!this.#runtime) throw this.#failure;
    const hidden = graphs.filter(({ sector, nodes }) => hiddenSectors.has(sector) && nodes.length > 0);
    const key = JSON.stringify([method, agent, hidden.map(({ sector }) => sector)]);
    if (this.#opened?.key === key) return this.#opened;

    this.#opened?.planner.free();
    this.#opened?.graph.free();
    this.#opened = undefined;
    const graph = this.#runtime.loadGraph(decodeBytes(this.#pack), { method, agent });
    // The runtime can drop a sector only from a pack with tiles.
    const searchesHidden = hidden.map(({ sector }) => graph.setSectorLoaded(sector, false)).includes(0);
    return (this.#opened = { key, graph, planner: graph.createPlanner(), searchesHidden });
  }
}
