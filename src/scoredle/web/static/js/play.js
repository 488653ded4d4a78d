// @ts-check
// Play. The games are saved elsewhere; this browser only remembers which one is open, and what is typed in it.

import { drawBoards, turnOf } from "./boards.js";
import { dayName, dayOf, puzzleOf, today } from "./days.js";
import { afterPause, announce, button, DOUBLE_TAP, el, form } from "./dom.js";
import { capitals, guesses, plural, wordsLeft } from "./format.js";
import { keyboard, keyOf, typedAfter } from "./keyboard.js";
import { linkTo } from "./links.js";
import { recall, remember, tab } from "./memory.js";
import { focus, Screen, waiting } from "./screen.js";
import { looks, variantRules } from "./settings.js";
import { spokenRow } from "./tiles.js";

const PATIENCE = 15_000; // milliseconds, for a move
const NYT_LISTS = ["nyt", "nyt-2309", "original"];
const [REFUSED, NOT_FOUND] = [400, 404];

/** @typedef {import("./api.js").Ask} Ask */

/** @param {api.Settings} settings */
const slotOf = ({ words, length, variant }) => `open.${words}.${length}.${variant}`;

/**
 * What was asked for to get the latest game. It is saved with its first guess, and until then this gives it again.
 * @returns {{daily?: boolean, seed?: number, puzzle?: number} | null}
 */
function wishFor(id) {
  const { id: latest, ...wish } = recall("play.past", {});
  return id === latest ? wish : null;
}

const randomWish = () => ({ seed: Math.floor(Math.random() * 2 ** 31) });

export class PlayScreen extends Screen {
  /** `typed` has the letters of the game's next row. `said` is a hint or a remark, in place of the usual line. `pastDay` is being chosen. */
  state = {
    game: /** @type {api.GameState | null} */ (null),
    typed: /** @type {string[]} */ ([]),
    nudges: /** @type {string[]} */ ([]),
    said: "",
    isFresh: false,
    pastDay: /** @type {string | null} */ (null),
  };
  /** Keys wait their turn, so that quick typing is not lost while a guess is being checked. */
  keys = Promise.resolve();
  /** A double tap must not skip a nudge's warning. */
  nudgedAt = 0;

  get game() {
    return /** @type {api.GameState} */ (this.state.game);
  }

  open() {
    this.listen(document, "keydown", (event) => this.onKey(event));
    this.listen(document, "visibilitychange", () => document.hidden || this.catchUp());
    this.listen(window, "resize", () => this.paint());
    return this.attempt("screen", "Setting up the board", async (ask) => this.show(await this.resume(ask)));
  }

  paint() {
    super.paint();
    this.place.querySelector(".boards:not(.several) :is(.current, .fresh:last-child)")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Ask} ask */
  async begin(ask, wish, settings = variantRules()) {
    const game = await ask("POST /games", { wish: { settings, ...(settings.variant !== "adversary" && wish) } });
    remember("play.past", { id: game.id, ...wish });
    return game;
  }

  /** The game that is open stays so, if the calendar lacks that day. */
  playPast() {
    const puzzle = puzzleOf(this.state.pastDay);
    if (!(puzzle >= 0)) return this.refuse("hint", "Choose a day from 19 June 2021 on.");
    this.attempt("hint", "Setting up the board", async (ask) => {
      const game = await this.begin(ask, { puzzle });
      this.leaveGame();
      this.show(game);
      this.focusBoards();
    });
  }

  leaveGame() {
    this.keys = Promise.resolve();
    this.parameters.delete("game");
    history.replaceState(history.state, "", "#play");
    ["move", "catch up"].forEach((slot) => this.drop(slot));
    Object.assign(this.state, { game: null, pastDay: null });
  }

  escape() {
    this.state.pastDay = null;
    super.escape();
  }

  /**
   * The open game. One that is not under way gives way to the day's puzzle or to new rules, once its end has been seen.
   * @param {Ask} ask
   */
  async resume(ask) {
    const [named, rules] = [this.parameters.get("game"), variantRules()];
    if (named) return ask("GET /games/{game_id}", { game_id: named });
    const id = this.state.game?.id ?? recall(slotOf(rules));
    const gone = (error) => ([REFUSED, NOT_FOUND].includes(error.status) ? null : Promise.reject(error));
    const game = id && (await ask("GET /games/{game_id}", { game_id: id }).catch(gone));
    const isUnseen = game && turnOf(game) > (recall("play.seen", {})[game.id] ?? Infinity);
    const wish = recall("play.seen", {})[id] === 0 && wishFor(id);
    if (!game && wish) return this.begin(ask, wish);
    if (!game || (game.day < today() && !isUnseen && (game.over || !turnOf(game)))) return this.begin(ask, { daily: true });
    const isOutdated = !turnOf(game) && (game.settings.mode !== rules.mode || (game.settings.prior !== rules.prior && game.puzzle === null));
    return isOutdated ? this.begin(ask, wish || { daily: game.kind === "daily" }) : game;
  }

