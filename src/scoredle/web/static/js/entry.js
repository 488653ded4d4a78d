// @ts-check
// The first screen: a game as a screenshot, a share or typed words, with its day and mode.

import { dayOf, today } from "./days.js";
import { button, el, select, wordInput } from "./dom.js";
import { answersOf, BLANK, dating, hasWords, recallDraft, rememberDraft, rememberMode, requestOf, setAside, settingsOf, wordsOf } from "./drafts.js";
import { capitals } from "./format.js";
import { linkTo } from "./links.js";
import { recall } from "./memory.js";
import { picturePicker, readPicture, takePastedPictures } from "./picture.js";
import { colouredRow, newRow, rowEditor } from "./rows.js";
import { saveGame } from "./saving.js";
import { Screen } from "./screen.js";
import { boardsOf, changeRule, listOf, MODES, rules, spelled, suggestedList } from "./settings.js";
import { fetchList } from "./settings-dialog.js";
import { smallBoard } from "./tiles.js";

const DAYS = { today: "Today", yesterday: "Yesterday", date: "A date", number: "A puzzle number", none: "Not an NYT puzzle" };
const OTHER_DAYS = { today: "Today", yesterday: "Yesterday", date: "A date", none: "Not a daily puzzle" }; // in other languages
const NYT_LENGTH = 5;
const GRID = /[🟩🟨⬛⬜🟧🟦]|_square:|\d\/\d/u;
const EXAMPLE = [["slate", "NNNNN"], ["round", "NGGGG"], ["mound", "NGGGG"], ["pound", "NGGGG"], ["hound", "GGGGG"]];

/** It has its own list, so it opens under any settings. */
function example() {
  const settings = { words: "nyt", length: NYT_LENGTH, mode: "normal", prior: "common", variant: "classic" };
  const href = linkTo({ settings, guesses: EXAMPLE.map(([word]) => word), answer: "hound", max_guesses: 6 });
  return el("a.example", { href }, el("span", { "aria-hidden": true }, smallBoard(EXAMPLE)), el("u", "See an example"));
}

/** What a phone's Share has left with the service worker. */
async function takeShared() {
  history.replaceState(history.state, "", "#review");
  const kept = await (await globalThis.caches?.match("shared"))?.blob();
  await globalThis.caches?.delete("scoredle-shared");
  return kept;
}

export class EntryScreen extends Screen {
  key = this.parameters.get("draft");
  isNewcomer = !recall("hasReviewed", false);
  /** A share is `pasted` until it is read. */
  state = {
    draft: recallDraft(this.key),
    editing: /** @type {number | null} */ (null),
    marked: /** @type {number[]} */ ([]),
    showsAnswer: false,
    pasted: "",
  };

  get settings() {
    return settingsOf(this.state.draft);
  }

  async open() {
    takePastedPictures(this);
    this.listen(document, "visibilitychange", () => this.redate());
    const shared = this.parameters.has("shared") && (await takeShared());
    if (shared && shared.type.startsWith("image/")) readPicture(this, shared);
    else if (shared) this.onText([this.state.draft.text, await shared.text()].join(" ").trim());
  }

  escape() {
    this.state.editing = null;
    super.escape();
  }

  /** After midnight, a puzzle that was today's is yesterday's. */
  redate() {
    const { draft } = this.state;
    if (draft.known !== null) this.set({ draft: { ...draft, ...dating(draft.known) } });
  }

  /** @param {Partial<import("./drafts.js").Draft>} changes */
  change(changes, view = {}) {
    const draft = { ...this.state.draft, ...changes };
    draft.begun = draft.text || draft.rows.length ? (draft.begun ?? today()) : null;
    rememberDraft(this.key, draft);
    ["picture", "submit"].forEach((slot) => this.drop(slot));
    this.set({ draft, pasted: "", ...view });
  }

  onPicture(rows, marked, notes) {
    this.change({ rows, notes, text: "", answer: "", begun: null }, { marked, editing: null });
  }

  /** A share leaves the field and becomes rows. The words that were typed there before stay. */
  onText(text) {
    if (!GRID.test(text)) return this.change({ text });
    const typed = this.state.draft.text;
    this.state.pasted = text;
    const share = typed && text.startsWith(typed) && !GRID.test(typed) ? text.slice(typed.length) : text;
    this.attempt("submit", "Reading the share", async (ask) => {
      const { rows, puzzle, hard, max_guesses } = await ask("POST /share", { wish: { settings: this.settings, text: share } });
      const read = { rows: rows.map(([word, pattern]) => colouredRow(word, pattern)), max_guesses, mode: hard ? "hard" : "normal" };
      this.change({ ...read, notes: [], answer: "", ...(puzzle !== null && dating(puzzle)) }, { marked: [], editing: null });
    });
  }

  colour() {
    const rows = wordsOf(this.state.draft).map((word) => newRow(spelled(word, this.settings), [], 1, this.settings.length));
    if (rows.length) this.change({ rows, text: "" });
    else this.refuse("submit", "Type your words first.");
  }

  addRowAbove() {
    const row = newRow("", [], 1, this.settings.length);
    this.change({ rows: [row, ...this.state.draft.rows] }, { editing: 0, marked: [] });
  }

