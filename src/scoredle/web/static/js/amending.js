// @ts-check
// Putting a league right: a score, a player, and what is in doubt. Each mend is a step that can be undone.

import { dayName, dayOf } from "./days.js";
import { afterPause, button, el, form, reveal, select, wordInput } from "./dom.js";
import { count } from "./format.js";

const SCORES = Object.entries({ 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, X: 7, "No game": 0 });
const FIRST_DOUBTS = 3;

/**
 * @typedef {import("./league.js").LeagueScreen} LeagueScreen
 * @typedef {{place: string, name: string, puzzle?: number, typed?: string}} Chosen a player or one of their scores, and the card in which it was tapped
 */

/**
 * @param {LeagueScreen} screen
 * @param {Chosen} chosen
 */
export function mendButton(screen, chosen, text, label = text) {
  const isOpen = ["place", "name", "puzzle"].every((key) => screen.state.chosen?.[key] === chosen[key]);
  return button(text, () => screen.set({ chosen }), { class: "cell", "aria-label": label, "aria-pressed": isOpen });
}

/**
 * What can be done to the player or the score that was tapped at this `place`.
 * @param {LeagueScreen} screen
 * @param {api.LeagueState} league
 */
export function mendPanel(screen, { players, retired }, place) {
  const { chosen } = screen.state;
  if (!chosen || chosen.place !== place) return null;
  const { name, puzzle, typed = name } = chosen;
  const panel = (title, ...content) =>
    el("div.question.stack", { key: `${name} ${puzzle}`, ref: reveal }, el("div.titled", el("b", title), button("Close", () => screen.escape(), { class: "quiet" })), ...content);
  if (puzzle !== undefined) {
    const scores = SCORES.map(([label, score]) => button(label, () => screen.amend({ score: { name, puzzle, score } })));
    return panel(`${name}, ${dayName(dayOf(puzzle))}`, afterPause(puzzle, "", scores));
  }
  const join = (other) => other.trim() && screen.amend({ joins: { [name]: other } });
  const others = [...players.map((one) => one.name), ...retired].filter((other) => other !== name).sort();
  return panel(
    name,
    form("inline", () => typed !== name && join(typed), el("label", "Name", wordInput(typed, (text) => screen.set({ chosen: { ...chosen, typed: text } }), { maxLength: 100 })), el("button", "Rename")),
    others.length > 0 && select("Is the same player as", Object.fromEntries([["", "Choose one"], ...others.map((other) => [other, other])]), "", join),
    !retired.includes(name) && afterPause(name, "", button(`Retire ${name}`, () => screen.amend({ retire: name }))),
    el("span.faint", "A retired player keeps past points, and is left out of the rankings until they play again."),
  );
}

/**
 * @param {LeagueScreen} screen
 * @param {api.LeagueState} league
 */
export function doubts(screen, { conflicts, lookalikes }) {
  const item = (text, ...choices) => el("li", { key: text }, el("p", text), afterPause(text, "", choices));
  const choice = (name, puzzle, score) => button(`Count the ${SCORES[score - 1][0]}`, () => screen.amend({ score: { name, puzzle, score } }));
  const items = [
    ...lookalikes.map(({ name, other }) => item(`${name} and ${other} may be one player.`, button(`Join them as ${other}`, () => screen.amend({ joins: { [name]: other } })))),
    ...conflicts.map(([{ name, puzzle, scores }, text]) => item(text, scores.map((score) => choice(name, puzzle, score)))),
  ];
  const more = items.slice(FIRST_DOUBTS);
  return items.length > 0 && el("section.card", el("h2", "To check"), el("ul.list", items.slice(0, FIRST_DOUBTS)), more.length > 0 && el("details", el("summary", `${count(more.length)} more`), el("ul.list", more)));
}
