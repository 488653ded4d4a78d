// @ts-check
// What the review form holds, and the game that it stands for.
//
// The draft of a new game is remembered by the browser. A correction, and a draft that has gone on to its review, are
// remembered by the tab, under a key in the address. So Back finds them, and they never slip into the next game.

import { Failure } from "./api.js";
import { dayOf, puzzleOf, today } from "./days.js";
import { lower } from "./format.js";
import { browser, tab } from "./memory.js";
import { colouredRow, storedRows } from "./rows.js";
import { rules } from "./settings.js";

/**
 * @typedef {object} Draft
 * @property {string} text typed words
 * @property {import("./rows.js").Row[]} rows
 * @property {string[]} notes on the picture that the rows came from
 * @property {string} answer
 * @property {string} day "today", "yesterday", "date", "number" or "none"
 * @property {string} date
 * @property {string} number
 * @property {number | null} known the puzzle's number if it came with the game, which no midnight moves
 * @property {string | null} begun the day on which it was first filled in
 * @property {string | null} mode
 * @property {number | null} max_guesses
 * @property {api.Settings | null} settings those of the game that is being corrected
 * @property {api.SeenGame | null} replaces
 */

/** @type {Draft} */
export const BLANK = { text: "", rows: [], notes: [], answer: "", day: "today", date: "", number: "", known: null, begun: null, mode: null, max_guesses: null, settings: null, replaces: null };

/** @param {number | null} puzzle */
export function dating(puzzle) {
  if (puzzle === null) return { day: "none", known: null };
  return { day: ["today", "yesterday"][puzzleOf(today()) - puzzle] ?? "date", date: dayOf(puzzle), number: String(puzzle), known: puzzle };
}

/**
 * @param {string | null} key
 * @returns {Draft}
 */
export function recallDraft(key) {
  const stored = key ? tab.recall(`draft.${key}`, {}) : browser.recall("draft", {});
  // An earlier version left corrections where new games are kept.
  const draft = { ...BLANK, ...(!key && stored.settings ? {} : stored) };
  return { ...draft, rows: storedRows(draft.rows), ...(draft.known !== null && dating(draft.known)) };
}

/** @param {Draft | null} draft */
export const rememberDraft = (key, draft) => (key ? tab.remember(`draft.${key}`, draft) : browser.remember("draft", draft));

/** @param {Draft} draft */
export function setAside(draft) {
  const key = Math.random().toString(36).slice(2);
  rememberDraft(key, draft);
  return key;
}

/**
 * The draft of a game that has been reviewed. An answer that follows from its day or its last word is left out, so that it changes with them.
 * @param {api.ReviewState} reviewed
 * @returns {Draft}
 */
export function draftOf({ review, game, seen, is_answer_listed: isListed }) {
  const isTyped = review.answer && review.turns[0].guess;
  const rows = review.turns.map(({ guess, pattern }) => colouredRow(guess ?? "", pattern));
  const isPlain = isListed || (review.won && isTyped);
  return {
    ...BLANK,
    ...(isTyped ? { text: rows.map(({ word }) => word).join(" ") } : { rows }),
    ...dating(review.puzzle),
    answer: isPlain ? "" : (review.answer ?? ""),
    mode: review.mode,
    max_guesses: review.max_guesses,
    settings: game.settings ?? null,
    replaces: review.puzzle === null ? null : seen,
  };
}

const wordsIn = (text) => lower(text).split(/[\s,;.]+/).filter(Boolean);

/** @param {Draft} draft */
export const wordsOf = (draft) => wordsIn(draft.text);

/** @param {Draft} draft */
export const answersOf = (draft) => wordsIn(draft.answer);

/** @param {Draft} draft */
export const hasWords = (draft) => wordsOf(draft).length > 0 || draft.rows.some(({ word }) => word);

/**
 * The form keeps the mode that was last chosen in it, unless the settings have changed since.
 * @param {Draft} draft
 * @returns {api.Settings}
 */
export const settingsOf = (draft) => ({ ...(draft.settings ?? rules), variant: "classic", mode: draft.mode ?? browser.recall(`formMode.${rules.mode}`, rules.mode) });
export const rememberMode = (mode) => browser.remember(`formMode.${rules.mode}`, mode);

/** @param {Draft} draft */
function puzzleIn({ day, date, number, known }) {
  if (known !== null || day === "none") return known;
  const typed = /^#?\d[\d,. ]*$/.test(number.trim()) ? Number(number.replace(/\D/g, "")) : NaN;
  const puzzle = { today: puzzleOf(today()), yesterday: puzzleOf(today()) - 1, date: puzzleOf(date), number: typed }[day] ?? NaN;
  if (Number.isNaN(puzzle)) throw new Failure(`Fill in the puzzle's ${day}.`);
  if (puzzle < 0) throw new Failure("The first Wordle was on 19 June 2021. Check the date.");
  if (puzzle > puzzleOf(today()) + 1) throw new Failure(`That puzzle is still to come. Check the ${day}.`);
  return puzzle;
}

/**
 * @param {Draft} draft
 * @returns {api.ReviewRequest}
 */
export function requestOf(draft) {
  const { rows, answer, max_guesses } = draft;
  const typed = wordsOf(draft);
  if (!typed.length && !rows.length) throw new Failure("Choose a screenshot, paste a share, or type your words.");
  if (rows.some(({ word, patterns }) => `${word}${patterns}`.includes("?"))) throw new Failure("Correct the letters and colours that could not be read.");
  const wordless = rows.findIndex(({ word }) => !word);
  if (wordless >= 0 && !typed.length && hasWords(draft)) throw new Failure(`Row ${wordless + 1} has no word. Type it with ✎, or remove the row.`);
  const begun = draft.known === null && ["today", "yesterday"].includes(draft.day) ? draft.begun : null;
  const game = { settings: settingsOf(draft), answer: answersOf(draft).join() || null, puzzle: puzzleIn(draft), max_guesses, begun };
  if (typed.length || wordless >= 0) return { ...game, guesses: typed, clues: rows.map(({ word, patterns }) => [word, patterns[0]]) };
  // A row that was added to a picture's needs no colours, if the answer is known.
  const isKnown = answer.trim() || rows.some(({ patterns, fresh }) => !fresh[0] && !/[^G]/.test(patterns[0]));
  return { ...game, guesses: rows.map(({ word, patterns, fresh }) => (fresh[0] && isKnown ? word : `${word}=${patterns[0]}`)) };
}