  /** Back from another tab, another app or the night, the board catches up. */
  catchUp() {
    if (!this.state.game || this.isBusy("move")) return;
    this.attempt("catch up", "Looking", async (ask) => {
      const game = await this.resume(ask);
      if (game.id !== this.game.id || turnOf(game) !== turnOf(this.game)) this.show(game);
    });
  }

  switchTo(daily) {
    this.leaveGame();
    this.drop("hint");
    this.attempt("screen", "Setting up the board", async (ask) => {
      this.show(await this.begin(ask, daily ? { daily } : randomWish()));
      this.focusBoards();
    });
  }

  /** @param {api.GameState} game */
  show(game, isFresh = false) {
    const { turn, letters = [] } = tab.recall(`typed.${game.id}`, {});
    // Letters that stand on the board by now were played, though the reply was lost.
    const wasPlayed = game.boards.some(({ rows }) => rows[turn]?.guess === letters.join(""));
    if (!this.parameters.has("game")) remember(slotOf(game.settings), game.id);
    const unfinished = Object.entries(recall("play.seen", {})).filter(([id]) => id !== game.id).slice(-20);
    remember("play.seen", Object.fromEntries(game.over ? unfinished : [...unfinished, [game.id, turnOf(game)]]));
    if (!this.isBusy("move")) this.drop("move");
    if (turnOf(game)) this.drop("hint");
    Object.assign(this.state, { game, nudges: [], said: "", isFresh });
    this.type(wasPlayed || isFresh ? [] : letters);
  }

  type(typed) {
    tab.remember(`typed.${this.game.id}`, typed.length ? { turn: turnOf(this.game), letters: typed } : null);
    this.set({ typed });
  }

