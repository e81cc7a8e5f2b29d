/** @import {EdgeData, GraphData, NodeData, Profile} from "./page_data.js" */

/**
 * @typedef {object} Node
 * @property {number} index In the network.
 * @property {number} id In its sector.
 * @property {string} sector
 * @property {NodeData} source
 * @property {Edge[]} edges Those that leave it.
 */

/**
 * @typedef {object} Edge
 * @property {Node} from
 * @property {Node | undefined} to Missing if its sector is not in the page.
 * @property {EdgeData} source
 */

/**
 * The graphs of one method and agent, joined across their sectors.
 * @typedef {object} Network
 * @property {string} method
 * @property {string} agent
 * @property {Profile} profile
 * @property {GraphData[]} graphs
 * @property {Node[]} nodes
 * @property {Edge[]} edges
 */

const NO_PROFILE = Object.freeze({ radius: 0, height: 0, step: 0, slope: 0 });

/** @param {GraphData[]} allGraphs @param {string} method @param {string} agent @returns {Network} */
export function joinNetwork(allGraphs, method, agent) {
  const graphs = allGraphs.filter((graph) => graph.method === method && graph.agent === agent);
  /** @type {Node[]} */
  const nodes = [];
  const nodesOfGraph = graphs.map(({ sector, nodes: sources }) => {
    const first = nodes.length;
    sources.forEach((source, id) => nodes.push({ index: first + id, id, sector, source, edges: [] }));
    return nodes.slice(first);
  });
  const nodesOfSector = new Map(graphs.map((graph, i) => [graph.sector, nodesOfGraph[i]]));

  const edges = graphs.flatMap((graph, i) =>
    graph.edges.map((source) => {
      const targets = source.sector === undefined ? nodesOfGraph[i] : nodesOfSector.get(source.sector);
      const edge = { from: nodesOfGraph[i][source.from], to: targets?.[source.to], source };
      edge.from.edges.push(edge);
      return edge;
    }),
  );
  return { method, agent, profile: graphs[0]?.profile ?? NO_PROFILE, graphs, nodes, edges };
}

/**
 * The edge of the same type that leads back, if there is one.
 * @param {Edge} edge
 */
export function reverseOf(edge) {
  return edge.to?.edges.find((back) => back.to === edge.from && back.source.type === edge.source.type);
}

/**
 * The polygon or the domain, if it has either.
 * @param {Node} node
 */
export const areaOf = (node) => node.source.polygon ?? node.source.domain;
