export class NavbakeError extends Error {
  /**
   * @param {"bad-argument" | "damaged" | "out-of-memory" | "cannot-load" | "freed" | "stopped"} code
   * @param {string} message @param {{cause?: unknown}} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.name = "NavbakeError";
    this.code = code;
  }
}
