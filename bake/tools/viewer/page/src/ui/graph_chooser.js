/** @import {GraphData} from "../model/page_data.js" */
import { byId, element } from "./dom.js";

/**
 * Offers the methods and the agents, and reports the first choice at once.
 * @param {GraphData[]} graphs @param {(method: string, agent: string) => void} onChoose
 */
export function bindGraphChooser(graphs, onChoose) {
  const selects = { method: byId("method", HTMLSelectElement), agent: byId("agent", HTMLSelectElement) };

  /** @param {GraphData | undefined} graph */
  const choose = (graph) => {
    const { method, agent } = graph ?? { method: "", agent: "" };
    selects.method.value = method;
    selects.agent.value = agent;
    onChoose(method, agent);
  };
  for (const key of /** @type {const} */ (["method", "agent"])) {
    const names = [...new Set(graphs.map((graph) => graph[key]))];
    selects[key].replaceChildren(...names.map((name) => element("option", { value: name }, [name])));
    selects[key].onchange = () => {
      // Not every method need be baked for every agent, so the other choice may have to give way.
      const candidates = graphs.filter((graph) => graph[key] === selects[key].value);
      const exact = candidates.find(
        ({ method, agent }) => method === selects.method.value && agent === selects.agent.value,
      );
      choose(exact ?? candidates[0]);
    };
  }
  choose(graphs.at(0));
}
