// The first screen: a game as a screenshot, a share or typed words, with its day and mode.

import { latestOnly } from "./api.js";
import { dayOf, puzzleOf, today } from "./days.js";
import { busy, button, el, errorLine, failure, fill, select, wordInput } from "./dom.js";
import { lower } from "./format.js";
import { linkTo } from "./links.js";
import { recall, remember } from "./memory.js";
import { picturePicker } from "./picture.js";
import { newRow, RowEditor } from "./rows.js";
import { changeRule, rules } from "./settings.js";

const MODES = { normal: "Normal", hard: "Hard", strict: "Strict" };
const DAYS = { today: "Today", yesterday: "Yesterday", date: "A date", number: "A puzzle number", none: "Not an NYT puzzle" };
const GRID = /[🟩🟨⬛⬜🟧🟦]|_square:|\d\/\d/u;

/** All that the form holds. `known` is a puzzle's number that came with a share, which no midnight moves. */
const BLANK = { text: "", rows: [], answer: "", day: "today", date: "", number: "", known: null, mode: null, max_guesses: null, settings: null };

function dating(puzzle) {
  const day = ["today", "yesterday"][puzzleOf(today()) - puzzle] ?? "date";
  return puzzle === null ? { day: "none", known: null } : { day, date: dayOf(puzzle), number: String(puzzle), known: puzzle };
}

/** Open the form on a game that has been reviewed. */
export function editGame({ review, game }, replaces) {
  const isTyped = review.answer && review.turns[0].guess;
  const rows = review.turns.map(({ guess, pattern }) => ({ word: guess ?? "", patterns: [pattern] }));
  remember("draft", {
    ...(isTyped ? { text: rows.map((row) => row.word).join(" ") } : { rows }),
    ...dating(review.puzzle),
    answer: review.won && isTyped ? "" : (review.answer ?? ""),
    mode: review.mode,
    max_guesses: review.max_guesses,
    settings: game.settings,
  });
  location.hash = `review?edit=${encodeURIComponent(replaces ?? "")}`;
}

export async function showEntry(main, parameters, left) {
  const shared = parameters.has("shared") && (await takeShared());
  const isPicture = shared && shared.type.startsWith("image/");
  // A correction that was left ends there, or its day and answer would slip into the next game.
  if (!parameters.has("edit") && recall("draft", {}).settings) remember("draft", {});
  if (shared) remember("draft", { text: isPicture ? "" : await shared.text() });
  const view = new EntryView(main, left, isPicture && shared, parameters.get("edit") || null);
  if (shared && !isPicture) view.onText();
}

/** What a phone's Share has left with the service worker. */
async function takeShared() {
  history.replaceState(null, "", "#review");
  const kept = await (await globalThis.caches?.match("shared"))?.blob();
  await globalThis.caches?.delete("scoredle-shared");
  return kept;
}

class EntryView {
  draft = { ...BLANK, ...recall("draft", {}) };
  ask = latestOnly();
  editor = new RowEditor((rows) => this.change({ rows }));
  status = el("div");
  options = el("div.options");
  text = el("textarea", { rows: 2, placeholder: "slant chore sushi", autocapitalize: "none", autocorrect: "off", spellcheck: false, oninput: () => this.onText() });
  answer = wordInput({ oninput: () => this.change({ answer: this.answer.value }) });
  more = el("details", el("summary", "Lost, or not finished?"), el("label", "The answer, if you know it", this.answer), button("Colour the tiles instead", () => this.colour()));
  saveButton = button("Review and save", () => this.submit(true), { class: "primary" });
  clearButton = button("Clear", () => this.reset(), { class: "quiet" });

