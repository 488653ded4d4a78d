// The remembered settings, and their dialog.

import { button, el, fill, select } from "./dom.js";
import { calendarPanel } from "./calendar.js";
import { setLanguage } from "./format.js";
import { recall, remember } from "./memory.js";

const MODES = {
  normal: "Normal: any word",
  hard: "Hard: reuse what is lit",
  strict: "Strict: fit every clue",
};
const PRIORS = { flat: "All equally likely", history: "As the NYT's history suggests" };
const VARIANTS = ["classic", ...[2, 3, 4, 8, 16, 32].map((boards) => `boards-${boards}`), "adversary"];
const THEMES = { system: "As the system", light: "Light", dark: "Dark" };

export const looks = recall("looks", { theme: "system", contrast: false, counts: true });

/** The rules in force. `wishes` also keeps the choices that the present word list cannot meet. */
export const rules = {};
const wishes = {};
export const config = {};

export const boardsOf = (variant) => Number(variant.split("-")[1] ?? 1);
export const variantName = (variant) =>
  ({ classic: "One board", adversary: "The adversary" })[variant] ?? `${boardsOf(variant)} boards`;
export const listName = ({ words, length }) => (words === "english" ? `${words}-${length}` : words);

/** The rules as the server takes them: several boards are played in normal mode only. */
export const variantRules = () => (boardsOf(rules.variant) > 1 ? { ...rules, mode: "normal" } : rules);

const listOf = (name) => config.lists.find((list) => list.name === name);
const named = (values, name = String) => Object.fromEntries(values.map((value) => [value, name(value)]));

export function loadSettings(fromServer) {
  Object.assign(config, fromServer);
  setLanguage(config.language);
  // Options given to the server win over what was chosen under other options.
  const saved = recall("rules", {});
  const stillApplies = JSON.stringify(saved.defaults) === JSON.stringify(config.defaults);
  Object.assign(wishes, config.defaults, stillApplies && listOf(saved.rules.words) ? saved.rules : {});
  apply();
}

export function changeRule(key, value) {
  wishes[key] = key === "length" ? Number(value) : value;
  apply();
}

function apply() {
  const { lengths, priors } = listOf(wishes.words);
  const length = [wishes.length, 5, lengths[0]].find((one) => lengths.includes(one));
  Object.assign(rules, wishes, { length, prior: priors.includes(wishes.prior) ? wishes.prior : priors[0] });
  Object.assign(document.documentElement.dataset, { theme: looks.theme, contrast: looks.contrast });
  remember("rules", { rules: wishes, defaults: config.defaults });
  remember("looks", looks);
}

export function showSettings(dialog) {
  const choices = el("div.stack");
  const changeLook = (key, value) => {
    looks[key] = value;
    apply();
  };
  const rule = (label, key, names) => {
    const choose = (value) => {
      changeRule(key, value);
      draw();
      choices.querySelector(`[name=${key}]`).focus();
    };
    return Object.keys(names).length > 1 && select(label, names, rules[key], choose, { name: key });
  };
  const checkbox = (label, key) => {
    const onchange = (event) => changeLook(key, event.target.checked);
    return el("label.check", el("input", { type: "checkbox", name: key, checked: looks[key], onchange }), label);
  };
  const draw = () =>
    fill(
      choices,
      rule("Game", "variant", named(VARIANTS, variantName)),
      rule("Word list", "words", named(config.lists.map((list) => list.name))),
      rule("Letters", "length", named(listOf(rules.words).lengths)),
      boardsOf(rules.variant) > 1
        ? el("p.faint", "Several boards are played in normal mode: one board's clues would forbid another's answer.")
        : rule("Mode", "mode", MODES),
      rule("Likely answers", "prior", named(listOf(rules.words).priors, (prior) => PRIORS[prior] ?? prior)),
      el("p.faint", "A game that you have begun keeps its mode."),
    );
  draw();
  const title = el("div.titled", el("h2", { id: "settings-title" }, "Settings"), button("Done", () => dialog.close(), { class: "primary" }));
  const appearance = [
    select("Theme", THEMES, looks.theme, (theme) => changeLook("theme", theme), { name: "theme" }),
    checkbox("High-contrast colours", "contrast"),
    checkbox("Show the words left while playing", "counts"),
  ];
  fill(dialog, el("div.stack", title, choices, appearance, calendarPanel(!config.is_public)));
  dialog.showModal();
}
