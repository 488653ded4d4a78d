// The Statistics view.

import { get } from "./api.js";
import { bars } from "./charts.js";
import { busy, button, card, el, fill, table } from "./dom.js";
import { capitals, count, fixed, percent, signed } from "./format.js";
import { rules, variantName } from "./settings.js";

const KINDS = { daily: "Daily", practice: "Random", nyt: "NYT" };

export async function showStatistics(main, parameters) {
  const variant = parameters.get("variant") ?? rules.variant;
  fill(main, busy("Counting"));
  const { statistics, games, variants } = await get(`history?${new URLSearchParams({ variant })}`);
  const { played, won } = statistics;
  const figures = {
    Played: count(played),
    Won: played ? percent(won / played) : "–",
    ...(variant !== "adversary" && { "Daily streak": count(statistics.streak), "Best streak": count(statistics.best_streak) }),
  };
  const choices = [...new Set([...variants, variant])];
  const choice = (one) =>
    button(variantName(one), () => (location.hash = `statistics?variant=${one}`), { "aria-pressed": one === variant });
  const isGraded = variant === "classic";
  const overview = card(
    "Statistics",
    el("dl.figures", Object.entries(figures).map(([name, value]) => el("div", el("dt", name), el("dd", value)))),
  );
  const chooser = (choices.length > 1 || !isGraded) && el("div.controls.centred", choices.map(choice));
  const rest = played
    ? [
        card("Guesses taken", histogram(statistics)),
        isGraded && card("Skill and luck", trend(statistics)),
        card("Past games", pastGames(games, isGraded)),
      ]
    : el("p.centred", "No finished games yet. ", el("a", { href: "#play" }, "Play one."));
  fill(main, el("div.stack.narrow", chooser, overview, rest));
}

function histogram({ distribution, played, won }) {
  const taken = Object.keys(distribution).map(Number);
  const first = Math.min(...taken) >= 6 ? Math.min(...taken) : 1;
  const bar = (label, games, kind) => ({ label, from: 0, to: games, text: count(games), kind });
  const wins = Array.from({ length: Math.max(6, ...taken) - first + 1 }, (_, index) => first + index);
  return bars([...wins.map((n) => bar(String(n), distribution[n] ?? 0, "win")), bar("Lost", played - won)]);
}

function trend({ months, mean_loss: loss, mean_luck: luck }) {
  if (!months.length) return el("p.faint", "Review a game to see how much was skill and how much was luck.");
  const chart = (key, show, kindOf) =>
    bars(months.slice(-12).map((month) => ({ label: month.month, from: 0, to: month[key], text: show(month[key]), kind: kindOf(month[key]) })));
  return el(
    "div.stack",
    el("div", el("h3", `Guesses lost to perfect play: ${fixed(loss)} a game`), chart("loss", fixed, () => "")),
    el("div", el("h3", `Guesses saved by luck: ${signed(luck)} a game`), chart("luck", signed, (value) => (value < 0 ? "up" : "down"))),
    el("p.faint", "Monthly means of the games that you reviewed."),
  );
}

function pastGames(games, isGraded) {
  const answers = (game) => game.answers.map(capitals).join(" ");
  const grades = ({ loss, luck }) => (loss === null ? ["–", "–"] : [fixed(loss), signed(luck)]);
  const row = (game) => [
    isGraded ? el("a", { href: `#review?game=${game.id}` }, answers(game)) : answers(game),
    el("span.when", el("span", KINDS[game.kind]), el("span", game.day)),
    game.status === "won" ? String(game.guesses.length) : "lost",
    ...(isGraded ? grades(game) : []),
  ];
  return table(["Answer", "Game", "Guesses", ...(isGraded ? ["Loss", "Luck"] : [])], games.map(row));
}
