const ON_FOOT = ["walk", "stairs", "slope", "door", "wade", "crouch"];
const LINKS = ["jump", "drop", "vault", "ladder", "rope", "swim", "fly", "teleport", "grenade"];

/** In the order of `EdgeType` in bake/model/graph.h. */
export const EDGE_TYPES = Object.freeze([...ON_FOOT, ...LINKS]);

/** @param {string} type */
export const isOnFoot = (type) => ON_FOOT.includes(type);

/**
 * A grenade's edge is a throw, which the agent does not follow.
 * @param {string} type
 */
export const carriesAgent = (type) => type !== "grenade";

/**
 * Whether there may be too many to show at once. A selected node shows its own even while the type is hidden.
 * @param {string} type
 */
export const isProfuse = (type) => type === "grenade" || type === "fly";
