/** @import {LoadOptions} from "./types.js" */
import { NavbakeError } from "./error.js";
import { Graph } from "./graph.js";
import { Native } from "./native.js";
import { ABI_VERSION, putLoadOptions } from "./structs.js";

const ERROR_SIZE = 512;
const NO_SUCH_FILE = 8;

/** The C library asks for these, though the runtime has no files and no environment. @param {() => Native} native */
const systemCalls = (native) => ({
  environ_get: () => 0,
  /** @param {number[]} counts */
  environ_sizes_get(...counts) {
    for (const count of counts) native().view.setUint32(count >>> 0, 0);
    return 0;
  },
  fd_close: () => NO_SUCH_FILE,
  fd_seek: () => NO_SUCH_FILE,
  fd_write: () => NO_SUCH_FILE,
  /** @param {number} status */
  proc_exit(status) {
    throw new Error(`exit status ${status}`);
  },
});

/** An instance of the WebAssembly module, with a memory of its own that its graphs share. */
export class Runtime {
  #native;

  /** @private @param {Native} native */
  constructor(native) {
    this.#native = native;
  }

  /** From the bytes of navbake.wasm. @param {ArrayBuffer | Uint8Array} bytes @returns {Promise<Runtime>} */
  static async of(bytes) {
    const imports = { wasi_snapshot_preview1: systemCalls(() => native) };
    const { instance } = await WebAssembly.instantiate(/** @type {BufferSource} */ (bytes), imports);
    /** @type {Native} */
    const native = new Native(instance.exports);
    native.invoke("_initialize");
    const version = native.invoke("navbake_abi_version");
    if (version !== ABI_VERSION) {
      throw new NavbakeError(
        "cannot-load",
        `navbake.wasm has interface ${version}, and this code needs ${ABI_VERSION}`,
      );
    }
    return new Runtime(native);
  }

  /** The size of the module's memory in bytes. Freeing makes room in it, but it never shrinks. */
  get memorySize() {
    return this.#native.view.byteLength;
  }

  /**
   * From a pack, whose bytes are copied.
   * @param {ArrayBuffer | Uint8Array} pack @param {LoadOptions} [options]
   */
  loadGraph(pack, options = {}) {
    if (typeof pack?.byteLength !== "number") throw new TypeError("a pack must be an ArrayBuffer or a Uint8Array");
    const native = this.#native;
    const bytes = ArrayBuffer.isView(pack)
      ? new Uint8Array(pack.buffer, pack.byteOffset, pack.byteLength)
      : new Uint8Array(pack);
    const copy = native.allocate(bytes.length);
    let isKept = false;
    try {
      native.bytes(copy.pointer, bytes.length).set(bytes);
      return native.withScratch((scratch) => {
        const [choice, error] = [putLoadOptions(scratch, options), scratch.allocate(ERROR_SIZE)];
        const pointer = native.invoke("navbake_load", copy, bytes.length, choice, error, ERROR_SIZE);
        if (pointer === 0) throw new NavbakeError("cannot-load", native.text(error));
        isKept = Boolean(options.streams);
        return new Graph(native, native.own("graph", pointer, "navbake_graph_free", copy));
      });
    } finally {
      if (!isKept) copy.free();
    }
  }
}
