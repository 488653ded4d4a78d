// Start-up, and the choice of view by the address's fragment.

import { abandonRequests, get } from "./api.js";
import { showAssist } from "./assist.js";
import { showJoin } from "./data.js";
import { el, failure, fill } from "./dom.js";
import { showEntry } from "./entry.js";
import { showLeague } from "./league.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { loadSettings, looks, rules, showSettings } from "./settings.js";
import { showStatistics } from "./statistics.js";

/** Each takes its place in the page, the fragment's parameters, and a signal that it has been left. */
const VIEWS = new Map([
  ["review", (main, parameters, left) => (parameters.has("game") || parameters.has("link") ? showReview : showEntry)(main, parameters, left)],
  ["join", showJoin],
  ["league", showLeague],
  ["play", showPlay],
  ["assist", showAssist],
  ["statistics", showStatistics],
]);
const main = document.querySelector("main");
const dialog = document.getElementById("settings");
let visit = new AbortController();

const showFailure = (error, retry) =>
  fill(main, el("section.card.narrow", el("h2", "That did not work"), failure(error, retry, el("a.button", { href: "#review" }, "Back"))));

async function route() {
  abandonRequests();
  visit.abort();
  visit = new AbortController();
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = VIEWS.has(wanted) ? wanted : "review";
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === `#${name}` ? "page" : "false");
    if (link.hash === `#${name}`) document.title = `${link.textContent} · Scoredle`;
  }
  document.body.dataset.view = name;
  try {
    await VIEWS.get(name)(main, new URLSearchParams(query), visit.signal);
  } catch (error) {
    showFailure(error, route);
  }
}

function openSettings() {
  const state = () => JSON.stringify([rules, looks.counts, looks.contrast]);
  const before = state();
  showSettings(dialog);
  // The close event comes late, and keys pressed meanwhile would go to the old view.
  const onClose = (_, observer) => {
    observer.disconnect();
    if (state() !== before) route();
  };
  new MutationObserver(onClose).observe(dialog, { attributeFilter: ["open"] });
}

async function start() {
  try {
    loadSettings(await get("config"));
  } catch (error) {
    return showFailure(error, start);
  }
  document.getElementById("open-settings").addEventListener("click", openSettings);
  window.addEventListener("hashchange", () => {
    scrollTo(0, 0);
    route();
  });
  route();
}

start();
navigator.serviceWorker?.register("worker.js").catch(() => {}); // the page works without it
