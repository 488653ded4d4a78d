// Rows whose tiles are coloured by tapping. Nothing in a row ever changes its size or place.

import { button, el, fill, form, wordInput } from "./dom.js";
import { capitals, lettersOf, lower } from "./format.js";
import { COLOUR_NAMES, countsBeside, isWin } from "./tiles.js";

const NEXT_COLOUR = { N: "Y", Y: "G", G: "N", "?": "N" };

/** A row is {word, patterns}, with a pattern for each board. It is `fresh` until it has been coloured. */
export function newRow(word, rows, boards, length) {
  const letters = lettersOf(word);
  const isGreen = (board, place) => rows.some((row) => row.patterns[board][place] === "G" && lettersOf(row.word)[place] === letters[place]);
  const pattern = (_, board) => Array.from({ length }, (_, place) => (isGreen(board, place) ? "G" : "N")).join("");
  return { word, patterns: Array.from({ length: boards }, pattern), fresh: true };
}

/** A row's patterns, empty for the boards that an earlier row solved. */
export const openPatterns = (rows, row) =>
  rows[row].patterns.map((pattern, board) => (rows.slice(0, row).some(({ patterns }) => isWin(patterns[board])) ? "" : pattern));

export function recoloured(rows, row, board, place, colour) {
  const changed = structuredClone(rows);
  const pattern = changed[row].patterns[board];
  changed[row].patterns[board] = pattern.slice(0, place) + (colour ?? NEXT_COLOUR[pattern[place]]) + pattern.slice(place + 1);
  changed[row].fresh = false;
  return changed;
}

export class RowEditor {
  node = el("div.editor");
  rows = [];

  /** `change` gets the rows as the player wants them, and should `show` them. */
  constructor(change) {
    this.change = change;
  }

  /** `marked` has the numbers of rows at fault, and `boards` the counts for each board. */
  show(rows, { marked = [], boards = [] } = {}) {
    const shape = (all) => JSON.stringify(all.map(({ word, patterns }) => [word, patterns.length]));
    // A tile that is replaced between two taps would miss the second, so they are kept where they can be.
    if (shape(rows) !== shape(this.rows)) fill(this.node, rows.map((row, index) => this.build(row, index)));
    this.rows = rows;
    rows.forEach((row, index) => {
      const node = this.node.children[index];
      const letters = lettersOf(capitals(row.word));
      node.classList.toggle("marked", marked.includes(index + 1));
      node.querySelectorAll(".part").forEach((part, board) => {
        const counted = boards[board]?.rows[index];
        part.classList.toggle("solved", row.patterns.length > 1 && !openPatterns(rows, index)[board]);
        fill(part.lastChild, counted && !isWin(counted.pattern) && countsBeside(counted));
        part.querySelectorAll(".tile").forEach((tile, place) => {
          const colour = row.patterns[board][place];
          tile.dataset.colour = row.fresh && colour === "N" ? "?" : colour;
          tile.setAttribute("aria-label", `${letters[place] ?? `Tile ${place + 1}`}, ${COLOUR_NAMES[tile.dataset.colour] ?? "not coloured"}`);
        });
      });
    });
  }

  build({ word, patterns }, row) {
    const letters = lettersOf(capitals(word));
    const part = (pattern, board) =>
      el(
        "div.part",
        patterns.length > 1 && el("span.number", String(board + 1)),
        el("span.tiles", [...pattern].map((_, place) => button(letters[place], () => this.change(recoloured(this.rows, row, board, place)), { class: "tile" }))),
        el("span.beside"),
      );
    const style = { "--length": patterns[0].length };
    const node = el(
      "div.clue",
      { role: "group", "aria-label": `Row ${row + 1}`, style, class: patterns.length > 1 ? "several" : "" },
      el("div.parts", patterns.map(part)),
      button("✎", () => this.edit(node, row), { class: "icon", "aria-label": `Change row ${row + 1}` }),
    );
    return node;
  }

  edit(node, row) {
    const input = wordInput({ value: this.rows[row].word, "aria-label": `Word of row ${row + 1}` });
    const finish = (...replacement) => {
      cover.remove();
      this.change([...this.rows.slice(0, row), ...replacement, ...this.rows.slice(row + 1)]);
    };
    const keep = () => finish({ ...this.rows[row], word: lower(input.value.trim()) });
    const cover = form("cover", keep, input, el("button.primary", "OK"), button("Remove", () => finish()));
    node.append(cover);
    input.select();
  }
}
