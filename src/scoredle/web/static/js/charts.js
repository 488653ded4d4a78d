// Small charts, made of boxes with their figures in text beside them.

import { el } from "./dom.js";
import { capitals, count, fixed, plural, signed } from "./format.js";

/** Each bar is {label, from, to, text, kind}. The scale goes at least up to `reach`. */
export function bars(list, reach = 0) {
  const ends = [0, reach, ...list.flatMap((bar) => [bar.from, bar.to])];
  const low = Math.min(...ends);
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
    .flatMap((turn) => [step(`${capitals(turn.guess)}: choice`, turn.loss), step(`${capitals(turn.guess)}: luck`, -turn.luck)])
    .filter((bar) => Math.abs(bar.to - bar.from) >= 0.005);
  const end = review.over ? (review.won ? "Guesses taken" : "Lost, counted as") : "Now expected";
  return bars([
    { label: "Par", from: 0, to: review.par, text: fixed(review.par) },
    ...steps,
    { label: end, from: 0, to: level, text: fixed(level) },
  ]);
}

/** How a guess splits the likely words: a strip with a part for each group. One of size `actual` is marked. */
export function splitChart(sizes, actual) {
  const marked = sizes.indexOf(actual);
  const total = sizes.reduce((sum, size) => sum + size);
  const part = (size, place) => el("span", { class: place === marked ? "actual" : "", style: { "flex-grow": size } });
  const caption = `${plural(total, "likely word")} fell into ${plural(sizes.length, "group")}`;
  return [
    el("div.split-chart", { class: sizes.length > 40 ? "dense" : "", "aria-hidden": true }, sizes.map(part)),
    el("p.faint", caption, marked < 0 ? `, the largest of ${count(sizes[0])}.` : `. The answer's group had ${count(actual)}.`),
  ];
}
