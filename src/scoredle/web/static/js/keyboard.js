// The on-screen keyboard.

import { button, el } from "./dom.js";
import { capitals } from "./format.js";
import { COLOUR_NAMES } from "./tiles.js";

/** `boards` are those still open. `press` gets a letter, "Enter" or "Backspace". */
export function keyboard(rows, boards, press) {
  const key = (name, content, attributes) =>
    button(content, () => press(name), {
      "data-key": name,
      onmousedown: (event) => event.preventDefault(), // or a later Enter would press this key again
      ...attributes,
    });
  const letterKey = (letter) => {
    const colours = boards.map((board) => board.keys[letter]);
    const agreed = colours.every((colour) => colour === colours[0]);
    const names = (agreed ? colours.slice(0, 1) : colours).filter(Boolean).map((colour) => COLOUR_NAMES[colour]);
    const parts = !agreed && el("span.parts", colours.map((colour) => el("span", { "data-colour": colour })));
    return key(letter, [capitals(letter), parts], {
      class: "key",
      "data-colour": agreed ? colours[0] : null,
      "aria-label": [capitals(letter), ...names].join(", "),
    });
  };
  const lines = rows.map((row) => row.map(letterKey));
  lines.at(-1).unshift(key("Enter", "Enter", { class: "key wide" }));
  lines.at(-1).push(key("Backspace", "Delete", { class: "key wide" }));
  return el("div.keyboard", { role: "group", "aria-label": "Keyboard" }, lines.map((keys) => el("div", keys)));
}
