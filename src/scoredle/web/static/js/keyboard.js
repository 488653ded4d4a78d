// @ts-check
// The on-screen keyboard.

import { button, el } from "./dom.js";
import { capitals, lettersOf } from "./format.js";
import { spelled } from "./settings.js";
import { COLOUR_NAMES } from "./tiles.js";

const MOST_PARTS = 8;

/**
 * The key of the on-screen keyboard that a press of a real one stands for, if any.
 * @param {KeyboardEvent} event
 */
export function keyOf(event) {
  const within = (selector) => event.target instanceof Element && event.target.closest(selector);
  const isForControl = within("input, select") || (event.key === "Enter" && within("button, a, summary"));
  const isShortcut = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
  const isOurs = !isForControl && !isShortcut && !document.querySelector("dialog[open]");
  return isOurs && /^(\p{L}\p{M}*|Enter|Backspace)$/u.test(event.key) ? event.key : null;
}

/** The letters of a row after a letter or Backspace. */
export const typedAfter = (typed, key, settings) => (key === "Backspace" ? typed.slice(0, -1) : [...typed, ...lettersOf(spelled(key, settings))].slice(0, settings.length));

/**
 * A key has the best colour that any open board gives it. Where they differ, a strip shows each board's.
 * @param {string[][]} rows
 * @param {api.Board[]} boards those still open
 * @param {(key: string) => void} press gets a letter, "Enter" or "Backspace"
 */
export function keyboard(rows, boards, press) {
  // A key takes no focus from a click, or a later Enter would press it again.
  const key = (name, content, attributes) => button(content, () => press(name), { onmousedown: (event) => event.preventDefault(), ...attributes });
  const letterKey = (letter) => {
    const colours = boards.map((board) => board.keys[letter]);
    const isAgreed = colours.every((colour) => colour === colours[0]);
    const names = (isAgreed ? colours.slice(0, 1) : colours).filter(Boolean).map((colour) => COLOUR_NAMES[colour]);
    const parts = !isAgreed && colours.length <= MOST_PARTS && el("span.parts", colours.map((colour) => el("span", { "data-colour": colour })));
    return key(letter, [capitals(letter), parts], {
      class: "key",
      "data-colour": [..."GYN"].find((colour) => colours.includes(colour)),
      "aria-label": [capitals(letter), ...names].join(", "),
    });
  };
  const lines = rows.map((row) => row.map(letterKey));
  lines[lines.length - 1] = [key("Enter", "Enter", { class: "key wide" }), ...lines[lines.length - 1], key("Backspace", "Delete", { class: "key wide" })];
  return el("div.keyboard", { role: "group", "aria-label": "Keyboard" }, lines.map((keys) => el("div", keys)));
}
