// @ts-check
// Statistics: the player's figures and games, and the ways to the coach, the league and their data.

import { bars } from "./charts.js";
import { dataCard } from "./data.js";
import { dayName, dayOf } from "./days.js";
import { devicesCard } from "./devices.js";
import { afterPause, button, card, el, reveal, table } from "./dom.js";
import { capitals, count, fixed, guesses, percent } from "./format.js";
import { deleteGame } from "./saving.js";
import { Screen, waiting } from "./screen.js";
import { config, listKey, listTitle, rules, variantName } from "./settings.js";

const KINDS = { daily: "Daily", practice: "Practice", nyt: "NYT", elsewhere: "Played elsewhere" };
const FIRST_GAMES = 10;

/** @param {api.PastGame} game */
const facts = (game) => [game.puzzle === null ? KINDS[game.kind] : `NYT of ${dayName(dayOf(game.puzzle))}, as practice`, dayName(game.day), game.words !== config.defaults.words && listTitle(listKey(game))].filter(Boolean).join(" · ");

export class StatisticsScreen extends Screen {
  variant = this.parameters.get("variant") ?? rules.variant;
  state = {
    history: /** @type {api.PastGames | null} */ (null),
    most: Number(this.parameters.get("most")) || FIRST_GAMES,
    imported: /** @type {import("./data.js").Import | null} */ (null),
    devices: /** @type {api.Device[]} */ ([]),
    link: /** @type {api.Link | null} */ (null),
    code: "",
    shared: /** @type {import("./sharing.js").Shared | null} */ (null),
  };

  open() {
    this.listen(document, "visibilitychange", () => document.hidden || this.refresh());
    return this.refresh();
  }

  refresh() {
    return this.attempt("screen", "Counting", async (ask) => {
      const history = await ask("GET /history", { variant: this.variant, most: this.state.most });
      this.set({ history, devices: config.is_public ? (await ask("GET /devices", {})).devices : [] });
    });
  }

  escape() {
    Object.assign(this.state, { link: null, shared: null, imported: null });
    super.escape();
  }

  /** The address keeps the length of the list, so that Back finds the same place in it. */
  showMore() {
    this.state.most *= 5;
    history.replaceState(history.state, "", `#statistics?${new URLSearchParams({ variant: this.variant, most: String(this.state.most) })}`);
    this.refresh();
  }

  draw() {
    if (!this.state.history) return waiting(this);
    const { statistics, games, unfinished, variants, deleted } = this.state.history;
    const choices = [...new Set([...variants, this.variant])];
    const choice = (one) => button(variantName(one), () => (location.hash = `statistics?variant=${one}`), { "aria-pressed": one === this.variant });
    const past = card("Past games", el("ul.list.games", games.map((game) => this.pastGame(game))), games.length < statistics.played && button("Show more", () => this.showMore()));
    const empty = el(
      "section.card.empty",
      el("h2", "No finished games yet"),
      el("p", "Save today's Wordle, or play one here. Your streaks, your skill and your habits will gather on this page."),
      el("div.controls.centred", el("a.button.primary", { href: "#review" }, "Add a game"), el("a.button", { href: "#play" }, "Play")),
    );
    const isCoached = this.variant === "classic" && statistics.played > 0;
    const onward = el("div.controls.centred.onward", isCoached && el("a.button.primary", { href: "#coach" }, "Your coach"), el("a.button", { href: "#league" }, "Your group's league"));
    const own = el(
      "div.stack",
      this.tasks.get("screen")?.error && this.status("screen"),
      deleted && this.undoCard(deleted),
      (choices.length > 1 || this.variant !== "classic") && el("div.controls.centred", choices.map(choice)),
      statistics.played ? overview(statistics, this.variant) : empty,
      onward,
      unfinished.length > 0 && card("Unfinished games", el("ul.list", unfinished.map((game) => this.unfinishedGame(game)))),
      statistics.played > 0 && past,
    );
    return el("div.split", own, el("div.stack", dataCard(this), config.is_public && devicesCard(this)));
  }

  /** @param {api.PastGame} game */
  undoCard(game) {
    const undo = () =>
      this.attempt("undo", "Bringing it back", async (ask) => {
        await ask("POST /games/{game_id}/undeletion", { game_id: game.id });
        await this.refresh();
      });
    const text = el("span", "You deleted or replaced a game.", el("span.faint.under", facts(game)));
    return el("section.card", { key: game.id, "aria-label": "The deleted game", ref: reveal }, el("div.titled", text, afterPause(game.id, "", button("Undo", () => this.isBusy("undo") || undo()))), this.status("undo"));
  }

  /** @param {api.PastGame} game */
  item(game, text, ...controls) {
    return el("li", { key: game.id }, el("div.titled", text, el("span.controls", ...controls)), this.status(game.id));
  }

  /** @param {api.PastGame} game */
  deleteButton(game) {
    return button("Delete", () => deleteGame(this, game.id, game, () => this.refresh()), { class: "danger" });
  }

  /** @param {api.PastGame} game */
  unfinishedGame(game) {
    const text = el("span", `${variantName(game.variant)}, ${guesses(game.guesses.length)}`, el("span.faint.under", facts(game)));
    return this.item(game, text, game.opens && button("Resume", () => (location.hash = `play?game=${encodeURIComponent(game.id)}`)), this.deleteButton(game));
  }

  /** @param {api.PastGame} game */
  pastGame(game) {
    const answers = game.answers.slice(0, 4).map(capitals).join(" ");
    const isReviewed = game.opens && game.variant === "classic";
    const name = isReviewed ? el("a.name", { href: `#review?game=${encodeURIComponent(game.id)}` }, answers) : el("b.name", answers);
    const result = el("span.result", game.status === "won" ? guesses(game.guesses.length) : "Lost", game.scores && el("span.faint.under", `skill ${game.scores[0]}, luck ${game.scores[1]}`));
    return this.item(game, el("span", name, el("span.faint.under", facts(game), !game.opens && " · its word list is not loaded")), result, !isReviewed && this.deleteButton(game));
  }
}

/** @param {api.Statistics} statistics */
function overview(statistics, variant) {
  const { played, won, mean, streaks, skill, luck_score: luck } = statistics;
  const own = streaks[listKey(rules)] ?? { streak: 0, best_streak: 0 };
  const figures = {
    Played: count(played),
    Won: percent(won / played),
    Guesses: mean ? fixed(mean) : "–",
    ...(skill !== null && luck !== null && { Skill: skill.toFixed(), Luck: luck.toFixed() }),
    ...(variant !== "adversary" && { Streak: count(own.streak), "Best streak": count(own.best_streak) }),
  };
  const lists = Object.entries(streaks).map(([key, one]) => [listTitle(key), count(one.streak), count(one.best_streak)]);
  return card(
    "Statistics",
    el("dl.figures", Object.entries(figures).map(([name, value]) => el("div", el("dt", name), el("dd", value)))),
    histogram(statistics),
    Object.keys(streaks).some((key) => key !== listKey(rules)) && table(["Word list", "Streak", "Best streak"], lists),
  );
}

/** @param {api.Statistics} statistics */
function histogram({ distribution, played, won }) {
  const taken = Object.keys(distribution).map(Number);
  const first = taken.length && Math.min(...taken) >= 6 ? Math.min(...taken) : 1;
  const bar = (label, games, kind = "") => ({ label, from: 0, to: games, text: count(games), kind });
  const wins = Array.from({ length: Math.max(6, ...taken) - first + 1 }, (_, index) => first + index);
  return bars([...wins.map((n) => bar(String(n), distribution[n] ?? 0, "win")), bar("Lost", played - won)]);
}
