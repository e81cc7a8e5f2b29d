/** @template T */
export class MinHeap {
  /** @type {{key: number, value: T}[]} */
  #entries = [];

  /** @param {number} key @param {T} value */
  push(key, value) {
    const entries = this.#entries;
    let at = entries.length;
    while (at > 0 && entries[(at - 1) >> 1].key > key) {
      entries[at] = entries[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    entries[at] = { key, value };
  }

  /** Takes out the value with the least key. */
  pop() {
    const entries = this.#entries;
    const least = entries.at(0);
    const last = entries.pop();
    if (last && entries.length > 0) {
      let at = 0;
      for (let child = 1; child < entries.length; child = 2 * at + 1) {
        if (child + 1 < entries.length && entries[child + 1].key < entries[child].key) child++;
        if (entries[child].key >= last.key) break;
        entries[at] = entries[child];
        at = child;
      }
      entries[at] = last;
    }
    return least?.value;
  }
}
