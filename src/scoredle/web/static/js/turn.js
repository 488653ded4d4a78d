// @ts-check
// One row of a review. It opens to its reason, the words left, and a field to try another guess.

import { splitChart } from "./charts.js";
import { el, form, reveal, wordInput } from "./dom.js";
import { capitals, count, fixed, percent, plural, wordsLeft } from "./format.js";
import { meaning, withMeanings } from "./meanings.js";
import { isWin, suggestionTable, tileRow, wordList } from "./tiles.js";

const SHOWN_RISK = 0.01;

/**
 * @typedef {{isOpen: boolean, other: string, details?: api.Exploration, tried?: api.ExploredGuess}} CloserLook
 * @typedef {import("./review.js").ReviewScreen} ReviewScreen
 */

/** @param {api.Turn} turn */
export function countedRow(turn, /** @type {any} */ verdict = null, tag = "div") {
  const { guess, pattern, likely, valid, could_be: couldBe } = turn;
  const left = likely !== null && !isWin(pattern) && el("span.left", { role: "img", "aria-label": wordsLeft(turn) }, el("b", count(likely)), " likely", el("small", `of ${plural(valid ?? 0, "word")}`));
  return el(`${tag}.top`, { style: { "--length": pattern.length } }, tileRow(guess ?? "", pattern), left || el("span.left", couldBe && plural(couldBe.length, "possible guess", "possible guesses")), verdict);
}

/**
 * @param {ReviewScreen} screen
 * @param {api.ReviewState} reviewed
 * @param {number} row
 */
export function turnRow(screen, reviewed, row) {
  const { review, captions } = reviewed;
  const turn = review.turns[row];
  const named = { "aria-label": `Row ${row + 1}` };
  if (turn.could_be) return el("details.turn", named, countedRow(turn, null, "summary"), wordList(Object.fromEntries(turn.could_be.map((word) => [word, null]))));
  if (!("summary" in review) || !captions) return el("div.turn", { role: "group", ...named }, countedRow(turn));
  const graded = review.turns[row];
  const label = captions.labels[row];
  const verdict = el("span.verdict", { class: row === 0 && label !== graded.verdict ? "opener" : graded.verdict }, graded.proven ? "" : "~", el("span.sentence", label));
  const look = screen.state.rows[row] ?? { isOpen: false, other: "" };
  /** @param {Partial<CloserLook>} changes */
  const change = (changes) => screen.set({ rows: { ...screen.state.rows, [row]: { ...(screen.state.rows[row] ?? look), ...changes } } });
  const ontoggle = ({ target }) => {
    change({ isOpen: target.open });
    if (target.open && !look.details) screen.attempt(`look ${row}`, "Looking closer", async (ask) => change({ details: await ask("POST /explore", { wish: { game: reviewed.game, row } }) }));
  };
  const body = look.isOpen && el("div.stack", account(reviewed, graded, row), screen.status(`look ${row}`), closerLook(screen, reviewed, graded, row, change));
  return el("details.turn", { open: look.isOpen, ontoggle, class: review.lesson?.row === row + 1 ? "lesson-row" : "", ...named }, countedRow(turn, verdict, "summary"), body);
}

/**
 * @param {api.ReviewState} reviewed
 * @param {api.GradedTurn} turn
 */
function account(reviewed, { reason, better, skill, luck_score: luck, loss, win_chance: chance, best_win_chance: bestChance }, row) {
  const risk = bestChance - chance > SHOWN_RISK && `Your chance to win fell from ${percent(bestChance)} to ${percent(chance)}.`;
  const facts = [`Skill ${skill}, luck ${luck}.`, loss >= 0.005 && `This choice cost ${fixed(loss)} guesses on average.`, risk, row === 0 && reviewed.captions?.on_opener];
  return [reason && el("p.reason", withMeanings(reviewed, reason, better)), el("p.faint", facts.filter(Boolean).join(" "))];
}

/**
 * @param {ReviewScreen} screen
 * @param {api.ReviewState} reviewed
 * @param {api.GradedTurn} turn
 * @param {(changes: Partial<CloserLook>) => void} change
 */
function closerLook(screen, reviewed, turn, row, change) {
  const { details, other, tried } = screen.state.rows[row];
  if (!details) return null;
  const slot = `try ${row}`;
  const retype = (text) => {
    screen.drop(slot);
    change({ other: text, tried: undefined });
  };
  const tryGuess = (guess) => {
    retype(guess);
    screen.attempt(slot, "Grading that guess", async (ask) => change({ tried: (await ask("POST /explore", { wish: { game: reviewed.game, row, guess } })).chosen }));
  };
  const hadChoice = turn.groups.length > 1 || turn.groups[0] > 1;
  const table = el("details", el("summary", "The best guesses here"), splitChart(turn.groups, turn.likely), suggestionTable(details.suggestions, () => "maybe", tryGuess));
  return [
    !isWin(turn.pattern) && el("div", el("h3", "Likely words after this row"), wordList(details.left, undefined, (word) => meaning(reviewed, word))),
    hadChoice && [
      form("inline", () => tryGuess(other.trim()), el("label", "Try another guess", wordInput(other, retype)), el("button", "Try")),
      el("div", { role: "status" }, screen.status(slot), tried && el("div", { ref: reveal }, instead(tried, turn))),
      table,
    ],
  ];
}

/**
 * @param {api.ExploredGuess} chosen
 * @param {api.GradedTurn} turn
 */
const instead = ({ guess, groups, expected, proven, win_chance: chance, verdict }, { familiar_best: familiar, best }) => [
  el("h3", `Instead: ${capitals(guess)} · `, el("span.verdict", { class: verdict }, verdict)),
  guess === familiar && verdict !== "best" && el("p", `It is the best everyday word. Perfect play needs ${capitals(best)}.`),
  el("p.faint", `With it, the game takes ${proven ? "" : "about "}${fixed(expected)} more guesses on average, and ${percent(chance)} of games are won.`),
  splitChart(groups.map((group) => group.size), groups.find((group) => group.actual)?.size),
];
