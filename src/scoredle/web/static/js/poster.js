// @ts-check
// The picture of a league's week.

import { MARGIN, sheet, WIDTH } from "./sharing.js";

const [TOP, ROW, LINE] = [170, 58, 42];
const [NAMES, FIGURES] = [230, 200]; // the widths left and right of the bars
const LONGEST_NAME = 15; // characters; more would be squeezed until nobody could read them

/** @param {api.Poster} poster */
export function drawPoster({ title, headline, rows, lines }) {
  const below = TOP + rows.length * ROW + LINE;
  const { canvas, box, write } = sheet(below + lines.length * LINE);
  write(title, MARGIN, 60, "bold 36px Georgia, serif");
  write(headline, MARGIN, 118, "bold 30px system-ui, sans-serif", "--good");
  rows.forEach(({ place, name, points, note }, row) => {
    const [y, start] = [TOP + (row + 0.5) * ROW, MARGIN + NAMES];
    const end = start + ((WIDTH - MARGIN - FIGURES - start) * points) / rows[0].points;
    const shown = [...name].length > LONGEST_NAME ? `${[...name].slice(0, LONGEST_NAME - 1).join("")}…` : name;
    write(`${place}. ${shown}`, MARGIN, y, "bold 26px system-ui, sans-serif", "--text", "left", NAMES - 12);
    box(place === 1 ? "--correct" : "--misplaced", start, y - 17, end - start, 34);
    write(`${points} ${note}`, end + 12, y, "24px system-ui, sans-serif");
  });
  lines.forEach((line, row) => write(line, MARGIN, below + row * LINE, "24px system-ui, sans-serif", row < lines.length - 1 ? "--text" : "--faint"));
  return canvas;
}
