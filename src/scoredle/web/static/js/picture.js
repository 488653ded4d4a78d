// @ts-check
// Taking a screenshot in: chosen, dropped or pasted.

import { filePicker } from "./dom.js";
import { colouredRow } from "./rows.js";

const MOST_BYTES = 20_000_000;

/**
 * @typedef {import("./screen.js").Screen & {
 *   settings: api.Settings,
 *   onPicture(rows: import("./rows.js").Row[], marked: number[], notes: string[]): void,
 * }} Taker
 */

/**
 * It reports in the screen's slot "picture".
 * @param {Taker} screen
 * @param {Blob} content
 */
export function readPicture(screen, content) {
  if (content.size > MOST_BYTES) return screen.refuse("picture", "This picture is over 20 MB.");
  screen.attempt("picture", "Reading the picture", async (ask) => {
    const { words, length } = screen.settings;
    const { rows, problem, marked } = await ask("POST /picture", { words, length, content });
    const notes = screen.takeNotices("picture").map(({ text }) => text);
    screen.onPicture(rows.map(([word, pattern]) => colouredRow(word, pattern)), marked, notes);
    if (problem) screen.refuse("picture", `${problem}. Correct it with ✎, or tap a tile to colour it.`);
  });
}

/** @param {Taker} screen */
export function takePastedPictures(screen) {
  const take = (event) => {
    const [file] = (event.clipboardData ?? event.dataTransfer).files;
    if (!file) return;
    event.preventDefault();
    readPicture(screen, file);
  };
  screen.listen(document, "paste", take);
  screen.listen(document, "drop", take);
  screen.listen(document, "dragover", (event) => event.preventDefault());
}

/** @param {Taker} screen */
export const picturePicker = (screen, label) => filePicker(label, (file) => readPicture(screen, file), "image/png,image/jpeg,image/webp,image/avif");
