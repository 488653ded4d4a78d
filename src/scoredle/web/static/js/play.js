// The Play view.

import { get, post } from "./api.js";
import { announce, busy, button, el, errorLine, fill } from "./dom.js";
import { capitals, guesses, lower, wordsLeft } from "./format.js";
import { keyboard } from "./keyboard.js";
import { recall, remember } from "./memory.js";
import { looks, rules, variantName, variantRules } from "./settings.js";
import { countsBeside, spokenRow, tileRow } from "./tiles.js";

const USUAL_ROWS = 6;
const MOST_EMPTY_ROWS = 13;

export async function showPlay(main, _parameters, left) {
  fill(main, busy("Setting up the board"));
  const view = new PlayView(main);
  document.addEventListener("keydown", (event) => view.onKey(event), { signal: left });
  await view.open(recall("daily", true));
}

class PlayView {
  typed = [];
  nudges = [];
  moves = Promise.resolve();

  constructor(main) {
    this.main = main;
  }

  /** Today's puzzle, or the practice game of these rules: the one begun, unless `anew`. */
  async open(daily, anew = false) {
    const canBeDaily = rules.variant !== "adversary";
    daily &&= canBeDaily;
    const slot = `practice.${JSON.stringify(rules)}`;
    const id = !daily && !anew && recall(slot);
    const begun = id && (await get(`games/${id}`).catch(() => null));
    this.game = begun || (await post("games", { settings: variantRules(), daily }));
    if (!daily) remember(slot, this.game.id);
    if (canBeDaily) remember("daily", daily);
    this.typed = [];
    this.nudges = [];
    this.draw();
  }

  get turn() {
    return Math.max(...this.game.boards.map((board) => board.rows.length));
  }

  onKey(event) {
    const isForControl = event.key === "Enter" && event.target.closest("button, a");
    const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (!this.game || isForControl || isShortcut || document.querySelector("dialog[open]")) return;
    if (/^(\p{L}\p{M}*|Enter|Backspace)$/u.test(event.key)) {
      event.preventDefault();
      this.boards.focus({ preventScroll: true }); // so that Enter now means this word
      this.press(event.key);
    }
  }

  /** Keys wait their turn, so that quick typing is not lost while a guess is being checked. */
  press(key) {
    this.moves = this.moves.then(async () => {
      if (this.game.over) return;
      if (key === "Enter") return this.submit();
      if (key === "Backspace") this.typed.pop();
      else if (this.typed.length < this.game.settings.length) this.typed.push(lower(key));
      this.drawBoards();
    });
  }

  async submit() {
    if (this.typed.length < this.game.settings.length) return this.refuse("Not enough letters");
    try {
      this.game = await post(`games/${this.game.id}/guesses`, { word: this.typed.join("") });
    } catch (error) {
      return this.refuse(error.message);
    }
    this.typed = [];
    this.nudges = [];
    this.draw(true);
    const lines = this.game.boards.flatMap((board, number, { length: several }) => {
      const row = board.rows[this.turn - 1];
      const name = several > 1 ? `Board ${number + 1}: ` : "";
      return row ? name + spokenRow(row.guess, row.pattern) + (looks.counts ? `. ${wordsLeft(row)}` : "") : [];
    });
    announce([...lines, this.game.over ? this.outcome : ""].join(". "));
    if (this.game.over) this.main.querySelector(".primary").focus();
  }

  refuse(reason) {
    fill(this.message, errorLine(reason));
    this.drawBoards({ refused: true });
  }

  async nudge() {
    const turn = this.turn;
    try {
      if (!this.nudges.length) {
        fill(this.message, busy("Thinking"));
        const nudges = await post(`games/${this.game.id}/nudges`);
        if (turn !== this.turn) return;
        this.nudges = nudges;
      }
      fill(this.message, this.nudges.length > 1 ? this.nudges.shift() : this.nudges[0]);
    } catch (error) {
      this.refuse(error.message);
    }
  }

  get outcome() {
    const { answers, boards, won } = this.game;
    if (won) return `You won in ${guesses(this.turn)}!`;
    const missed = answers.filter((_, board) => !boards[board].won).map(capitals).join(", ");
    return `Out of guesses. ${boards.length > 1 ? "Not found:" : "It was"} ${missed}.`;
  }

  draw(fresh = false) {
    const { game } = this;
    const focused = this.main.contains(document.activeElement) && document.activeElement.dataset.key;
    const daily = game.kind === "daily";
    const go = (...how) => this.open(...how).then(() => this.boards.focus(), (error) => this.refuse(error.message));
    const open = game.boards.filter((board) => !board.won);
    const { variant } = game.settings;
    const status =
      game.boards.length > 1
        ? `${open.length} of ${game.boards.length} boards to go, ${guesses(game.max_guesses - this.turn)} left`
        : looks.counts && wordsLeft(game.boards[0].rows.at(-1) ?? game.boards[0]);
    this.boards = el("div.boards", { tabindex: -1, class: game.boards.length > 1 ? "several" : "" });
    this.message = el("div.message", { "aria-live": "polite" }, game.over ? el("b", this.outcome) : el("span.faint", status));
    const ending = el(
      "div.controls.centred",
      variant === "classic" && el("a.button.primary", { href: `#review?game=${game.id}` }, "Review this game"),
      button("Play another", () => go(false, true), { class: variant === "classic" ? "" : "primary" }),
    );
    const controls = el(
      "div.controls.centred",
      variant === "adversary"
        ? el("span.faint", `${variantName(variant)} dodges every guess`)
        : [
            button("Daily", () => go(true), { "aria-pressed": daily }),
            button("Random", () => go(false), { "aria-pressed": !daily }),
          ],
      !daily && !game.over && button("New", () => go(false, true)),
      !game.over && button("Hint", () => this.nudge()),
      game.settings.mode !== "normal" && el("span.faint", `${game.settings.mode} mode`),
    );
    const keys = game.over ? ending : keyboard(game.keyboard, open, (key) => this.press(key));
    fill(this.main, el("div.play", el("h2.spoken", "Play"), controls, this.message, this.boards, keys));
    this.drawBoards({ fresh });
    if (focused) this.main.querySelector(`[data-key="${focused}"]`)?.focus();
  }

  drawBoards({ fresh = false, refused = false } = {}) {
    const { game, turn } = this;
    const { length } = game.settings;
    // Several boards grow row by row, so that more of them fit on the screen.
    const fewest = game.boards.length > 1 ? 1 : Math.min(game.max_guesses ?? USUAL_ROWS, MOST_EMPTY_ROWS);
    const height = (board) => Math.max(fewest, board.rows.length + !(board.won || game.over));
    const line = (board, index) => {
      const row = board.rows[index];
      if (row) {
        const counted = looks.counts && !(board.won && row === board.rows.at(-1));
        const isNew = fresh && index === turn - 1;
        return el("div.line", { class: isNew ? "fresh" : "" }, tileRow(row.guess, row.pattern), counted && countsBeside(row));
      }
      const isCurrent = index === turn && !board.won;
      const typed = isCurrent ? this.typed.join("") : "";
      return el("div.line", { class: isCurrent && refused ? "refused" : "" }, tileRow(typed, "", length));
    };
    const draw = (board, number) =>
      el(
        "div.board",
        { role: "group", "aria-label": `Board ${number + 1}`, style: { "--length": length } },
        game.boards.length > 1 && el("small.faint", { "aria-hidden": true }, `Board ${number + 1}`),
        Array.from({ length: height(board) }, (_, index) => line(board, index)),
      );
    fill(this.boards, game.boards.map(draw));
  }
}
