// @ts-check
// The boards of a game being played. The row being typed, and each board's newest row, are always in view.

import { el } from "./dom.js";
import { capitals } from "./format.js";
import { looks } from "./settings.js";
import { countsBeside, isWin, tileRow } from "./tiles.js";

const USUAL_ROWS = 6;
const MOST_EMPTY_ROWS = 13;

/** @param {api.GameState} game */
export const turnOf = (game) => Math.max(...game.boards.map((board) => board.rows.length));

/**
 * Several boards do not fit a phone. So their word is typed above the keyboard, and a solved board shrinks to its answer.
 * @param {api.GameState} game
 * @param {string} typed
 * @param {{isFresh: boolean, isRefused: boolean}} last how the last Enter went
 */
export function drawBoards(game, typed, { isFresh, isRefused }) {
  const { length } = game.settings;
  const [turn, style] = [turnOf(game), { "--length": length }];
  const typing = !game.over && el("div.line.current", { class: isRefused ? "refused" : "" }, tileRow(typed, "", length));
  const played = (row, index) =>
    el("div.line", { key: index, class: isFresh && index === turn - 1 ? "fresh" : "" }, tileRow(row.guess, row.pattern), looks.counts && !isWin(row.pattern) && countsBeside(row));
  const empty = () => el("div.line", tileRow("", "", length));
  const frame = (kind, ...content) => el("div.boards", { tabindex: 0, role: "group", "aria-label": "The game", class: kind, style }, ...content);
  if (game.boards.length === 1) {
    const spare = Math.min(game.max_guesses ?? USUAL_ROWS, MOST_EMPTY_ROWS) - turn - (typing ? 1 : 0);
    return frame("", el("div.board", game.boards[0].rows.map(played), typing, Array.from({ length: spare }, empty)));
  }
  const isShown = (board) => !board.won || game.over;
  const solved = game.boards.map((board, index) => !isShown(board) && el("li", `${index + 1}: ${capitals(board.rows[board.rows.length - 1].guess)}`));
  // A reversed column starts scrolled to its end.
  const draw = (board, index) =>
    isShown(board) &&
    el(
      "div.pane",
      { key: index, role: "group", "aria-label": `Board ${index + 1}` },
      el("small.faint", { "aria-hidden": true }, `Board ${index + 1} of ${game.boards.length}`),
      el("div.newest", { tabindex: 0, role: "group", "aria-label": `Rows of board ${index + 1}` }, el("div.board", turn ? board.rows.map(played) : empty())),
    );
  const [open, isLong] = [game.boards.filter(isShown).length, length > USUAL_ROWS];
  const kind = `several ${isLong ? "long" : ""} ${open > 2 ? "many" : ""} ${open > (isLong ? 2 : 4) ? "more" : ""}`;
  return [
    solved.some(Boolean) && el("ul.words.solved-boards", { tabindex: 0, "aria-label": "Solved boards" }, solved),
    frame(kind, game.boards.map(draw)),
    el("div.typing", typing && el("div.board", { style }, typing)),
  ];
}
