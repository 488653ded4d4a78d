// @ts-check
// Practice: a few positions a day, each graded at once.

import { dayName } from "./days.js";
import { afterPause, announce, button, card, el, form, reveal, wordInput } from "./dom.js";
import { capitals, count, plural, wordsLeft } from "./format.js";
import { keyboard, keyOf, typedAfter } from "./keyboard.js";
import { tab } from "./memory.js";
import { focus, Screen, waiting } from "./screen.js";
import { rules } from "./settings.js";
import { tileRow, wordList } from "./tiles.js";

const MORE = 5; // drills, once the day's are done
const [MOST_GROUPS, MOST_CONFUSED, MOST_WORDS] = [8, 4, 6];

export class PracticeScreen extends Screen {
  /** `at` is the drill that is shown, `graded` its latest try, and `firsts` says which first tries solved theirs. */
  state = {
    practice: /** @type {api.PracticeState | null} */ (null),
    wish: /** @type {Omit<api.PracticeRequest, "settings">} */ ({}),
    at: 0,
    typed: /** @type {string[]} */ ([]),
    nudges: /** @type {string[]} */ ([]),
    nudged: 0,
    graded: /** @type {api.Graded | null} */ (null),
    firsts: /** @type {boolean[]} */ ([]),
    opener: "",
  };

  get current() {
    return this.state.practice?.drills[this.state.at];
  }

  /** The mode that a review led here with holds for all further drills. */
  get mode() {
    return this.parameters.get("mode") ?? rules.mode;
  }

  get isSettled() {
    const attempt = this.state.graded?.attempt;
    return Boolean(attempt && (attempt.solved || !attempt.guess));
  }

  /** What the drills depend on, so that Back and Forward return only to the same ones. */
  get asked() {
    return JSON.stringify([`${this.parameters}`, rules, new Date().toDateString()]);
  }

  set(changes) {
    super.set(changes);
    tab.remember("practice", this.current ? { asked: this.asked, state: this.state } : null);
  }

  open() {
    this.listen(document, "keydown", (event) => this.onKey(event));
    const kept = tab.recall("practice");
    if (kept?.asked === this.asked) return Promise.resolve(this.set(kept.state));
    const [theme, opener] = ["theme", "opener"].map((name) => this.parameters.get(name));
    return this.load("screen", { theme, opener });
  }

  /** @param {Omit<api.PracticeRequest, "settings">} wish */
  load(slot, wish) {
    return this.attempt(slot, "Finding your drills", async (ask) => {
      const practice = await ask("POST /drills", { wish: { settings: { ...rules, mode: this.mode }, ...wish } });
      Object.assign(this.state, { practice, wish, firsts: [] });
      this.goTo(0);
    });
  }

