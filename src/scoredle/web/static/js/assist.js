// @ts-check
// Assist: hints for a game that is played elsewhere.

import { today } from "./days.js";
import { afterPause, announce, button, card, checkbox, el, form, select, wordInput } from "./dom.js";
import { BLANK, setAside } from "./drafts.js";
import { capitals, guesses, lettersOf, percent, wordsLeft } from "./format.js";
import { recall, remember, tab } from "./memory.js";
import { picturePicker, takePastedPictures } from "./picture.js";
import { newRow, openPatterns, recoloured, rowEditor, storedRows, withPattern } from "./rows.js";
import { Screen } from "./screen.js";
import { boardsOf, changeLook, listOf, looks, MODES, variantRules, spelled } from "./settings.js";
import { suggestionTable, wordList } from "./tiles.js";

const FEW_WORDS = 20;
const MOST_UNDOS = 100;
const PAUSE = 350; // milliseconds without a tap before advice is asked for
const COLOURS = { G: "green", Y: "yellow", N: "grey" };

/** @typedef {import("./rows.js").Row} Row */

export class AssistScreen extends Screen {
  rules = variantRules();
  boardCount = boardsOf(this.rules.variant);
  slot = `assist.${this.rules.words}.${this.rules.length}.${this.boardCount}`;
  /** The results keep the `height` that is in view: a shorter page would move the tiles under a finger. */
  state = {
    ...this.recalled(),
    typed: tab.recall("assist.typed", ""),
    editing: /** @type {number | null} */ (null),
    typedIn: /** @type {number | null} */ (null),
    notes: /** @type {string[]} */ ([]),
    advice: /** @type {api.Advice | null} */ (null),
    height: 0,
    nudges: /** @type {string[]} */ ([]),
    nudged: 0,
    checked: "",
    showsSolved: false,
  };

  /** @returns {{rows: Row[], earlier: Row[][], mode: string | null}} */
  recalled() {
    const rows = storedRows(recall(this.slot, []));
    return { rows, earlier: recall(`${this.slot}.earlier`, []).map(storedRows), mode: rows.length ? recall(`${this.slot}.mode`, null) : null };
  }

  /** A game keeps the mode in which it was begun. */
  get settings() {
    const usual = this.boardCount === 1 ? recall("assist.mode", this.rules.mode) : this.rules.mode;
    return { ...this.rules, mode: this.state.mode ?? usual, prior: this.offersHistory && looks.history ? "history" : this.rules.prior };
  }

  /** It is Assist's own choice, as a review should not expect anyone to remember past answers. */
  get offersHistory() {
    return listOf(this.rules.words).priors.includes("history") && this.rules.prior !== "history";
  }

  /** The open boards on which the last row has no colours yet. */
  get uncoloured() {
    const { rows } = this.state;
    const last = rows.length - 1;
    return last < 0 ? [] : openPatterns(rows, last).flatMap((pattern, board) => (pattern && rows[last].fresh[board] ? [board] : []));
  }

  /** Those of the rows that have their colours. */
  get clues() {
    const { rows } = this.state;
    return rows.slice(0, this.uncoloured.length ? -1 : undefined).map(({ word }, row) => /** @type {[string, string]} */ ([word, openPatterns(rows, row).join(",")]));
  }

  /** All that nudges depend on. */
  get position() {
    return JSON.stringify([this.settings, this.clues]);
  }

  async open() {
    if (this.boardCount === 1) takePastedPictures(this);
    this.listen(document, "visibilitychange", () => document.hidden || this.catchUp());
    this.update({});
  }

  /** Another tab may have gone on with the game, and a tap here would write over that. */
  catchUp() {
    const kept = this.recalled();
    if (JSON.stringify(kept.rows) !== JSON.stringify(this.state.rows)) this.update({ ...kept, editing: null });
  }

  escape() {
    this.state.editing = null;
    super.escape();
  }

  onPicture(rows, _marked, notes) {
    remember(`${this.slot}.begun`, today());
    this.change(rows);
    this.set({ notes });
  }

  type(typed) {
    tab.remember("assist.typed", typed);
    this.set({ typed });
  }

  add(text) {
    const [word, { length }] = [spelled(text.trim(), this.rules), this.rules];
    const respelled = word.length > text.length ? ` Here that one is ${capitals(word)}.` : "";
    if (lettersOf(word).length !== length) return this.refuse("picture", `A word has ${length} letters.${respelled}`);
    if (this.uncoloured.length && this.state.rows.at(-1)?.word === word) return; // a double tap
    this.type("");
    this.change([...this.settled(), newRow(word, this.state.rows, this.boardCount, length)]);
  }

  /** Its button goes, so the keyboard goes on at the new row. */
  play(word) {
    this.add(word);
    requestAnimationFrame(() => /** @type {HTMLElement | null} */ (this.place.querySelector(".clue:last-of-type .part:not(.solved) .tile"))?.focus());
  }

  /** The rows, with grey for all that has not been coloured. */
  settled() {
    return this.state.rows.map((row) => ({ ...row, fresh: row.fresh.map(() => false) }));
  }

