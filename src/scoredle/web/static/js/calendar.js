// The calendar of the NYT's past answers, and the button that updates it.

import { get, post } from "./api.js";
import { dayName } from "./days.js";
import { button, el, load } from "./dom.js";
import { plural } from "./format.js";

export function calendarPanel(mayUpdate) {
  const panel = el("div");
  const describe = ({ known, latest, stale }) => [
    el(
      "p.faint",
      known
        ? `It has ${plural(known, "answer")}, up to ${dayName(latest)}.${stale ? " That is over a month ago." : ""}`
        : "It is empty. With past answers, a day is all that a lost game or a bare grid needs.",
    ),
    mayUpdate && button("Update the calendar", () => load(panel, "Fetching past answers", () => post("calendar").then(describe))),
  ];
  load(panel, "Looking", () => get("calendar").then(describe));
  return el("section", el("h3", "The NYT's calendar"), panel);
}
