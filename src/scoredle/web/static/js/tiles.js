// Rows of tiles, and the lists of words and guesses that go with them.

import { button, el, table } from "./dom.js";
import { capitals, count, lettersOf, percent, wordsLeft } from "./format.js";

export const COLOUR_NAMES = { G: "correct", Y: "misplaced", N: "absent" };
const MOST_WORDS = 60;

export const spokenRow = (word, pattern) =>
  [...pattern].map((colour, place) => `${capitals(lettersOf(word)[place] ?? "")} ${COLOUR_NAMES[colour]}`).join(", ");

/** A row of `length` tiles: scored if there is a pattern, else as far as it is typed. */
export function tileRow(word, pattern, length = pattern.length) {
  const letters = lettersOf(capitals(word));
  const tiles = Array.from({ length }, (_, place) =>
    el(
      "span.tile",
      { "data-colour": pattern[place], class: !pattern && letters[place] ? "typed" : "", style: { "--place": place } },
      letters[place],
    ),
  );
  const label = pattern ? `${word}: ${spokenRow(word, pattern)}` : word && `Typed: ${letters.join(" ")}`;
  return el("span.tiles", label ? { role: "img", "aria-label": label } : { "aria-hidden": true }, tiles);
}

export const smallBoard = (clues) => el("div.small-board", { style: { "--length": clues[0][1].length } }, clues.map(([word, pattern]) => tileRow(word, pattern)));

export const isWin = (pattern) => !/[^G]/.test(pattern);

export const countsBeside = (row) =>
  el("span.counts", { role: "img", "aria-label": wordsLeft(row) }, el("b", count(row.valid)), el("span", count(row.likely)), el("span.unit", "likely"));

/** `chances` maps words to their probabilities; `total` is how many words there are in all. */
export function wordList(chances, total = Object.keys(chances).length, draw = (word) => word) {
  const shown = Object.entries(chances).slice(0, MOST_WORDS);
  return el(
    "ul.words",
    shown.map(([word, chance]) => el("li", draw(word), chance && el("small", ` ${percent(chance)}`))),
    total > shown.length && el("li", `and ${count(total - shown.length)} more`),
  );
}

/** Each suggested word is a button that hands it to `choose`. */
export function suggestionTable(suggestions, chanceOf, choose) {
  const isOneBoard = suggestions[0].win_chance !== null;
  const rows = suggestions.map((one) => [
    [button(capitals(one.guess), () => choose(one.guess)), one.is_familiar === false && el("small.faint.uncommon", "uncommon")],
    `${one.proven ? "" : "~"}${one.expected.toFixed(3)}`,
    isOneBoard ? percent(one.win_chance) : one.bits.toFixed(1),
    one.is_likely ? chanceOf(one) : "no",
  ]);
  return [
    table(["Guess", "Guesses to go", ...(isOneBoard ? ["Wins", "The answer?"] : ["Bits", "An answer?"])], rows),
    suggestions.some((one) => !one.proven) && el("p.faint", "~ marks estimates."),
  ];
}
