// The Statistics view.

import { get, remove } from "./api.js";
import { bars } from "./charts.js";
import { coachPanel } from "./coach.js";
import { dataCard } from "./data.js";
import { dayName } from "./days.js";
import { busy, button, card, carefulButton, el, fill, load, table } from "./dom.js";
import { capitals, count, fixed, guesses, percent } from "./format.js";
import { changeRule, listName, rules, variantName } from "./settings.js";

const KINDS = { daily: "Daily", practice: "Random", nyt: "NYT" };
const FIRST_GAMES = 10;

export async function showStatistics(main, parameters) {
  const variant = parameters.get("variant") ?? rules.variant;
  const ask = (most = FIRST_GAMES) => get(`history?${new URLSearchParams({ variant, most })}`);
  fill(main, busy("Counting"));
  const { statistics, games, unfinished, variants } = await ask();
  const choices = [...new Set([...variants, variant])];
  const choice = (one) => button(variantName(one), () => (location.hash = `statistics?variant=${one}`), { "aria-pressed": one === variant });
  const listed = (shown) => [pastGames(shown), shown.length < statistics.played && button("Show more", () => showPast(5 * shown.length))];
  const showPast = (most) => load(past, "Counting", async () => listed((await ask(most)).games));
  const past = el("div", listed(games));
  const onGraded = () => showPast(FIRST_GAMES);
  const figures = statistics.played
    ? [overview(statistics, variant), card("Past games", past)]
    : el(
        "section.card.empty",
        el("h2", "No finished games yet"),
        el("p", "Save today's Wordle, or play one here. Your streaks, your skill and your habits will gather on this page."),
        el("div.controls.centred", el("a.button.primary", { href: "#review" }, "Add a game"), el("a.button", { href: "#play" }, "Play")),
      );
  const own = el(
    "div.stack",
    (choices.length > 1 || variant !== "classic") && el("div.controls.centred", choices.map(choice)),
    unfinished.length > 0 && card("Unfinished games", el("ul.list", unfinished.map(unfinishedGame))),
    figures,
  );
  const league = card("The league", el("p.faint", "Who in your group chat is really the best?"), el("a.button", { href: "#league" }, "Rank your group"));
  const data = [league, dataCard(() => dispatchEvent(new Event("hashchange")))];
  const isCoached = variant === "classic" && statistics.played > 0;
  fill(main, isCoached ? el("div.split.even", own, el("div.stack", coachPanel(rules, onGraded), data)) : el("div.stack.narrow", own, data));
}

function overview(statistics, variant) {
  const { played, won, mean, streaks } = statistics;
  const own = streaks[listName(rules)] ?? { streak: 0, best_streak: 0 };
  const figures = {
    Played: count(played),
    Won: percent(won / played),
    Guesses: mean ? fixed(mean) : "–",
    ...(variant !== "adversary" && { Streak: count(own.streak), "Best streak": count(own.best_streak) }),
  };
  const lists = Object.entries(streaks).map(([name, one]) => [name, count(one.streak), count(one.best_streak)]);
  return card(
    "Statistics",
    el("dl.figures", Object.entries(figures).map(([name, value]) => el("div", el("dt", name), el("dd", value)))),
    histogram(statistics),
    lists.some(([name]) => name !== listName(rules)) && table(["Word list", "Streak", "Best streak"], lists),
  );
}

function histogram({ distribution, played, won }) {
  const taken = Object.keys(distribution).map(Number);
  const first = taken.length && Math.min(...taken) >= 6 ? Math.min(...taken) : 1;
  const bar = (label, games, kind) => ({ label, from: 0, to: games, text: count(games), kind });
  const wins = Array.from({ length: Math.max(6, ...taken) - first + 1 }, (_, index) => first + index);
  return bars([...wins.map((n) => bar(String(n), distribution[n] ?? 0, "win")), bar("Lost", played - won)]);
}

const facts = (game) => `${KINDS[game.kind]} · ${dayName(game.day)} · ${listName(game)}`;

function deleteButton(game, row) {
  const status = el("span");
  const forget = () => load(status, "Deleting", () => remove(`games/${encodeURIComponent(game.id)}`).then(() => row().remove()));
  return [carefulButton("Delete", "Delete it?", forget), status];
}

function unfinishedGame(game) {
  const resume = () => {
    for (const key of ["words", "length", "variant"]) changeRule(key, game[key]);
    location.hash = `play?game=${encodeURIComponent(game.id)}`;
  };
  const text = el("span", `${variantName(game.variant)}, ${guesses(game.rows)}`, el("span.faint.under", facts(game)));
  const item = el("li.titled", text, el("span.controls", game.opens && button("Resume", resume), deleteButton(game, () => item)));
  return item;
}

function pastGames(games) {
  const row = (game) => {
    const answers = game.answers.slice(0, 4).map(capitals).join(" ");
    const isReviewed = game.opens && game.variant === "classic";
    const name = isReviewed ? el("a", { href: `#review?game=${encodeURIComponent(game.id)}` }, answers) : el("span", answers);
    return [
      [name, el("span.faint.under", facts(game), !game.opens && " · not loaded")],
      game.status === "won" ? String(game.rows) : "lost",
      isReviewed ? (game.loss === null ? "–" : fixed(game.loss)) : deleteButton(game, () => name.closest("tr")),
    ];
  };
  return table(["Game", "Guesses", "Lost by choices"], games.map(row));
}
