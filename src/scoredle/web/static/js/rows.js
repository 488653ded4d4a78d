// @ts-check
// Rows whose tiles are coloured by tapping. Nothing in a row ever changes its size or place.

import { afterPause, button, el, form, reveal, wordInput } from "./dom.js";
import { capitals, lettersOf } from "./format.js";
import { spelled } from "./settings.js";
import { COLOUR_NAMES, countsBeside, isWin } from "./tiles.js";

const NEXT_COLOUR = { N: "Y", Y: "G", G: "N", "?": "N" };

/**
 * A row has a pattern for each board, and is `fresh` on those where it has not been coloured yet.
 * `copied` has, for each board, the places whose green is only that of an earlier row.
 * @typedef {{word: string, patterns: string[], fresh: boolean[], copied?: number[][]}} Row
 */

/** @returns {Row} */
export const colouredRow = (word, pattern) => ({ word, patterns: [pattern], fresh: [false] });

/**
 * Stored rows may have one `fresh` for all their boards, or none.
 * @returns {Row[]}
 */
export const storedRows = (rows) => rows.map(({ word, patterns, fresh, copied }) => ({ word, patterns, copied, fresh: patterns.map((_, board) => Boolean(fresh?.[board] ?? fresh)) }));

/**
 * A row that starts with the greens of the earlier `rows`.
 * @param {Row[]} rows
 * @returns {Row}
 */
export function newRow(word, rows, boards, length) {
  const places = [...Array(length).keys()];
  const copied = Array.from({ length: boards }, (_, board) => places.filter((place) => hasGreen(rows, word, board, place)));
  const patterns = copied.map((greens) => places.map((place) => (greens.includes(place) ? "G" : "N")).join(""));
  return { word, patterns, copied, fresh: patterns.map(() => true) };
}

/** @param {Row[]} rows */
const hasGreen = (rows, word, board, place) => rows.some((row) => row.patterns[board][place] === "G" && lettersOf(row.word)[place] === lettersOf(word)[place]);

/**
 * A row's patterns, empty for the boards that an earlier row solved.
 * @param {Row[]} rows
 */
export const openPatterns = (rows, row) =>
  rows[row].patterns.map((pattern, board) => (rows.slice(0, row).some(({ patterns }) => isWin(patterns[board])) ? "" : pattern));

/** @param {Row[]} rows */
export function withPattern(rows, row, board, pattern) {
  const changed = structuredClone(rows);
  changed[row].patterns[board] = pattern;
  changed[row].fresh[board] = false;
  // In a row that has not been touched, a copy goes with the green that it was made from.
  changed.forEach(({ patterns, fresh, copied }, index) => {
    if (!copied) return;
    copied[board] = copiesIn(changed, index, board).filter((place) => patterns[board][place] === "G");
    if (fresh[board]) patterns[board] = [...pattern].map((_, place) => (copied[board].includes(place) ? "G" : "N")).join("");
  });
  return changed;
}

/** @param {Row[]} rows */
export function recoloured(rows, row, board, place, /** @type {string | null} */ colour = null) {
  const pattern = rows[row].patterns[board];
  return withPattern(rows, row, board, pattern.slice(0, place) + (colour ?? NEXT_COLOUR[pattern[place]]) + pattern.slice(place + 1));
}

/** @param {Row[]} rows */
const copiesIn = (rows, row, board) => (rows[row].copied?.[board] ?? []).filter((place) => hasGreen(rows.slice(0, row), rows[row].word, board, place));

const selectAll = (input) => input && requestAnimationFrame(() => input.select());

/**
 * A word counts as soon as it is typed, so what is on the screen is always the game.
 * @param {object} view
 * @param {{words: string}} view.settings
 * @param {Row[]} view.rows
 * @param {number | null} view.editing the row whose word is being changed
 * @param {number[]} [view.marked] the rows at fault, counted from 1
 * @param {api.Fix[]} [view.suspects] tiles that may be wrong
 * @param {number[]} [view.folded] boards that are not shown
 * @param {api.Board[]} [view.boards] their counts stand beside the rows
 * @param {(rows: Row[], editing: number | null) => void} change
 */
export function rowEditor({ settings, rows, editing, marked = [], suspects = [], folded = [], boards = [] }, change) {
  const part = (row, board) => {
    const { word, patterns, fresh } = rows[row];
    const letters = lettersOf(capitals(word));
    const tile = (stored, place) => {
      const colour = fresh[board] && stored === "N" ? "?" : stored;
      const isSuspect = suspects.some((fix) => fix.row === row + 1 && fix.board === board + 1 && fix.tile === place + 1);
      const label = `${letters[place] ?? `Tile ${place + 1}`}, ${COLOUR_NAMES[colour] ?? "not coloured"}`;
      const isCopied = copiesIn(rows, row, board).includes(place);
      const attributes = { class: `tile ${isSuspect ? "suspect" : ""} ${isCopied ? "copied" : ""}`, title: isCopied ? "Copied from an earlier row" : null, "data-colour": colour, "aria-label": label };
      return button(letters[place], () => change(recoloured(rows, row, board, place), editing), attributes);
    };
    const counted = boards[board]?.rows[row];
    return el(
      "div.part",
      { class: patterns.length > 1 && (folded.includes(board) || !openPatterns(rows, row)[board]) ? "solved" : "" },
      patterns.length > 1 && el("span.number", String(board + 1)),
      el("span.tiles", [...patterns[board]].map(tile)),
      el("span.beside", counted && !isWin(counted.pattern) && countsBeside(counted)),
    );
  };
  const cover = (row) => {
    const retype = (text) => change(rows.map((one, index) => (index === row ? { ...one, word: spelled(text.trim(), settings) } : one)), row);
    const remove = () => change(rows.filter((_, index) => index !== row), null);
    const input = wordInput(rows[row].word, retype, { "aria-label": `Word of row ${row + 1}`, ref: selectAll });
    return form("cover", () => change(rows, null), input, afterPause("cover", "", button("Remove", remove), el("button.primary", "OK")));
  };
  const draw = ({ patterns, fresh }, row) =>
    el(
      "div.clue",
      {
        role: "group",
        "aria-label": `Row ${row + 1}`,
        style: { "--length": patterns[0].length },
        class: `${patterns.length > 1 ? "several" : ""} ${marked.includes(row + 1) ? "marked" : ""}`,
        ref: row === rows.length - 1 && fresh.every(Boolean) ? reveal : null,
      },
      el("div.parts", patterns.map((_, board) => part(row, board))),
      button("✎", () => change(rows, row), { class: "icon", "aria-label": `Change row ${row + 1}` }),
      editing === row && cover(row),
    );
  const hasCopies = rows.some(({ patterns }, row) => patterns.some((_, board) => copiesIn(rows, row, board).length));
  return el("div.editor", rows.map(draw), hasCopies && el("p.faint", "A striped green is copied from an earlier row. If your game has none there, correct that row."));
}
