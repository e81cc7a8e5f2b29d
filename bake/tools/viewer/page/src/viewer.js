/** @import {Context} from "./layers/layer.js" */
/** @import {Box} from "./model/extent.js" */
/** @import {PageData, Point} from "./model/page_data.js" */
/** @import {Batch} from "./render/batch.js" */
/** @import {Details} from "./ui/details_card.js" */
import { createHighlight } from "./layers/highlight.js";
import { LAYERS } from "./layers/index.js";
import { LayerSet } from "./layers/layer_set.js";
import { boxAround, subjectOf, withoutAirNodes } from "./model/extent.js";
import { findIslands } from "./model/islands.js";
import { shapesOf } from "./model/level.js";
import { joinNetwork } from "./model/network.js";
import { distance, mix } from "./model/points.js";
import { Replay } from "./model/replay.js";
import { Units } from "./model/units.js";
import { PathFinder } from "./path_finder.js";
import { Stage } from "./render/stage.js";
import { ViewUniforms } from "./render/view_uniforms.js";
import { Selection } from "./selection.js";
import { hideCrowdingTypes, initialSettings } from "./settings.js";
import { describeAgent } from "./ui/describe_agent.js";
import { showDetails, showDetailsAt } from "./ui/details_card.js";
import { byId } from "./ui/dom.js";
import { bindGraphChooser } from "./ui/graph_chooser.js";
import { Player } from "./ui/player.js";
import { bindPointer } from "./ui/pointer.js";
import { fillRoster } from "./ui/roster.js";
import { SearchBox } from "./ui/search_box.js";
import { Sidebar } from "./ui/sidebar.js";
import { bindCutSlider } from "./ui/sliders.js";

/** So that the bumps of a flat level do not take the whole ramp of colours. */
const LEAST_HEIGHT_RANGE = 2;

/** From the camera to a small thing that it visits, in metres. */
const VISITING_DISTANCE = 25;

/** Joins the data, the controls and the stage. */
export class Viewer {
  #settings = initialSettings(LAYERS);
  #layers = new LayerSet(LAYERS);
  /** @type {{context: Context, sidebar: Sidebar} | undefined} */
  #chosen;
  /** @type {{details?: Details, batches: Batch[]}} */
  #highlight = { batches: [] };
  #search = new SearchBox(({ describe, box }) => this.#visit(describe(), box));
  #common;
  #finder;
  #selection;

