// Calls into the WebAssembly module, and the lifetimes of what it allocates.

import { NavbakeError } from "./error.js";

/** @type {ReadonlyArray<[NavbakeError["code"], string]>} In the order of `navbake_error`, from -1 down. */
const ERRORS = [
  ["bad-argument", "a value is out of range, a name is unknown, or a place is off the graph"],
  ["damaged", "a tile could not be read"],
  ["out-of-memory", "memory ran out"],
];

/** Owns a pointer. A call looks it up at the last moment, so a freed one never reaches the module. */
export class Handle {
  #pointer;
  #noun;
  #release;

  /** @param {string} noun @param {number} pointer @param {() => void} release */
  constructor(noun, pointer, release) {
    this.#noun = noun;
    this.#pointer = pointer;
    this.#release = release;
  }

  get pointer() {
    if (this.#pointer === 0) throw new NavbakeError("freed", `the ${this.#noun} has been freed`);
    return this.#pointer;
  }

  free() {
    if (this.#pointer === 0) return;
    this.#pointer = 0;
    this.#release();
  }
}

/** The memory of one call's arguments and results. */
export class Scratch {
  /** @type {Handle[]} */
  #held = [];

  /** @param {Native} native */
  constructor(native) {
    this.native = native;
  }

  /** @param {Handle} handle */
  hold(handle) {
    this.#held.push(handle);
    return handle.pointer;
  }

  /** Zeroed. @param {number} size */
  allocate(size) {
    const pointer = this.hold(this.native.allocate(size));
    this.native.bytes(pointer, size).fill(0);
    return pointer;
  }

  /** @param {string | undefined} text */
  text(text) {
    if (text === undefined) return 0;
    if (typeof text !== "string" || text.includes("\0")) throw new TypeError("a name must be a string with no NUL");
    const bytes = new TextEncoder().encode(text);
    const pointer = this.allocate(bytes.length + 1);
    this.native.bytes(pointer, bytes.length).set(bytes);
    return pointer;
  }

  free() {
    for (const handle of this.#held) handle.free();
  }
}

export class Native {
  #functions;
  #memory;
  #view;
  /** @type {NavbakeError | undefined} */
  #stopped;

  /** @param {Record<string, unknown>} exports */
  constructor(exports) {
    this.#functions = /** @type {Record<string, (...values: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#view = new DataView(this.#memory.buffer);
  }

  /** Any call may grow the memory, which empties every earlier view of it. So keep neither this nor `bytes`. */
  get view() {
    if (this.#view.buffer !== this.#memory.buffer) this.#view = new DataView(this.#memory.buffer);
    return this.#view;
  }

  /** @param {number} pointer @param {number} [size] @returns {Uint8Array} */
  bytes(pointer, size) {
    return new Uint8Array(this.#memory.buffer, pointer, size);
  }

  /** @param {number} pointer */
  text(pointer) {
    return new TextDecoder().decode(this.bytes(pointer, this.bytes(pointer).indexOf(0)));
  }

  /** @param {string} name @param {(number | Handle)[]} values */
  invoke(name, ...values) {
    if (this.#stopped) throw this.#stopped;
    const numbers = values.map((value) => (value instanceof Handle ? value.pointer : value));
    // WebAssembly would take anything else for 0 or NaN.
    if (numbers.some((value) => typeof value !== "number")) throw new TypeError(`${name}: a number is needed`);
    try {
      return this.#functions[name](...numbers);
    } catch (cause) {
      // A trap leaves the module's heap and stack half changed.
      this.#stopped = new NavbakeError("stopped", "the runtime has stopped, perhaps for want of memory", { cause });
      throw this.#stopped;
    }
  }

  /** For a function that may give a `navbake_error`. @param {string} name @param {(number | Handle)[]} values */
  call(name, ...values) {
    const result = this.invoke(name, ...values);
    if (result >= 0) return result;
    const [code, message] = ERRORS[-1 - result];
    throw new NavbakeError(code, `${name}: ${message}`);
  }

  /** @param {string} name @param {(number | Handle)[]} values */
  ask(name, ...values) {
    return this.call(name, ...values) > 0;
  }

  /** @param {string} noun @param {number} pointer @param {string} destructor @param {Handle} [dependency] */
  own(noun, pointer, destructor, dependency) {
    if (pointer === 0) throw new NavbakeError("out-of-memory", `there is no memory for the ${noun}`);
    // Beyond 2 GB a pointer comes back negative.
    return new Handle(noun, pointer >>> 0, () => {
      if (!this.#stopped) this.invoke(destructor, pointer);
      dependency?.free();
    });
  }

  /** @param {number} size */
  allocate(size) {
    return this.own("data", size < 2 ** 32 ? this.invoke("malloc", Math.max(size, 1)) : 0, "free");
  }

  /** @template T @param {(scratch: Scratch) => T} work */
  withScratch(work) {
    const scratch = new Scratch(this);
    try {
      return work(scratch);
    } finally {
      scratch.free();
    }
  }
}
