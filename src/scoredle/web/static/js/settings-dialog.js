// @ts-check
// The dialog of the settings and the calendar.

import { dayName } from "./days.js";
import { site } from "./device.js";
import { button, checkbox, el, select } from "./dom.js";
import { plural } from "./format.js";
import { Screen } from "./screen.js";
import { boardsOf, changeLook, changeRule, config, listOf, listTitle, looks, rules, variantName } from "./settings.js";

const MODES = { normal: "Normal: any word", hard: "Hard: reuse what is lit", strict: "Strict: fit every clue" };
const PRIORS = { flat: "All equally likely", common: "Usual answers are likelier", history: "As the NYT's history suggests" };
const VARIANTS = ["classic", ...[2, 3, 4, 8, 16, 32].map((boards) => `boards-${boards}`), "adversary"];
const THEMES = { system: "As the system", light: "Light", dark: "Dark" };

const named = (values, name = (value) => String(value)) => Object.fromEntries(values.map((value) => [value, name(value)]));

/**
 * @param {HTMLDialogElement} dialog
 * @param {(isOtherGame: boolean) => void} onChange is called as it closes, if a screen would now look different
 */
export function showSettings(dialog, onChange) {
  const screen = new SettingsScreen(dialog, new URLSearchParams());
  const game = () => JSON.stringify([rules.words, rules.length, rules.variant]);
  const all = () => JSON.stringify([rules, looks.counts, looks.contrast, screen.state.updates]);
  const [gameBefore, before] = [game(), all()];
  screen.paint();
  dialog.showModal();
  screen.open();
  // The close event comes late, and keys pressed meanwhile would go to the old screen.
  const onClose = (_, observer) => {
    observer.disconnect();
    screen.close();
    if (all() !== before) onChange(game() !== gameBefore);
  };
  new MutationObserver(onClose).observe(dialog, { attributeFilter: ["open"] });
}

/**
 * The site gets a language's words once they are chosen, and keeps them for use offline.
 * @param {Screen} screen
 */
export function fetchList(screen) {
  screen.drop("list");
  if (site && listOf(rules.words).language) screen.attempt("list", "Downloading the words", (ask) => ask("GET /words", { words: rules.words }));
}

class SettingsScreen extends Screen {
  /** @type {{calendar: api.CalendarState | null, updates: number}} */
  state = { calendar: null, updates: 0 };

  open() {
    return this.attempt("calendar", "Looking", async (ask) => this.set({ calendar: await ask("GET /calendar", {}) }));
  }

  update() {
    this.state.updates++;
    this.attempt("calendar", "Fetching past answers", async (ask) => this.set({ calendar: await ask("POST /calendar", {}) }));
  }

  draw() {
    const changing = (change, key) => (value) => {
      change(key, value);
      if (key === "words") fetchList(this);
      this.paint();
    };
    const rule = (label, key, names) => Object.keys(names).length > 1 && select(label, names, rules[key], changing(changeRule, key), { name: key });
    const look = (label, key) => checkbox(label, looks[key], changing(changeLook, key), key);
    const { lengths, priors, language } = listOf(rules.words);
    return el(
      "div.stack",
      el("div.titled", el("h2", { id: "settings-title" }, "Settings"), button("Done", () => this.place.closest("dialog")?.close(), { class: "primary" })),
      rule("Word list", "words", named(config.lists.map(({ name }) => name), listTitle)),
      this.status("list"),
      rule("Letters", "length", named(lengths)),
      rule("Game", "variant", named(VARIANTS, variantName)),
      boardsOf(rules.variant) > 1
        ? el("p.faint", "Several boards are played in normal mode: one board's clues would forbid another's answer.")
        : rule("Mode", "mode", MODES),
      rule("Likely answers", "prior", named(priors, (prior) => PRIORS[prior] ?? prior)),
      el("p.faint", "A game that you have begun keeps its mode."),
      select("Theme", THEMES, looks.theme, changing(changeLook, "theme"), { name: "theme" }),
      look("High-contrast colours", "contrast"),
      look("Show the words left while playing", "counts"),
      !language && el("section", el("h3", "The NYT's calendar"), this.calendar(), this.status("calendar")),
      site && el("p.faint", "All of this runs on your device. ", el("a", { href: "licences.txt", target: "_blank" }, "Licences")),
    );
  }

  calendar() {
    if (!this.state.calendar) return null;
    const { known, latest, stale } = this.state.calendar;
    const text = known
      ? `It has ${plural(known, "answer")}, up to ${dayName(latest)}.${stale ? " That is over a month ago." : ""}`
      : "It is empty. With past answers, a day is all that a lost game or a bare grid needs.";
    return [el("p.faint", text), !config.is_public && !site && button("Update the calendar", () => this.isBusy("calendar") || this.update())];
  }
}
