// @ts-check
// The remembered settings. They are for new games: a game that has begun has its own.

import { lower, setLanguage } from "./format.js";
import { recall, remember } from "./memory.js";

const LIST_TITLES = { nyt: "New York Times", "nyt-2309": "New York Times, 2,309 answers", original: "Original Wordle", english: "English" };

export const MODES = { normal: "Normal", hard: "Hard", strict: "Strict" };
export const looks = recall("looks", { theme: "system", contrast: false, counts: true });

/** The rules in force. `wishes` also keeps the choices that the present word list cannot meet. */
export const rules = /** @type {api.Settings} */ ({});
const wishes = /** @type {api.Settings} */ ({});
export const config = /** @type {api.Config} */ ({});

export const boardsOf = (variant) => Number(variant.split("-")[1] ?? 1);
export const variantName = (variant) => ({ classic: "One board", adversary: "The adversary" })[variant] ?? `${boardsOf(variant)} boards`;
export const listOf = (name) => config.lists.find((list) => list.name === name) ?? config.lists[0];

/** Typed text as a list spells it, which may have no key for a letter such as ä. */
export const spelled = (text, { words }) => lower(text).normalize().replace(/[^a-z]/g, (sign) => listOf(words).spelling[sign] ?? sign);

/** A list's key among the streaks, and its title from that key. */
export const listKey = ({ words, length }) => (words === "english" ? `${words}-${length}` : words);
export const listTitle = (key) => LIST_TITLES[key] ?? config.lists.find(({ name }) => name === key)?.language ?? key.replace(/^english-(\d+)$/, "English, $1 letters");

/** The rules as the server takes them: several boards are played in normal mode only. */
export const variantRules = () => (boardsOf(rules.variant) > 1 ? { ...rules, mode: "normal" } : { ...rules });

/** @param {api.Config} given */
export function loadSettings(given) {
  Object.assign(config, given);
  recallSettings();
  addEventListener("storage", ({ key }) => /\.(rules|looks)$/.test(key ?? "") && recallSettings());
}

/** Another tab may have changed them. Options given to the server win over what was chosen under other options. */
function recallSettings() {
  const saved = recall("rules", {});
  // Flat, where it was the default, was no choice.
  if (saved.defaults?.prior === "flat" && config.defaults.prior === "common") for (const kept of [saved.defaults, saved.rules]) if (kept.prior === "flat") kept.prior = "common";
  const stillApplies = JSON.stringify(saved.defaults) === JSON.stringify(config.defaults) && config.lists.some(({ name }) => name === saved.rules.words);
  Object.assign(wishes, config.defaults, stillApplies ? saved.rules : {});
  Object.assign(looks, recall("looks", {}));
  apply();
}

/** The list in the browser's language, until the player has chosen any setting. */
export function suggestedList() {
  if (recall("rules", null) || config.defaults.words !== "nyt") return null;
  const code = navigator.language.split("-")[0];
  return config.lists.find(({ name, language }) => language && name === code);
}

export function changeRule(key, value) {
  recallSettings();
  wishes[key] = key === "length" ? Number(value) : value;
  if (key === "mode") remember("assist.mode", null);
  keepSettings();
}

export function changeLook(key, value) {
  recallSettings();
  looks[key] = value;
  keepSettings();
}

export function keepSettings() {
  remember("rules", { rules: wishes, defaults: config.defaults });
  remember("looks", looks);
  apply();
}

function apply() {
  const { lengths, priors, language } = listOf(wishes.words);
  setLanguage(language ? wishes.words : config.language);
  const length = [wishes.length, 5, lengths[0]].find((one) => lengths.includes(one));
  Object.assign(rules, wishes, { length, prior: priors.includes(wishes.prior) ? wishes.prior : priors[0] });
  Object.assign(document.documentElement.dataset, { theme: looks.theme, contrast: looks.contrast });
}
