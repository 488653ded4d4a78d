// The boards of a game being played. The row being typed is always in view.

import { el, fill } from "./dom.js";
import { looks } from "./settings.js";
import { countsBeside, isWin, tileRow } from "./tiles.js";

const USUAL_ROWS = 6;
const MOST_EMPTY_ROWS = 13;

/** Several boards do not fit a phone, so their word is typed in `entry`, above the keyboard. */
export function drawBoards(place, entry, game, typed, { fresh = false, refused = false, scrolled = place.scrollTop } = {}) {
  const { length } = game.settings;
  const isOne = game.boards.length === 1;
  const turn = Math.max(...game.boards.map((board) => board.rows.length));
  const style = { "--length": length };
  const typing = el("div.line.current", { class: refused ? "refused" : "" }, tileRow(typed, "", length));
  const played = (row, index) =>
    el("div.line", { class: fresh && index === turn - 1 ? "fresh" : "" }, tileRow(row.guess, row.pattern), looks.counts && !isWin(row.pattern) && countsBeside(row));
  const draw = ({ rows }, number) => {
    const lines = [...rows.map(played), ...(isOne && !game.over ? [typing] : [])];
    const height = isOne ? Math.min(game.max_guesses ?? USUAL_ROWS, MOST_EMPTY_ROWS) : 1;
    const empty = Array.from({ length: height - lines.length }, () => el("div.line", tileRow("", "", length)));
    const name = !isOne && el("small.faint", { "aria-hidden": true }, `Board ${number + 1}`);
    return el("div.board", { role: "group", "aria-label": `Board ${number + 1}`, style }, name, lines, empty);
  };
  fill(place, game.boards.map(draw));
  fill(entry, !isOne && !game.over && el("div.board", { style }, typing));
  place.scrollTop = scrolled;
  if (isOne) place.querySelectorAll(".line")[game.over ? turn - 1 : turn].scrollIntoView({ block: "nearest" });
}