  /**
   * All the letters typed into one row are one step to undo.
   * @param {Row[]} rows
   */
  change(rows, /** @type {number | null} */ editing = null) {
    const { rows: old, earlier } = this.state;
    if (rows === old) return this.set({ editing, typedIn: null });
    if (!old.length && rows.length) remember(`${this.slot}.begun`, today());
    const isTyping = editing !== null && this.state.typedIn === editing;
    this.update({ rows, editing, typedIn: editing, earlier: isTyping ? earlier : [...earlier, old].slice(-MOST_UNDOS) }, PAUSE);
  }

  undo() {
    const { rows, earlier } = this.state;
    const cleared = !rows.length && { mode: recall(`${this.slot}.mode`, null) };
    this.update({ rows: earlier.at(-1), earlier: earlier.slice(0, -1), editing: null, ...cleared });
  }

  update(changes, pause = 0) {
    const results = this.place.querySelector(".results")?.getBoundingClientRect();
    const height = results ? Math.max(Math.min(results.height, innerHeight - results.top), 0) : 0;
    Object.assign(this.state, changes, { advice: null, notes: [], height, checked: "" });
    const { rows, earlier } = this.state;
    this.state.mode = rows.length ? this.settings.mode : null;
    const kept = tab.recall("assist.nudges");
    Object.assign(this.state, kept?.about === this.position ? kept.ladder : { nudges: [], nudged: 0 });
    remember(this.slot, rows);
    remember(`${this.slot}.earlier`, earlier);
    if (rows.length) remember(`${this.slot}.mode`, this.state.mode);
    ["picture", "nudge", "check"].forEach((slot) => this.drop(slot));
    const next = this.uncoloured.length ? rows[rows.length - 1].word : null;
    const { clues } = this;
    if (clues.join().includes("?") || rows.some(({ word }) => !word)) return this.refuse("advice", "A row is incomplete. Correct it with ✎, or tap its tiles.");
    this.attempt("advice", "Finding the best guesses", async (ask) => {
      await new Promise((resume) => setTimeout(resume, pause));
      const advice = await ask("POST /assist", { wish: { settings: this.settings, clues, next } });
      this.set({ advice });
      if (advice.lead && !looks.nudges) announce(`Try ${advice.lead.guess}.`);
    });
  }

  nudge() {
    const { nudges, nudged } = this.state;
    const climb = (ladder) => {
      tab.remember("assist.nudges", { about: this.position, ladder });
      this.set(ladder);
    };
    if (nudges.length) return climb({ nudges, nudged: nudged + 1 });
    if (this.isBusy("nudge")) return;
    const wish = { settings: this.settings, clues: this.clues };
    this.attempt("nudge", "Thinking", async (ask) => climb({ nudges: (await ask("POST /assist/nudges", { wish })).nudges, nudged: 1 }));
  }

  check() {
    const next = this.state.typed.trim();
    this.state.checked = "";
    if (!next) return this.refuse("check", "Type a word first. Check says how good it is, without adding it.");
    if (this.uncoloured.length) this.change(this.settled());
    const wish = { settings: this.settings, clues: this.clues, next };
    this.attempt("check", "Thinking", async (ask) => this.set({ checked: (await ask("POST /assist/check", { wish })).text }));
  }

  draw() {
    const { rows, earlier, typed, editing, notes, advice, height, checked, showsSolved } = this.state;
    const canCheck = this.boardCount === 1;
    const { variant } = this.rules;
    // A board goes only with the next row, so that nothing moves under the finger that solves it.
    const solved = rows.length && this.boardCount > 1 ? openPatterns(rows, rows.length - 1).flatMap((pattern, board) => (pattern ? [] : [board])) : [];
    const view = { rows, editing, folded: showsSolved ? [] : solved, marked: advice?.conflict?.rows, suspects: advice?.conflict?.fixes, boards: advice?.boards };
    const entry = card(
      "Your game so far",
      el("p.faint", "Add each word that you played, then tap its tiles to colour them."),
      variant === "adversary" && el("p.faint", "These hints are for a fixed answer, not for the adversary."),
      rowEditor({ ...view, settings: this.rules }, (changed, edited) => this.change(changed, edited)),
      solved.length > 0 && checkbox(`Show the solved boards: ${solved.map((board) => board + 1).join(", ")}`, showsSolved, (isOn) => this.set({ showsSolved: isOn }), "solved"),
      form("inline", () => this.add(typed), el("label", "Word", wordInput(typed, (text) => this.type(text))), el("button.primary", "Add"), canCheck && button("Check", () => this.check())),
      el("div", { role: "status" }, this.status("check") || (checked && el("p", checked))),
      el(
        "div.controls",
        button("Undo", () => this.undo(), { disabled: !earlier.length }),
        button("Clear", () => this.change([])),
        this.boardCount === 1 && picturePicker(this, "Screenshot"),
      ),
      this.boardCount === 1 && el("div.mode", select("Mode of this game", MODES, this.settings.mode, (mode) => this.chooseMode(mode))),
      this.offersHistory && checkbox("I play the NYT: skip its past answers", Boolean(looks.history), (isOn) => this.skipPast(isOn), "history"),
      checkbox("Only nudges, with no spoilers", Boolean(looks.nudges), (isOn) => this.hideWords(isOn), "nudges"),
    );
    const status = this.status("advice");
    const results = [this.status("picture"), notes.map((note) => el("p.notice", note)), status && el("div.card", status), advice && this.results(advice)];
    return el("div.split", entry, el("div.stack.results", { style: { "min-height": `${height}px` } }, results));
  }

