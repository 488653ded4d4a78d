// What the saved games say about the player's play, with charts.

import { post } from "./api.js";
import { bars } from "./charts.js";
import { busy, button, card, el, failure, fill, table } from "./dom.js";
import { capitals, count, fixed, plural, signed } from "./format.js";

const AT_ONCE = 5; // so few games are graded without being asked
const BATCH = 4;

export function coachPanel(settings, onGraded) {
  const panel = el("div.stack");
  const ask = async (most, goOn) => {
    try {
      const report = await post("coach", { settings, most });
      const lacking = report.games - report.graded;
      const isGrading = lacking > 0 && (most ? goOn < report.graded : lacking <= AT_ONCE);
      const offer = button(`Grade ${plural(lacking, "more game")}`, () => ask(BATCH, report.graded), { class: "primary" });
      const state = isGrading ? busy(`Grading: ${count(report.graded)} of ${count(report.games)}`) : !most && lacking > 0 && offer;
      fill(panel, state, report.graded > 0 && cards(report));
      if (isGrading) await ask(BATCH, report.graded);
      else if (most) onGraded();
    } catch (error) {
      fill(panel, failure(error, () => ask(0)));
    }
  };
  ask(0);
  return panel;
}

function cards(report) {
  return [
    card("Skill and luck", sums(report), report.remarks.map((text) => el("p.faint", text)), months(report)),
    report.habits.length > 0 && card("The habits that cost most", habits(report)),
    card("Openers", openers(report)),
    report.worst.length > 0 && card("The worst moves", el("ul.list", report.worst.map(move))),
  ];
}

function sums({ par, loss, luck, mean, skill }) {
  const chart = bars([
    { label: "Perfect play", from: 0, to: par, text: fixed(par) },
    { label: "Your choices", from: par, to: par + loss, text: signed(loss), kind: "up" },
    { label: "Your luck", from: par + loss, to: mean, text: signed(-luck), kind: luck < 0 ? "up" : "down" },
    { label: "You", from: 0, to: mean, text: fixed(mean), kind: "win" },
  ]);
  return [el("p", `Your skill is ${Math.round(skill)} of 99. This is how your guesses in a game add up, on average:`), chart];
}

function months(report) {
  const bar = ({ month, skill }) => ({ label: month, from: 0, to: skill, text: String(Math.round(skill)), kind: "win" });
  return report.months.length > 1 && [el("h3", "Skill by month"), bars(report.months.slice(-12).map(bar))];
}

function habits({ habits: all }) {
  const habit = ({ name, rows, loss, advice }) =>
    el(
      "li",
      el("b.sentence", name),
      bars([{ label: plural(rows, "row"), from: 0, to: loss, text: `${loss.toFixed(1)} guesses`, kind: "up" }], all[0].loss),
      el("p.faint", advice),
    );
  return el("ul.list", all.slice(0, 5).map(habit));
}

const openers = (report) =>
  table(
    ["Opener", "Games", "Guesses", "Costs a game"],
    report.openers.slice(0, 8).map((one) => [capitals(one.guess), count(one.games), fixed(one.mean), fixed(one.loss)]),
  );

const move = ({ game, day, row, guess, loss, reason }) =>
  el(
    "li",
    el("a", { href: `#review?game=${encodeURIComponent(game)}` }, `${capitals(guess)} in row ${row}, ${day}`),
    el("p.faint", `It cost ${fixed(loss)} guesses. ${reason}`),
  );