  constructor(main, left, picture, replaces) {
    this.replaces = replaces;
    if (this.draft.known !== null) Object.assign(this.draft, dating(this.draft.known));
    const onRows = (rows, problem, marked) => {
      this.change({ rows, text: "", answer: "" });
      this.editor.show(rows, { marked });
      if (problem) fill(this.status, errorLine(`${problem}. Correct it with ✎, or tap a tile to colour it.`));
    };
    const entry = el(
      "section.card.stack",
      picturePicker("Choose a screenshot", this.status, onRows, left, picture),
      this.editor.node,
      el("label", "Or type your words, or paste your share", this.text),
      this.options,
      this.more,
      this.status,
      el("div.controls", this.saveButton, button("Review only", () => this.submit(false)), this.clearButton),
    );
    const intro = el("div.intro", el("h2", "How good was your game?"), el("p", "See your skill and your luck, row by row, against perfect play."));
    fill(main, el("div.stack.narrow.entry", intro, entry));
    this.text.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit(true));
    this.more.open = Boolean(this.draft.answer);
    this.change({});
    this.drawOptions();
  }

  get settings() {
    return { ...(this.draft.settings ?? rules), variant: "classic", mode: this.draft.mode ?? rules.mode };
  }

  get words() {
    return lower(this.draft.text).split(/[\s,;.]+/).filter(Boolean);
  }

  get puzzle() {
    const { day, date, number, known } = this.draft;
    if (known !== null) return known;
    if (day === "none") return null;
    const puzzle = { today: puzzleOf(today()), yesterday: puzzleOf(today()) - 1, date: puzzleOf(date), number: parseInt(number.replace(/[#,. ]/g, "")) }[day];
    if (Number.isNaN(puzzle)) throw new Error(`Fill in the puzzle's ${day}.`);
    return puzzle;
  }

  change(changes) {
    const draft = Object.assign(this.draft, changes);
    remember("draft", draft);
    this.ask.cancel();
    fill(this.status);
    if (this.text.value !== draft.text) this.text.value = draft.text;
    if (this.answer.value !== draft.answer) this.answer.value = draft.answer;
    this.editor.show(draft.rows);
    this.saveButton.hidden = draft.day === "none";
    this.saveButton.textContent = this.replaces ? "Save the correction" : "Review and save";
    this.clearButton.hidden = !(draft.text || draft.rows.length || this.replaces);
    const hasWords = draft.rows.length && draft.rows.every((row) => row.word);
    this.text.parentNode.hidden = Boolean(hasWords && !draft.text);
    this.text.parentNode.firstChild.data = draft.rows.length ? "Your words, if you want them graded" : "Or type your words, or paste your share";
  }

  reset() {
    this.replaces = null;
    history.replaceState(null, "", "#review");
    this.change(BLANK);
    this.drawOptions();
  }

  drawOptions() {
    const { day } = this.draft;
    const chooseDay = (chosen) => {
      this.change({ day: chosen, known: null });
      this.drawOptions();
      this.options.querySelector("input, select").focus();
    };
    const chooseMode = (mode) => {
      if (!this.draft.settings) changeRule("mode", mode);
      this.change({ mode });
    };
    const field = (label, attributes) =>
      el("label.whole", label, el("input", { value: this.draft[day], oninput: ({ target }) => this.change({ [day]: target.value, known: null }), ...attributes }));
    fill(
      this.options,
      select("Day", DAYS, day, chooseDay),
      select("Mode", MODES, this.settings.mode, chooseMode),
      day === "date" && field("Date", { type: "date", min: dayOf(0), max: today() }),
      day === "number" && field("Puzzle number", { inputMode: "numeric" }),
    );
  }

  async onText() {
    this.change({ text: this.text.value });
    if (!GRID.test(this.draft.text)) return;
    try {
      const { rows, puzzle, hard, max_guesses } = await this.ask("share", { settings: this.settings, text: this.draft.text });
      const read = rows.map(([word, pattern]) => ({ word, patterns: [pattern] }));
      this.change({ text: "", answer: "", rows: read, max_guesses, mode: hard ? "hard" : "normal", ...(puzzle !== null && dating(puzzle)) });
      this.drawOptions();
    } catch (error) {
      fill(this.status, failure(error, () => this.onText()));
    }
  }

  colour() {
    const rows = this.words.map((word) => newRow(word, [], 1, this.settings.length));
    if (rows.length) this.change({ rows, text: "" });
    else fill(this.status, errorLine("Type your words first."));
  }

  async submit(saves, overwrite = false) {
    const { text, rows, answer, max_guesses } = this.draft;
    if (GRID.test(text)) return this.onText();
    fill(this.status, busy(saves ? "Saving" : "Counting"));
    try {
      if (!text.trim() && !rows.length) throw new Error("Choose a screenshot, paste a share, or type your words.");
      const clues = rows.map(({ word, patterns }) => [word, patterns[0]]);
      if (clues.join().includes("?")) throw new Error("Correct the letters and colours that could not be read.");
      const game = { settings: this.settings, guesses: this.words, clues, answer: answer.trim() || null, puzzle: this.puzzle, max_guesses };
      const place = saves
        ? `#review?game=${(await this.ask("saved", { game, overwrite, replaces: this.replaces })).id}`
        : linkTo((await this.ask("counts", game)).game);
      remember("draft", {});
      location.hash = place;
    } catch (error) {
      if (error.setting === "answer") this.more.open = true;
      const replace = error.setting === "overwrite" && button("Replace that game", () => this.submit(true, true));
      fill(this.status, failure(error, () => this.submit(saves, overwrite), replace));
    }
  }
}