  reset() {
    rememberDraft(this.key, null);
    if (this.key) location.replace("#review");
    else this.change(BLANK, { editing: null, marked: [], showsAnswer: false });
  }

  submit(wantsSaved) {
    const { draft } = this.state;
    if (this.isBusy("submit")) return;
    if (this.state.pasted) return this.onText(this.state.pasted);
    const saves = wantsSaved && hasWords(draft) && answersOf(draft).length < 2;
    const work = async (ask) => {
      try {
        await (saves ? saveGame(ask, requestOf(draft), { key: this.key }) : this.review(ask));
      } catch (error) {
        if (error.setting === "answer" && !error.question) this.state.showsAnswer = true;
        throw error;
      }
    };
    const move = ({ puzzle }) => {
      this.change(dating(puzzle));
      this.submit(wantsSaved);
    };
    this.attempt("submit", saves ? "Saving" : "Counting", work, { instead: { move } });
  }

  /** @param {import("./api.js").Ask} ask */
  async review(ask) {
    const wish = { game: requestOf(this.state.draft) };
    const { game } = await (answersOf(this.state.draft).length > 1 ? ask("POST /boards", wish) : ask("POST /counts", wish));
    // Back finds the draft again, and the menu's Review starts afresh.
    const key = this.key ?? setAside(this.state.draft);
    if (!this.key) rememberDraft(null, null);
    history.replaceState(history.state, "", `#review?draft=${key}`);
    location.hash = `${linkTo(game)}&draft=${key}`;
  }

  draw() {
    const { draft, editing, marked, showsAnswer } = this.state;
    const { text, rows, notes, answer, day, replaces } = draft;
    const canSave = day !== "none" && answersOf(draft).length < 2 && this.settings.length === NYT_LENGTH && (hasWords(draft) || !rows.length);
    const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.submit(canSave);
    const words = wordInput(this.state.pasted || text, (typed) => this.onText(typed), { rows: 2, placeholder: "Your guesses, in order", onkeydown }, "textarea");
    const intro = replaces
      ? [el("h2", "Correct a saved game"), el("p", `What you save here takes the place of ${replaces.guesses.map(capitals).join(", ")}.`)]
      : [el("h2", "How good was your Wordle?"), el("p", "Scoredle grades each guess against perfect play, and gives you one thing to do better."), this.isNewcomer && example()];
    const entry = el(
      "section.card.stack",
      picturePicker(this, "Choose a screenshot"),
      this.status("picture"),
      notes.map((note) => el("p.notice", { role: "status" }, note)),
      rows.some(({ word }) => word) && rows.length < (draft.max_guesses ?? 6) && button("Add a row above", () => this.addRowAbove(), { class: notes.length ? "" : "quiet" }),
      rowEditor({ settings: this.settings, rows, editing, marked }, (changed, edited) => this.change({ rows: changed }, { editing: edited, marked: [] })),
      (text || !rows.some(({ word }) => word)) && el("label", rows.length ? "Your words, if you want them graded" : "Or type your words, or paste your share", words),
      this.options(),
      el(
        "details",
        { open: showsAnswer || Boolean(answer) || boardsOf(rules.variant) > 1, ontoggle: ({ target }) => (this.state.showsAnswer = target.open) },
        el("summary", "Lost, or not finished? Several boards?"),
        el("label", "The answer, if you know it", wordInput(answer, (typed) => this.change({ answer: typed }), { placeholder: "For several boards, all their answers" })),
        !rows.length && button("Colour the tiles instead", () => this.colour()),
      ),
      this.status("submit"),
      el(
        "div.controls",
        button(!canSave ? "Review" : replaces ? "Save the correction" : "Review and save", () => this.submit(canSave), { class: "primary" }),
        canSave && button("Review only", () => this.submit(false)),
        (text || rows.length || replaces || this.state.pasted) && button(replaces ? "Cancel" : "Clear", () => this.reset(), { class: "quiet" }),
      ),
    );
    return el("div.stack.narrow.entry", this.languageOffer(), this.status("list"), el("div.intro", intro), entry);
  }

  languageOffer() {
    const list = suggestedList();
    const choose = (words) => {
      changeRule("words", words);
      this.drop("submit");
      fetchList(this);
      this.paint();
    };
    const choices = list && [button(list.language ?? "", () => choose(list.name), { class: "primary" }), button("English", () => choose(rules.words))];
    return list && el("div.question.stack", el("b", "Which words does your game use?"), el("div.controls", choices));
  }

  options() {
    const { draft } = this.state;
    const chooseMode = (mode) => {
      if (!draft.settings) rememberMode(mode);
      this.change({ mode });
    };
    const field = (label, attributes) =>
      el("label.whole", label, el("input", { value: draft[draft.day], oninput: ({ target }) => this.change({ [draft.day]: target.value, known: null }), ...attributes }));
    return el(
      "div.options",
      select("Day", listOf(this.settings.words).language && draft.day !== "number" ? OTHER_DAYS : DAYS, draft.day, (day) => this.change({ day, known: null, begun: null })),
      select("Mode", MODES, this.settings.mode, chooseMode),
      draft.day === "date" && field("Date", { type: "date", min: dayOf(0), max: today() }),
      draft.day === "number" && field("Puzzle number", { inputMode: "numeric" }),
    );
  }
}
