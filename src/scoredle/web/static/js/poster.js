// @ts-check
// The picture of a league's week.

import { MARGIN, sheet, WIDTH, wrapped } from "./sharing.js";

const [TOP, GAP, LINE] = [118, 24, 34];
const [NAMES, FIGURES] = [230, 200]; // the widths left and right of the bars
const [HEADLINE, NAME, PLAIN] = ["bold 30px", "bold 26px", "24px"].map((size) => `${size} system-ui, sans-serif`);

/** @param {api.Poster} poster */
export function drawPoster({ title, headline, rows, lines }) {
  let bottom = TOP;
  /** Gives a text its place below the one before. */
  const block = (text, font, colour, gap, room = WIDTH - 2 * MARGIN) => {
    const [parts, top] = [wrapped(text, font, room), bottom];
    bottom += parts.length * LINE + gap;
    return { parts, top, font, colour };
  };
  const head = block(headline, HEADLINE, "--good", 1.5 * GAP);
  const names = rows.map(({ place, name }) => block(`${place}. ${name}`, NAME, "--text", GAP, NAMES - 12));
  const notes = lines.map((line, row) => block(line, PLAIN, row < lines.length - 1 ? "--text" : "--faint", GAP / 3));
  const { canvas, box, write } = sheet(bottom + GAP / 2);
  write(title, MARGIN, 60, "bold 36px Georgia, serif");
  for (const { parts, top, font, colour } of [head, ...names, ...notes]) parts.forEach((part, line) => write(part, MARGIN, top + line * LINE, font, colour));
  rows.forEach(({ place, points, note }, row) => {
    const [y, start] = [names[row].top, MARGIN + NAMES];
    const end = start + ((WIDTH - MARGIN - FIGURES - start) * points) / rows[0].points;
    box(place === 1 ? "--correct" : "--misplaced", start, y - 17, end - start, 34);
    write(`${points} ${note}`, end + 12, y, PLAIN);
  });
  return canvas;
}
