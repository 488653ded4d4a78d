// @ts-check
// The coach: what the saved games say about the player's play, with charts.

import { bars } from "./charts.js";
import { dayName } from "./days.js";
import { button, card, el, table } from "./dom.js";
import { capitals, count, fixed, plural, signed } from "./format.js";
import { Screen, waiting } from "./screen.js";
import { rules } from "./settings.js";
import { smallBoard } from "./tiles.js";

const AT_ONCE = 5; // so few games are graded without being asked
const BATCH = 4;

export class CoachScreen extends Screen {
  state = { report: /** @type {api.Coaching | null} */ (null) };

  async open() {
    await this.attempt("screen", "Looking at your games", (ask) => this.fetch(ask, 0));
    const left = this.state.report?.waiting ?? 0;
    if (left && left <= AT_ONCE) this.grade();
  }

  /** @param {import("./api.js").Ask} ask */
  async fetch(ask, most) {
    const report = await ask("POST /coach", { wish: { settings: rules, most } });
    this.set({ report });
    return report;
  }

  grade() {
    this.attempt("grade", "Grading your games", async (ask) => {
      while ((await this.fetch(ask, BATCH)).waiting);
    });
  }

  draw() {
    const { report } = this.state;
    if (!report) return waiting(this);
    const { graded, waiting: left, estimated } = report;
    const pause = () => {
      this.drop("grade");
      this.paint();
    };
    const progress = card(
      "Your coach",
      el("p.faint", graded || left ? `${count(graded)} of ${plural(graded + left, "game")} graded against perfect play.` : "There is no finished one-board game to go by yet."),
      estimated > 0 && el("p.faint", `Some figures of ${plural(estimated, "game")} are estimates.`),
      report.remarks.map((text) => el("p.faint", text)),
      this.status("grade"),
      left > 0 && (this.isBusy("grade") ? button("Pause", pause) : button(`Grade ${plural(left, "more game")}`, () => this.grade(), { class: "primary" })),
    );
    return el("div.stack.narrow", progress, graded > 0 && cards(report));
  }
}

/** @param {api.Coaching} report */
const cards = (report) => [
  card("How you play", el("p", report.style), el("a.button.primary.wide", { href: "#practice" }, "Practise your weak spots")),
  card("Skill and luck", sums(report), months(report)),
  report.crowd !== null && card("You and other players", crowd(report)),
  report.habits.length > 0 && card("The habits that cost most", habits(report)),
  report.repertoire.length > 0 && card("Positions that keep coming up", el("ul.list", report.repertoire.map(fix))),
  card("Openers", openers(report)),
  report.worst.length > 0 && card("Moves to learn from", el("ul.list", report.worst.map(move))),
];

/** @param {api.Coaching} report */
function sums(report) {
  const [par, loss, luck, mean, skill] = [report.par, report.loss, report.luck, report.mean, report.skill].map(Number);
  const chart = bars([
    { label: "Perfect play", from: 0, to: par, text: fixed(par) },
    { label: "Your choices", from: par, to: par + loss, text: signed(loss), kind: "up" },
    { label: "Your luck", from: par + loss, to: mean, text: signed(-luck), kind: luck < 0 ? "up" : "down" },
    { label: "You", from: 0, to: mean, text: fixed(mean), kind: "win" },
  ]);
  return [el("p", `Your skill is ${Math.round(skill)} of 99. This is how your guesses in a game add up, on average:`), chart];
}

/** @param {api.Coaching} report */
function months(report) {
  const bar = ({ month, skill }) => ({ label: month, from: 0, to: skill, text: String(Math.round(skill)), kind: "win" });
  return report.months.length > 1 && [el("h3", "Skill by month"), bars(report.months.slice(-12).map(bar))];
}

/** @param {api.Coaching} report */
function crowd(report) {
  /** @param {api.Trend} trend */
  const row = ({ month, mean, crowd: others }) => [month, fixed(mean), others === null ? "" : `~${fixed(others)}`];
  return [
    el("p", `You take ${fixed(Number(report.mean))} guesses on average. By our estimate, most players take ${fixed(Number(report.crowd))} on the same answers.`),
    report.months.length > 1 && table(["Month", "You", "Most players"], report.months.slice(-12).map(row)),
  ];
}

/** @param {api.Coaching} report */
function habits({ habits: all }) {
  /** @param {api.HabitRecord} record */
  const habit = ({ name, rows, loss, advice, trend }) =>
    el(
      "li",
      el("b.sentence", name),
      bars([{ label: plural(rows, "row"), from: 0, to: loss, text: `${loss.toFixed(1)} guesses`, kind: "up" }], all[0].loss),
      el("p", advice),
      trend && el("p.faint", trend),
    );
  return el("ul.list", all.slice(0, 5).map(habit));
}

/** @param {api.Coaching} report */
const openers = (report) =>
  table(
    ["Opener", "Games", "Guesses", "Costs a game"],
    report.openers.slice(0, 8).map((one) => [capitals(one.guess), count(one.games), fixed(one.mean), fixed(one.loss)]),
  );

/** @param {api.RepertoireEntry} entry */
const fix = ({ clues, advice }) => el("li", smallBoard(clues.map((clue) => clue.split("="))), el("p", advice));

/** @param {api.WeakMove} move */
const move = ({ game, day, row, guess, loss, reason }) =>
  el(
    "li",
    el("a", { href: `#review?${new URLSearchParams({ game, row: String(row) })}` }, `${capitals(guess)} in row ${row}, ${dayName(day)}`),
    el("p.faint", `It cost ${fixed(loss)} guesses. ${reason}`),
  );
