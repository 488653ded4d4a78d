// Days, by the player's own clock. A day is text such as "2026-01-31".

const FIRST_PUZZLE = Date.parse("2021-06-19");
const DAY = 86_400_000;

const asText = (time) => new Date(time).toISOString().slice(0, 10);

export const today = () => asText(Date.now() - 60_000 * new Date().getTimezoneOffset());

/** The number of the NYT's puzzle on a day, and the reverse. */
export const puzzleOf = (day) => Math.round((Date.parse(day) - FIRST_PUZZLE) / DAY);
export const dayOf = (puzzle) => asText(FIRST_PUZZLE + puzzle * DAY);

export function dayName(day) {
  const year = day.slice(0, 4) === today().slice(0, 4) ? undefined : "numeric";
  return new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", year, timeZone: "UTC" });
}
