/** @import {Shape} from "./level.js" */
/** @import {Node} from "./network.js" */

/** @typedef {{node: Node} | {shape: Shape}} Match */

/** As a user types it, or as a card or a message gives it: `12`, `#12` or `node 12`. */
const NODE_ID = /^(?:node\s*|#)?(\d+)$/;

/**
 * The nodes with an id, one for each sector that has it, and then the nodes and objects whose name holds the text, in
 * any case. A whole name comes before a part.
 * @param {string} text @param {Node[]} nodes @param {Shape[]} shapes @returns {Match[]}
 */
export function search(text, nodes, shapes) {
  const wanted = text.trim().toLowerCase();
  if (wanted === "") return [];
  const id = Number(NODE_ID.exec(wanted)?.[1]);
  /** @param {(name: string) => boolean} fits @returns {Match[]} */
  const named = (fits) => [
    ...nodes
      .filter((node) => node.id !== id && fits(node.source.data?.name?.toLowerCase() ?? ""))
      .map((node) => ({ node })),
    ...shapes.filter((shape) => fits(shape.name.toLowerCase())).map((shape) => ({ shape })),
  ];
  return [
    ...nodes.filter((node) => node.id === id).map((node) => ({ node })),
    ...named((name) => name === wanted),
    ...named((name) => name !== wanted && name.includes(wanted)),
  ];
}