  focusBoards() {
    const boards = this.place.querySelector(".boards");
    if (boards instanceof HTMLElement) focus(boards);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.state.game || !keyOf(event)) return;
    event.preventDefault();
    this.focusBoards(); // so that Enter now means this word
    this.press(event.key);
  }

  press(key) {
    this.keys = this.keys.then(() => {
      const { game, typed } = this.state;
      if (!game || game.over) return;
      if (key === "Enter") return this.submit();
      this.drop("move");
      this.type(typedAfter(typed, key, game.settings));
    });
  }

  /**
   * A game is saved with its first guess, and a restart may have forgotten it before that.
   * @template Reply
   * @param {Ask} ask
   * @param {(id: string) => Promise<Reply>} work
   */
  async inGame(ask, work) {
    const { id, kind, settings } = this.game;
    try {
      return await work(id);
    } catch (error) {
      if (error.status !== NOT_FOUND || turnOf(this.game)) throw error;
      const { typed } = this.state;
      this.show(await this.begin(ask, wishFor(id) ?? { daily: kind === "daily", puzzle: this.game.puzzle }, settings));
      this.type(typed);
      return work(this.game.id);
    }
  }

  /** A move names its turn, so it is played once however often it is sent. */
  submit() {
    const { typed } = this.state;
    const turn = turnOf(this.game);
    // The second tap on Enter finds an empty row, and should not scold.
    if (typed.length < this.game.settings.length) return typed.length ? this.refuse("move", "Not enough letters.") : undefined;
    const move = { word: typed.join(""), turn, mode: this.game.settings.mode };
    this.drop("catch up");
    return this.attempt("move", "Checking", async (ask) => {
      const game = await this.inGame(ask, (id) => ask("POST /games/{game_id}/guesses", { game_id: id, move }, PATIENCE));
      this.show(game, true);
      if (game.caught_up && !game.over) this.set({ said: "This game went on elsewhere, so your word was not played." });
      const rows = game.boards.map((board) => board.rows[turn]);
      const spoken = rows.flatMap((row, board) =>
        row ? (rows.length > 1 ? `Board ${board + 1}: ` : "") + spokenRow(row.guess, row.pattern) + (looks.counts ? `. ${wordsLeft(row)}` : "") : [],
      );
      announce([...spoken, game.over ? outcome(game) : ""].join(". "));
    });
  }

  nudge() {
    const say = (/** @type {string[]} */ [said, ...rest]) => this.set({ said, nudges: rest.length ? rest : [said] });
    const isSecondTap = this.state.said.includes("next nudge") && performance.now() - this.nudgedAt < DOUBLE_TAP;
    if (this.isBusy("hint") || this.isBusy("move") || isSecondTap) return;
    this.nudgedAt = performance.now();
    this.drop("move");
    if (this.state.nudges.length) return say(this.state.nudges);
    this.attempt("hint", "Thinking", async (ask) => {
      const { nudges } = await this.inGame(ask, (id) => ask("POST /games/{game_id}/nudges", { game_id: id }));
      say(nudges);
    });
  }

  check() {
    const { game, typed } = this.state;
    if (this.isBusy("hint") || this.isBusy("move")) return;
    this.drop("move");
    if (typed.length < this.game.settings.length) return this.set({ said: "Type a word first. Check says how good it is, without playing it." });
    this.attempt("hint", "Thinking", async (ask) => {
      const { text } = await this.inGame(ask, (id) => ask("POST /games/{game_id}/check", { game_id: id, move: { word: typed.join("") } }));
      if (game === this.state.game || !turnOf(this.game)) this.set({ said: text });
    });
  }

  dayPicker() {
    const oninput = ({ target }) => this.set({ pastDay: target.value });
    const day = el("input", { type: "date", "aria-label": "The NYT's puzzle of", value: this.state.pastDay, min: dayOf(0), max: today(), oninput });
    return form("controls.centred", () => this.playPast(), day, el("button.primary", "Play it"), button("Cancel", () => this.escape()));
  }

  draw() {
    const { game, typed, said, isFresh, pastDay } = this.state;
    if (!game) return waiting(this);
    const go = (label, daily, kind = "") => button(label, () => this.switchTo(daily), { class: kind });
    const isTodays = game.kind === "daily" && game.day === today() && !this.parameters.has("game");
    const hasPast = variantRules().variant === "classic" && NYT_LISTS.includes(variantRules().words);
    const controls = el(
      "div.controls.centred",
      variantRules().variant !== "adversary" && !isTodays && button("Daily", () => this.switchTo(true), { "aria-label": "Today's daily", class: game.kind === "daily" ? "primary" : "" }),
      !game.over && go(game.kind === "daily" ? "Random" : "New", false),
      hasPast && button("Past", () => this.set({ pastDay: dayOf(puzzleOf(today()) - 1) })),
      !game.over && button("Hint", () => this.nudge()),
      !game.over && game.settings.variant === "classic" && button("Check", () => this.check()),
      game.unfinished > 0 && el("a.button", { href: "#statistics", "aria-label": plural(game.unfinished, "unfinished game") }, `${game.unfinished} open`),
    );
    const review = game.over && game.settings.variant !== "adversary" && el("a.button.primary", { href: reviewOf(game) }, "Review this game");
    const error = this.tasks.get("move")?.error;
    return el(
      "div.play",
      el("h2.spoken", "Play"),
      pastDay === null ? controls : this.dayPicker(),
      drawBoards(game, typed.join(""), { isFresh, isRefused: Boolean(error && !error.mayPass) }),
      el("div.message", { "aria-live": "polite" }, this.status("move") || this.status("hint") || said || facts(game)),
      game.over
        ? afterPause(game.id, "centred ending", review, go("Play another", false, review ? "" : "primary"))
        : keyboard(game.keyboard, game.boards.filter((board) => !board.won), (key) => this.press(key)),
    );
  }
}

/** @param {api.GameState} game */
function reviewOf({ id, settings, boards, answers, max_guesses: limit }) {
  if (boards.length === 1) return `#review?game=${id}`;
  const { rows } = boards.reduce((longest, board) => (board.rows.length > longest.rows.length ? board : longest));
  return linkTo({ settings, guesses: rows.map(({ guess }) => guess), answer: answers?.join(","), max_guesses: limit });
}

/** @param {api.GameState} game */
function outcome(game) {
  const { answers, boards, won } = game;
  if (won) return `You won in ${guesses(turnOf(game))}!`;
  const missed = answers?.filter((_, board) => !boards[board].won).map(capitals).join(", ");
  return `Out of guesses. ${boards.length > 1 ? "Not found:" : "It was"} ${missed}.`;
}

/** @param {api.GameState} game */
function facts(game) {
  const { boards, day, kind, max_guesses: limit, over, settings } = game;
  if (over) return el("b", outcome(game));
  const left =
    boards.length > 1
      ? `${boards.filter((board) => !board.won).length} of ${boards.length} boards to go, ${guesses((limit ?? 0) - turnOf(game))} left`
      : looks.counts && wordsLeft(boards[0].rows.at(-1) ?? boards[0]);
  const adversary = settings.variant === "adversary" && (turnOf(game) ? "The adversary" : "The adversary has no fixed answer: it dodges until you leave it one word");
  const puzzle = game.puzzle ?? wishFor(game.id)?.puzzle ?? null;
  const parts = [adversary, kind === "daily" && `Daily of ${dayName(day)}`, puzzle !== null && `NYT of ${dayName(dayOf(puzzle))}`, settings.mode !== "normal" && `${settings.mode} mode`, left];
  return el("span.faint", parts.filter(Boolean).join(" · "));
}
