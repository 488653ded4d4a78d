// Small charts, made of boxes with their figures in text beside them.

import { el } from "./dom.js";
import { capitals, count, fixed, plural, signed } from "./format.js";

/** Each bar is {label, from, to, text, kind}. */
export function bars(list, least = 0) {
  const ends = list.flatMap((bar) => [bar.from, bar.to]);
  const low = Math.min(least, ...ends);
  const share = (length) => `${(100 * length) / (Math.max(...ends) - low || 1)}%`;
  const draw = ({ label, from, to, text, kind = "" }) => {
    const style = { left: share(Math.min(from, to) - low), width: share(Math.abs(to - from)) };
    return [el("span", label), el("span.track", from !== to && el("span.bar", { class: kind, style })), el("span", text)];
  };
  return el("div.bars", list.map(draw));
}

/** How par, each loss and each piece of luck add up to the guesses taken. */
export function waterfall(review) {
  let level = review.par;
  const step = (label, change) => {
    const from = level;
    level += change;
    return { label, from, to: level, text: signed(change), kind: change > 0 ? "up" : "down" };
  };
  const steps = review.turns
    .flatMap((turn) => [step(`${capitals(turn.guess)}: choice`, turn.loss), step(`${capitals(turn.guess)}: ${turn.luck < 0 ? "unlucky" : "lucky"}`, -turn.luck)])
    .filter((bar) => Math.abs(bar.to - bar.from) >= 0.005);
  const end = review.over ? (review.won ? "Guesses taken" : "Lost, counted as") : "Now expected";
  return bars([
    { label: "Par", from: 0, to: review.par, text: fixed(review.par) },
    ...steps,
    { label: end, from: 0, to: level, text: fixed(level) },
  ]);
}

/** A column for each group that a guess makes, on a scale up to `tallest` words. */
export function groupChart({ groups }, tallest) {
  const actual = groups.find((group) => group.actual);
  const caption = `${plural(groups.length, "group")}, the largest of ${count(groups[0].size)}`;
  const column = (group) =>
    el("span", {
      class: group.actual ? "actual" : "",
      title: `${group.pattern}, ${plural(group.size, "word")}: ${group.words.join(" ")}`,
      style: { height: `${(85 * group.size) / tallest}%` },
    });
  return [
    el("div.groups", { class: groups.length > 70 ? "dense" : "", "aria-hidden": true }, groups.map(column)),
    el("p.faint", caption, actual && `. The answer was in one of ${count(actual.size)} (▾).`),
  ];
}