  goTo(at) {
    this.drop("try");
    this.set({ at, typed: [], nudges: [], nudged: 0, graded: null });
    scrollTo(0, 0);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.current || !keyOf(event)) return;
    event.preventDefault();
    focus(/** @type {HTMLElement} */ (this.place.querySelector(".board"))); // so that Enter now means this word
    this.press(event.key);
  }

  press(key) {
    const { typed, at } = this.state;
    if (!this.current || this.isBusy("try")) return;
    const { length } = this.current.drill;
    if (this.isSettled) return key === "Enter" && this.goTo(at + 1);
    this.drop("try");
    if (key !== "Enter") return this.set({ typed: typedAfter(typed, key, { ...rules, length }) });
    if (typed.length === length) this.submit(typed.join(""), false);
    else if (typed.length) this.refuse("try", "Not enough letters.");
  }

  submit(guess, givesUp) {
    const { drill } = /** @type {api.DrillState} */ (this.current);
    this.attempt("try", "Grading", async (ask) => {
      const graded = await ask("POST /drills/tries", { wish: { drill, guess, gives_up: givesUp } });
      const { firsts, typed } = this.state;
      const { solved, text } = graded.attempt;
      this.set({ graded, typed: solved ? typed : [], firsts: this.state.graded ? firsts : [...firsts, solved] });
      announce(text);
    });
  }

  nudge() {
    const { nudges, nudged } = this.state;
    const { drill } = /** @type {api.DrillState} */ (this.current);
    if (nudges.length) return this.set({ nudged: nudged + 1 });
    if (!this.isBusy("try")) this.attempt("try", "Thinking", async (ask) => this.set({ ...(await ask("POST /drills/nudges", { wish: { drill } })), nudged: 1 }));
  }

  draw() {
    const { practice } = this.state;
    if (!practice) return waiting(this);
    return el("div.stack.narrow", this.current ? this.drillCard(practice, this.current) : this.endCard(practice), this.choices(practice));
  }

  /**
   * @param {api.PracticeState} practice
   * @param {api.DrillState} current
   */
  drillCard({ drills, themes, level, keyboard: keys }, { drill, board, likely }) {
    const { at, typed, graded, nudges, nudged } = this.state;
    const left = board.rows[board.rows.length - 1];
    const facts = [`${at + 1} of ${drills.length}`, !drill.own && !this.state.wish.opener && `level ${level}`, drill.own && "from one of your games", (drill.mode !== "normal" || this.mode !== "normal") && `${drill.mode} mode`];
    const task = `${wordsLeft(left)}, with ${plural(drill.max_guesses - board.rows.length, "row")} to go. What would you play?`;
    const isRefused = this.tasks.get("try")?.error?.mayPass === false;
    const rows = board.rows.map((row) => el("div.line", tileRow(row.guess, row.pattern)));
    const next = () => this.goTo(at + 1);
    const nudge = graded && (!nudged || nudged < nudges.length) && button(nudged ? "Next nudge" : "Nudge me", () => this.nudge(), { key: nudged });
    return el(
      "section.card.drill",
      { key: at },
      el("h2", themes[drill.theme]),
      el("p.faint", facts.filter(Boolean).join(" · ")),
      el("div.board", { style: { "--length": drill.length } }, rows, el("div.line", { class: isRefused ? "refused" : "" }, tileRow(graded?.attempt.solution ?? typed.join(""), "", drill.length))),
      el("div.message", this.status("try") || el("p", graded ? graded.attempt.text : task)),
      graded && this.isSettled
        ? [groups(graded.attempt, MOST_GROUPS), el("p.faint.centred", `It comes back on ${dayName(graded.due)}, or soon after.`), afterPause(`next ${at}`, "centred", button(at + 1 < drills.length ? "Next drill" : "Finish", next, { class: "primary" }))]
        : [
            keyboard(keys, [board], (key) => this.press(key)),
            el("div.controls.centred", nudge, button("Show me", () => this.isBusy("try") || this.submit("", true)), button("Skip", next)),
            el("div", { "aria-live": "polite" }, nudges.slice(0, nudged).map((text) => el("p.notice", { ref: reveal }, text))),
            graded && groups(graded.attempt, MOST_CONFUSED),
          ],
      el("details", el("summary", "The likely words"), wordList(Object.fromEntries(Object.keys(likely).map((word) => [word, null])), left.likely)),
    );
  }

  /** @param {api.PracticeState} practice */
  endCard({ drills, done, outlook }) {
    const { firsts, wish } = this.state;
    const more = afterPause("more", "", button("More drills", () => this.load("more", { ...wish, count: MORE }), { class: "primary" }));
    const sooner = firsts.every(Boolean) ? "" : " Missed ones come back sooner.";
    if (firsts.length) return card("That was the last one", el("p", `You solved ${firsts.filter(Boolean).length} of ${plural(firsts.length, "drill")} at the first try.${sooner}`), more);
    if (drills.length) return card("That was the last one", el("p", "The drills that you skipped are still there for later."), more);
    if (done && !Object.values(wish).some(Boolean)) return card("Done for today", el("p", outlook), more);
    return card("No more drills", el("p", "There is no other drill of this kind today."), more);
  }

  /** @param {api.PracticeState} practice */
  choices({ themes }) {
    const { opener, wish } = this.state;
    const train = () => (opener.trim() ? this.load("more", { opener: opener.trim() }) : this.refuse("more", "Type the word that you open with."));
    return card(
      "Choose what to practise",
      el("div.controls", (wish.theme || wish.opener) && button("Today's drills", () => this.load("more", {})), Object.entries(themes).map(([theme, title]) => button(title, () => this.load("more", { theme })))),
      form("inline", train, el("label", "Second guesses after your opener", wordInput(opener, (text) => this.set({ opener: text }))), el("button", "Train")),
      this.status("more"),
    );
  }
}

/**
 * How a word divides the likely words.
 * @param {api.Attempt} attempt
 */
function groups({ guess, solution, groups: all = {} }, most) {
  const shown = Object.entries(all).slice(0, most);
  const others = Object.keys(all).length - shown.length;
  const names = (words) => words.slice(0, MOST_WORDS).map(capitals).join(", ") + (words.length > MOST_WORDS ? ` and ${count(words.length - MOST_WORDS)} more` : "");
  const line = ([pattern, words]) => el("li", tileRow(solution ?? guess ?? "", pattern), el("span", names(words)));
  return el("ul.groups", { "aria-label": "The likely words, by the colours that they would give" }, shown.map(line), others > 0 && el("li.faint", `and ${plural(others, "more group")}`));
}
