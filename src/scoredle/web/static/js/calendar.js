// The calendar of the NYT's past answers, and the button that updates it.

import { get, post } from "./api.js";
import { busy, button, el, errorLine, fill } from "./dom.js";
import { plural } from "./format.js";

const FIRST_PUZZLE = Date.parse("2021-06-19");
const DAY = 86_400_000;

/** The number of the NYT's puzzle on a day such as "2026-01-31". */
export const puzzleOf = (day) => Math.round((Date.parse(day) - FIRST_PUZZLE) / DAY);

export function calendarPanel() {
  const status = el("div", { role: "status" });
  const show = ({ known, latest, stale }) => {
    const text = known
      ? `The calendar has ${plural(known, "answer")}, up to ${latest}.${stale ? " That is over a month ago." : ""}`
      : "With the NYT's past answers, a day is all that a lost game or a bare grid needs.";
    fill(status, el("p.faint", text));
  };
  const ask = (reply) => reply.then(show, (error) => fill(status, errorLine(error.message)));
  const update = button("Update the calendar", async () => {
    update.disabled = true;
    fill(status, busy("Fetching past answers"));
    await ask(post("calendar"));
    update.disabled = false;
  });
  ask(get("calendar"));
  return el("div.stack", status, update);
}
