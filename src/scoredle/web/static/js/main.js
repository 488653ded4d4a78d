// @ts-check
// Start-up, and the choice of screen by the address's fragment.

import { render } from "../vendor/preact.js";
import { AssistScreen } from "./assist.js";
import { watchStorage } from "./backups.js";
import { CoachScreen } from "./coach.js";
import { site } from "./device.js";
import { JoinScreen } from "./devices.js";
import { DOUBLE_TAP, part } from "./dom.js";
import { EntryScreen } from "./entry.js";
import { LeagueScreen } from "./league.js";
import { PlayScreen } from "./play.js";
import { PracticeScreen } from "./practice.js";
import { ReviewScreen } from "./review.js";
import { focus, Screen, waiting } from "./screen.js";
import { loadSettings } from "./settings.js";
import { showSettings } from "./settings-dialog.js";
import { StatisticsScreen } from "./statistics.js";

/** Each screen, and the link of the menu that it belongs to. */
const SCREENS = new Map([
  ["review", { kind: EntryScreen, menu: "review" }],
  ["play", { kind: PlayScreen, menu: "play" }],
  ["assist", { kind: AssistScreen, menu: "assist" }],
  ["practice", { kind: PracticeScreen, menu: "practice" }],
  ["statistics", { kind: StatisticsScreen, menu: "statistics" }],
  ["coach", { kind: CoachScreen, menu: "statistics" }],
  ["league", { kind: LeagueScreen, menu: "statistics" }],
  ["join", { kind: JoinScreen, menu: "statistics" }],
].map(([name, entry]) => /** @type {[string, {kind: typeof Screen, menu: string}]} */ ([name, entry])));

const main = part("main");
const dialog = /** @type {HTMLDialogElement} */ (part("settings"));
/** @type {Map<number, number>} how far each entry of the history was scrolled */
const scrolled = new Map();
/** @type {Screen} */
let screen;
let visit = 0;

/** @param {Screen} next */
function show(next) {
  screen?.close();
  render(null, main);
  screen = next;
  screen.paint();
  return screen.open();
}

async function route() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const parameters = new URLSearchParams(query);
  const name = SCREENS.has(wanted) && !(site && wanted === "join") ? wanted : "review";
  const { kind, menu } = SCREENS.get(name) ?? { kind: EntryScreen };
  const isReview = name === "review" && (parameters.has("game") || parameters.has("link"));
  for (const link of document.querySelectorAll("nav a")) {
    const isCurrent = link.getAttribute("href") === `#${menu}`;
    link.setAttribute("aria-current", isCurrent ? "page" : "false");
    if (isCurrent) document.title = `${link.textContent} · Scoredle`;
  }
  document.body.dataset.view = name;
  await show(new (isReview ? ReviewScreen : kind)(main, parameters));
}

/** A new entry of the history starts at the top, and an old one where it was left. */
async function navigate() {
  scrolled.set(visit, scrollY);
  dialog.close();
  if (!history.state) history.replaceState({ visit: Math.random() }, "");
  const own = (visit = history.state.visit);
  const opened = route();
  scrollTo(0, 0);
  if (!document.activeElement?.closest("nav")) focus(main);
  await opened;
  if (own === visit && scrolled.get(own)) scrollTo(0, scrolled.get(own) ?? 0);
}

class StartScreen extends Screen {
  open() {
    return this.attempt("screen", "Loading", async (ask) => {
      loadSettings(await ask("GET /config", {}));
      part("open-settings").addEventListener("click", () => showSettings(dialog, (isOtherGame) => (isOtherGame ? leaveNamedGame() : route())));
      addEventListener("hashchange", navigate);
      addEventListener("keydown", ({ key }) => key === "Escape" && !dialog.open && screen.escape());
      navigate();
    });
  }

  draw() {
    return waiting(this);
  }
}

/** A game that the address names has its own list, so Play must leave it for a new choice to show. */
function leaveNamedGame() {
  if (location.hash.startsWith("#play?")) history.replaceState(history.state, "", "#play");
  route();
}

/** @type {{tap: MouseEvent, screen: Screen, control: Element | null} | null} */
let last = null;

/** The second half of a double tap is not meant for the screen, or the button, that the first has brought. */
function skipSecondTap(/** @type {MouseEvent} */ tap) {
  const isSecond = last && tap.timeStamp - last.tap.timeStamp < DOUBLE_TAP && Math.hypot(tap.x - last.tap.x, tap.y - last.tap.y) < 20;
  if (isSecond && tap.detail && (last?.screen !== screen || last.control?.isConnected === false)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else last = { tap, screen, control: /** @type {Element} */ (tap.target).closest("main button") };
}

addEventListener("click", skipSecondTap, { capture: true });
history.scrollRestoration = "manual";
main.replaceChildren();
show(new StartScreen(main, new URLSearchParams()));
if (site) watchStorage();
else navigator.serviceWorker?.register("worker.js").catch(() => {}); // the page works without it