  /** @param {PageData} data @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl */
  constructor(data, canvas, gl) {
    const shapes = shapesOf(data.level);
    const units = new Units(data.frame);
    const view = new ViewUniforms([...new Set(data.graphs.map((graph) => graph.sector))]);
    const replay = new Replay(data.replay);
    this.#common = { data, shapes, replay, units, view };
    this.#finder = new PathFinder(data.pack, units);
    this.#selection = new Selection(this.#finder);

    const subject = boxAround(subjectOf(data.graphs, shapes));
    const world = boxAround([subject.low, subject.high, ...shapes.map((shape) => shape.corners)]);
    const [low, high] = [subject.low[2], subject.high[2]];
    const headroom = data.graphs.reduce((most, graph) => Math.max(most, graph.profile.height), 0);
    const ground = boxAround(subjectOf(data.graphs.map(withoutAirNodes), shapes));
    view.values.heightRange.value.set(ground.low[2], Math.max(ground.high[2], ground.low[2] + LEAST_HEIGHT_RANGE));
    // The stage measures the canvas, from which the player takes room.
    byId("player", HTMLElement).hidden = replay.agents.length === 0;
    this.stage = new Stage(canvas, gl, view, world);

    bindCutSlider({ low, high: high + headroom, levelTop: world.high[2] }, units, this.#settings, () => this.#update());
    bindGraphChooser(data.graphs, (method, agent) => this.#choose(method, agent));
    this.#bindTools(canvas);
    if (replay.agents.length > 0) this.#bindReplay(replay);
    this.#frame("oblique");
  }

  /** As two clicks would. @param {Point} from @param {Point} to */
  async showPath(from, to) {
    byId("path-tool", HTMLInputElement).click();
    await this.#finder.load();
    this.#selection.setEnds(from, to);
    this.#update();
  }

  /** @param {HTMLCanvasElement} canvas */
  #bindTools(canvas) {
    byId("tools", HTMLElement).hidden = !this.stage.canPick;
    byId("no-picking", HTMLElement).hidden = this.stage.canPick;
    bindPointer(canvas, {
      onClick: (x, y) => {
        this.#selection.click(this.stage.hitsAround(x, y), this.#layers);
        this.#update();
      },
      onDoubleClick: (x, y) => {
        this.#selection.undoClick();
        this.#update();
        const hit = this.stage.hitsAround(x, y).at(0);
        if (hit) this.stage.rig.centreOn(hit.point);
      },
    });
    const clear = () => {
      this.#selection.clear();
      this.#update();
    };
    byId("clear", HTMLElement).onclick = clear;
    document.addEventListener("keydown", ({ key }) => key === "Escape" && clear());
    byId("tools", HTMLElement).onchange = () => {
      this.#selection.findingPath = byId("path-tool", HTMLInputElement).checked;
      if (this.#selection.findingPath) this.#finder.load().then(() => this.#update());
      this.#update();
    };
    byId("oblique-view", HTMLElement).onclick = () => this.#frame("oblique");
    byId("top-view", HTMLElement).onclick = () => this.#frame("top");
  }

  /** @param {Replay} replay */
  #bindReplay(replay) {
    const player = new Player(replay.duration, (time) => {
      this.#layers.seek(time);
      showDetailsAt(this.#highlight.details, time);
      this.stage.redraw();
    });
    fillRoster(replay, (index) => {
      const agent = replay.agents[index];
      player.pauseAt(agent.seconds);
      this.#visit(describeAgent(this.#common, index), boxAround([replay.positionOf(agent, agent.seconds)]));
    });
  }

  /** Inspects a thing, and brings the camera to it. @param {Details} details @param {Box} box */
  #visit(details, { low, high }) {
    // From twice its diagonal, all of a large thing is in view.
    this.stage.rig.lookAt(mix(low, high, 0.5), Math.max(VISITING_DISTANCE, 2 * distance(low, high)));
    byId("inspect-tool", HTMLInputElement).click();
    this.#selection.inspected = details;
    this.#update();
  }

  /** @param {"oblique" | "top"} bearing */
  #frame(bearing) {
    const graphs = this.#chosen?.context.network.graphs ?? [];
    const shown = graphs.filter((graph) => !this.#settings.hiddenSectors.has(graph.sector));
    this.stage.rig.frame(subjectOf(shown, this.#common.shapes), bearing);
  }

  /** @param {string} method @param {string} agent */
  #choose(method, agent) {
    const network = joinNetwork(this.#common.data.graphs, method, agent);
    const context = { ...this.#common, network, islands: findIslands(network) };
    hideCrowdingTypes(this.#settings, network, this.#chosen?.context.network);
    this.#layers.build(context);
    this.#selection.inspected = undefined;
    const sidebar = new Sidebar(context, this.#layers.offered(), this.#settings, () => this.#update());
    this.#chosen = { context, sidebar };
    this.#search.searchIn(context);
    this.#update();
  }

  #update() {
    if (!this.#chosen) return;
    this.#common.view.apply(this.#settings);
    this.#chosen.sidebar.updateCounts();
    const details = this.#selection.details(this.#chosen.context, this.#settings);
    if (details !== this.#highlight.details) this.#present(details);
    this.stage.show([...this.#layers.batchesWithout(this.#settings.hiddenLayers), ...this.#highlight.batches]);
  }

  /** @param {Details | undefined} details */
  #present(details) {
    this.#common.view.select(details);
    this.stage.retire(this.#highlight.batches);
    this.#highlight = { details, batches: details ? createHighlight(this.#common.view, details) : [] };
    showDetails(details, (related) => {
      this.#selection.inspected = related;
      this.#update();
    });
    showDetailsAt(details, this.#layers.time);
  }
}
