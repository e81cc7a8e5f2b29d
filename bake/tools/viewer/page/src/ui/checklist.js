import { element, swatch } from "./dom.js";

/** @typedef {{label: string, colour?: number}} Entry */

/**
 * Fills a list with a checkbox for each entry. Alt-click shows one alone, or all if it was alone.
 * @param {HTMLElement} list @param {Entry[]} entries
 * @param {Set<string>} hidden The labels that are not checked, kept up to date.
 * @param {() => void} onChange
 * @returns {Map<string, HTMLElement>} The cell of each label's count.
 */
export function fillChecklist(list, entries, hidden, onChange) {
  const rows = entries.map(({ label, colour }) => {
    const box = element("input", { type: "checkbox", checked: !hidden.has(label), ariaLabel: label });
    const cell = element("span", { className: "count" });
    const name = element("span", { className: "name", title: label }, [label]);
    const row = element("label");
    row.append(box, colour === undefined ? "" : swatch(colour), name, cell);
    return { label, box, cell, row };
  });
  for (const clicked of rows) {
    clicked.box.onclick = (event) => {
      if (event.altKey) {
        const wasAlone = rows.every((row) => hidden.has(row.label) === (row !== clicked));
        for (const row of rows) row.box.checked = wasAlone || row === clicked;
      }
      for (const { label, box } of rows) {
        if (box.checked) hidden.delete(label);
        else hidden.add(label);
      }
      onChange();
    };
  }
  list.replaceChildren(...rows.map(({ row }) => row));
  return new Map(rows.map(({ label, cell }) => [label, cell]));
}