  /** @param {api.Advice} advice */
  results(advice) {
    const { conflict, boards, won, over } = advice;
    if (conflict && !boards.length) return this.repairs("No word fits yet", conflict);
    if (this.uncoloured.length) return this.askForColours();
    if (won) return card(`Solved in ${guesses(this.state.rows.length)}`, this.ending());
    const doubt = conflict && this.repairs("Check your colours", conflict);
    if (looks.nudges && !over) return [doubt, this.ladder()];
    const next = over ? card("Out of guesses", el("p", "The answer was one of the words below."), this.ending()) : this.offer(advice);
    return [doubt, next, this.wordsLeft(advice)];
  }

  /** For this game and the next ones, until Settings has another mode. */
  chooseMode(mode) {
    remember("assist.mode", mode);
    this.update({ mode });
  }

  skipPast(isOn) {
    changeLook("history", isOn);
    this.update({});
  }

  hideWords(isOn) {
    changeLook("nudges", isOn);
    this.paint();
  }

  /** Each button is new, so that a double tap cannot skip a warning. */
  ladder() {
    const { nudges, nudged } = this.state;
    const more = (!nudged || nudged < nudges.length) && button(nudged ? "Next nudge" : "Nudge me", () => this.nudge(), { key: nudged, class: "primary wide" });
    return card("Nudges", el("div", { "aria-live": "polite" }, nudges.slice(0, nudged).map((text) => el("p", text))), this.status("nudge"), more);
  }

  askForColours() {
    const { rows } = this.state;
    const [last, isOne] = [rows.length - 1, this.boardCount === 1];
    const solved = (board) => button(isOne ? "That was it" : `It solved board ${board + 1}`, () => this.change(withPattern(rows, last, board, "G".repeat(this.rules.length))));
    return card(
      `Which colours did ${capitals(rows[last].word)} get?`,
      el("p", "Tap a tile once for yellow, and twice for green.", !isOne && ` Boards still to colour: ${this.uncoloured.map((board) => board + 1).join(", ")}.`),
      afterPause(`colours ${last}`, "", button("The others are grey", () => this.change(this.settled())), this.uncoloured.map(solved)),
    );
  }

  /**
   * @param {string} title
   * @param {api.Conflict} conflict
   */
  repairs(title, { message, fixes }) {
    const { rows } = this.state;
    const offer = ({ row, board, tile, colour }) => {
      const letter = `tile ${tile}, the ${lettersOf(capitals(rows[row - 1].word))[tile - 1]},`;
      const label = `${this.boardCount > 1 ? `Board ${board}, row` : "Row"} ${row}: make ${letter} ${COLOURS[colour]}`;
      return button(label, () => this.change(recoloured(rows, row - 1, board - 1, tile - 1, colour)));
    };
    return card(title, el("p", message), el("div.controls", fixes.map(offer)));
  }

  ending() {
    const draft = { ...BLANK, rows: this.settled(), mode: this.settings.mode, begun: recall(`${this.slot}.begun`, null) };
    const review = () => (location.hash = `review?draft=${setAside(draft)}`);
    return afterPause("ending", "", button("New game", () => this.change([]), { class: "primary" }), this.boardCount === 1 && button("Review this game", review));
  }

  /** @param {api.Advice} advice */
  offer({ conflict, probabilities, suggestions, lead, why, widened, prior_note: note }) {
    if (!lead) return null;
    const chanceOf = ({ guess, finish_chance: chance = probabilities[0][guess] }) => (chance ? percent(chance) : "maybe");
    return card(
      conflict ? "If the colours are right" : "Best guesses",
      button(`Play ${capitals(lead.guess)}`, () => this.play(lead.guess), { class: conflict ? "wide" : "primary wide" }),
      why && el("p.faint", why),
      widened && el("p", "No likely word fits, so these plan for all the valid words."),
      suggestionTable(suggestions, chanceOf, (word) => this.play(word)),
      note && el("p.faint", `Likely answers: ${note}.`),
    );
  }

  /** @param {api.Advice} advice */
  wordsLeft({ boards, probabilities }) {
    return boards.map((board, number) => {
      const left = board.rows.at(-1) ?? board;
      const title = (boards.length > 1 ? `Board ${number + 1}: ` : "") + wordsLeft(left);
      const total = left.likely || left.valid;
      const isListed = this.state.rows.length > 0 && (boards.length === 1 || total <= FEW_WORDS);
      return !board.won && card(title, isListed && wordList(probabilities[number], total));
    });
  }
}
