// The remembered settings, and their dialog.

import { button, el, fill } from "./dom.js";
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
export const rules = {};

export const boardsOf = (variant) => Number(variant.split("-")[1] ?? 1);
export const variantName = (variant) =>
  ({ classic: "One board", adversary: "The adversary" })[variant] ?? `${boardsOf(variant)} boards`;

/** The rules as the server takes them: several boards are played in normal mode only. */
export const variantRules = () => (boardsOf(rules.variant) > 1 ? { ...rules, mode: "normal" } : rules);

let config;
const listOf = (name) => config.lists.find((list) => list.name === name);

export function loadSettings(fromServer) {
  config = fromServer;
  setLanguage(config.language);
  // Options given to `scoredle serve` win over what was chosen under other options.
  const saved = recall("rules", {});
  const stillApplies = JSON.stringify(saved.defaults) === JSON.stringify(config.defaults);
  Object.assign(rules, config.defaults, stillApplies && listOf(saved.rules.words) ? saved.rules : {});
  apply();
}

function apply() {
  const { lengths, priors } = listOf(rules.words);
  if (!lengths.includes(rules.length)) rules.length = lengths.includes(5) ? 5 : lengths[0];
  if (!priors.includes(rules.prior)) rules.prior = priors[0];
  Object.assign(document.documentElement.dataset, { theme: looks.theme, contrast: looks.contrast });
  remember("rules", { rules, defaults: config.defaults });
  remember("looks", looks);
}

export function showSettings(dialog) {
  const change = (target, key, value) => {
    target[key] = value;
    apply();
    draw();
    dialog.querySelector(`[name=${key}]`).focus();
  };
  const select = (label, target, key, values, names = {}) => {
    const onchange = (event) => change(target, key, values[event.target.selectedIndex]);
    const options = values.map((value) =>
      el("option", { value, selected: value === target[key] }, names[value] ?? String(value)),
    );
    return values.length > 1 && el("label", label, el("select", { name: key, onchange }, options));
  };
  const checkbox = (label, key) => {
    const onchange = (event) => change(looks, key, event.target.checked);
    return el("label", el("input", { type: "checkbox", name: key, checked: looks[key], onchange }), label);
  };
  const draw = () =>
    fill(
      dialog,
      el(
        "div.stack",
        el("h2", { id: "settings-title" }, "Settings"),
        select("Game", rules, "variant", VARIANTS, Object.fromEntries(VARIANTS.map((one) => [one, variantName(one)]))),
        select("Word list", rules, "words", config.lists.map((list) => list.name)),
        select("Letters", rules, "length", listOf(rules.words).lengths),
        boardsOf(rules.variant) > 1
          ? el("p.faint", "Several boards are played in normal mode: one board's clues would forbid another's answer.")
          : select("Mode", rules, "mode", Object.keys(MODES), MODES),
        select("Likely answers", rules, "prior", listOf(rules.words).priors, PRIORS),
        select("Theme", looks, "theme", Object.keys(THEMES), THEMES),
        checkbox("High-contrast colours", "contrast"),
        checkbox("Show the words left while playing", "counts"),
        el("p.faint", "A game that you have begun keeps its mode."),
        button("Done", () => dialog.close(), { class: "primary" }),
      ),
    );
  draw();
  dialog.showModal();
}
