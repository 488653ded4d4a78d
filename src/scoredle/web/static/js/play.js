// The Play view. The server has the games; this browser only remembers which one is open.

import { abandonRequests, get, post } from "./api.js";
import { drawBoards } from "./boards.js";
import { dayName, today } from "./days.js";
import { announce, busy, button, el, failure, fill } from "./dom.js";
import { capitals, guesses, lower, plural, wordsLeft } from "./format.js";
import { keyboard } from "./keyboard.js";
import { recall, remember } from "./memory.js";
import { looks, rules, variantRules } from "./settings.js";
import { spokenRow } from "./tiles.js";

const PATIENCE = 15_000; // milliseconds, for a move
const [REFUSED, NOT_FOUND] = [400, 404];

const typedIn = new Map(); // by game, so that letters outlive a look elsewhere

export async function showPlay(main, parameters, left) {
  fill(main, busy("Setting up the board"));
  const view = new PlayView(main);
  document.addEventListener("keydown", (event) => view.onKey(event), { signal: left });
  document.addEventListener("visibilitychange", () => document.hidden || view.refresh(), { signal: left });
  addEventListener("resize", () => view.game && view.drawBoards(), { signal: left });
  view.show(await view.resume(parameters.get("game")));
  if (parameters.has("game")) history.replaceState(null, "", "#play");
}

const turnOf = (game) => Math.max(...game.boards.map((board) => board.rows.length));

class PlayView {
  slot = `open.${rules.words}.${rules.length}.${rules.variant}`;
  hasDaily = rules.variant !== "adversary";

  constructor(main) {
    this.main = main;
  }

  start(daily) {
    return post("games", { settings: variantRules(), daily: daily && this.hasDaily });
  }

  /** The open game. One that is not under way gives way to the day's puzzle, or to new rules. */
  async resume(wanted) {
    const id = wanted ?? recall(this.slot);
    const game = id && (await get(`games/${encodeURIComponent(id)}`).catch((error) => (!wanted && [REFUSED, NOT_FOUND].includes(error.status) ? null : Promise.reject(error))));
    if (!game || (game.day < today() && (game.over || !turnOf(game)))) return this.start(true);
    const isOutdated = !turnOf(game) && ["mode", "prior"].some((key) => game.settings[key] !== variantRules()[key]);
    return isOutdated ? this.start(game.kind === "daily") : game;
  }

  /** Back from another tab or from the night, the board catches up. */
  refresh() {
    const before = this.game;
    if (before && !this.isSending) this.resume().then((game) => this.game === before && !this.isSending && this.show(game), () => {});
  }

  async switchTo(open) {
    abandonRequests();
    this.isSending = this.isSwitching = true;
    this.moves = Promise.resolve();
    fill(this.message, busy("Setting up the board"));
    try {
      this.show(await open());
      this.boards.focus();
    } catch (error) {
      fill(this.message, failure(error, () => this.switchTo(open)));
    }
    this.isSending = this.isSwitching = false;
  }

  show(game, fresh = false) {
    if (game.id !== this.game?.id || turnOf(game) !== turnOf(this.game)) this.nudges = [];
    this.game = game;
    this.moves ??= Promise.resolve();
    if (!typedIn.has(game.id)) typedIn.set(game.id, []);
    remember(this.slot, game.id);
    this.draw(fresh);
  }

  get typed() {
    return typedIn.get(this.game.id);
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
    if (this.isSwitching) return;
    this.moves = this.moves.then(() => {
      if (this.game.over) return;
      if (key === "Enter") return this.submit();
      if (key === "Backspace") this.typed.pop();
      else if (this.typed.length < this.game.settings.length) this.typed.push(lower(key));
      if (this.message.querySelector(".error")) fill(this.message, this.status);
      this.drawBoards();
    });
  }

  /** A move names its turn, so the server plays it once however often it is sent. */
  async send(word) {
    const { id, kind, settings } = this.game;
    const move = { word, turn: turnOf(this.game), mode: settings.mode };
    const play = (game) => post(`games/${game}/guesses`, move, { patience: PATIENCE });
    const isForgotten = (error) => error.status === NOT_FOUND && !move.turn; // a game is saved with its first guess
    return play(id).catch(async (error) => (isForgotten(error) ? play((await this.start(kind === "daily")).id) : Promise.reject(error)));
  }

  async submit() {
    if (this.typed.length < this.game.settings.length) return this.refuse(new Error("Not enough letters"));
    const [word, turn] = [this.typed.join(""), turnOf(this.game)];
    this.isSending = true;
    fill(this.message, busy("Checking"));
    let game;
    try {
      game = await this.send(word);
    } catch (error) {
      return this.refuse(error, () => this.press("Enter"));
    } finally {
      this.isSending = false;
    }
    const rows = game.boards.map((board) => board.rows[turn]);
    this.typed.length = 0;
    this.show(game, true);
    if (game.caught_up && !game.over) fill(this.message, "This game went on elsewhere, so your word was not played.");
    const said = rows.flatMap((row, board) =>
      row ? (rows.length > 1 ? `Board ${board + 1}: ` : "") + spokenRow(row.guess, row.pattern) + (looks.counts ? `. ${wordsLeft(row)}` : "") : [],
    );
    announce([...said, game.over ? this.outcome : ""].join(". "));
    if (game.over) this.main.querySelector(".ending .primary").focus();
  }

  refuse(error, retry) {
    fill(this.message, failure(error, retry));
    this.drawBoards({ refused: !error.mayPass });
  }

  async nudge() {
    const { nudges } = this;
    try {
      if (!nudges.length) {
        fill(this.message, busy("Thinking"));
        const found = await post(`games/${this.game.id}/nudges`);
        if (nudges !== this.nudges) return;
        if (!nudges.length) nudges.push(...found.nudges);
      }
      fill(this.message, nudges.length > 1 ? nudges.shift() : nudges[0]);
    } catch (error) {
      if (nudges === this.nudges) fill(this.message, failure(error, () => this.nudge()));
    }
  }

  get outcome() {
    const { answers, boards, won } = this.game;
    if (won) return `You won in ${guesses(turnOf(this.game))}!`;
    const missed = answers.filter((_, board) => !boards[board].won).map(capitals).join(", ");
    return `Out of guesses. ${boards.length > 1 ? "Not found:" : "It was"} ${missed}.`;
  }

  get status() {
    const { boards, day, kind, max_guesses: limit, over, settings } = this.game;
    if (over) return el("b", this.outcome);
    const left =
      boards.length > 1
        ? `${boards.filter((board) => !board.won).length} of ${boards.length} boards to go, ${guesses(limit - turnOf(this.game))} left`
        : looks.counts && wordsLeft(boards[0].rows.at(-1) ?? boards[0]);
    const facts = [kind === "daily" && `Daily of ${dayName(day)}`, settings.mode !== "normal" && `${settings.mode} mode`, left];
    return el("span.faint", facts.filter(Boolean).join(" · "));
  }

  draw(fresh) {
    const { game } = this;
    const focused = this.main.contains(document.activeElement) && document.activeElement.dataset.key;
    const isTodays = game.kind === "daily" && game.day === today();
    const go = (label, daily, kind) => button(label, () => this.switchTo(() => this.start(daily)), { class: kind });
    const controls = el(
      "div.controls.centred",
      this.hasDaily && !isTodays && go("Today's daily", true, game.kind === "daily" ? "primary" : ""),
      !game.over && go(game.kind === "daily" ? "Random" : "New", false),
      !game.over && button("Hint", () => this.nudge()),
      game.unfinished > 0 && el("a.button", { href: "#statistics", "aria-label": plural(game.unfinished, "unfinished game") }, `${game.unfinished} open`),
    );
    const isClassic = game.settings.variant === "classic";
    const ending = el(
      "div.controls.centred.ending",
      isClassic && el("a.button.primary", { href: `#review?game=${game.id}` }, "Review this game"),
      go("Play another", false, isClassic ? "" : "primary"),
    );
    const scrolled = this.boards?.scrollTop ?? 0;
    this.boards = el("div.boards", { tabindex: 0, role: "group", "aria-label": "The game", class: game.boards.length > 1 ? "several" : "" });
    this.entry = el("div.typing");
    this.message = el("div.message", { "aria-live": "polite" }, this.status);
    const keys = game.over ? ending : keyboard(game.keyboard, game.boards.filter((board) => !board.won), (key) => this.press(key));
    fill(this.main, el("div.play", el("h2.spoken", "Play"), controls, this.boards, this.entry, this.message, keys));
    this.drawBoards({ fresh, scrolled });
    if (focused) this.main.querySelector(`[data-key="${focused}"]`)?.focus();
  }

  drawBoards(how) {
    drawBoards(this.boards, this.entry, this.game, this.typed.join(""), how);
  }
}
