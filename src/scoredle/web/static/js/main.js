// Start-up, and the choice of view by the address's fragment.

import { abandonRequests, get } from "./api.js";
import { showAssist } from "./assist.js";
import { card, el, errorLine, fill } from "./dom.js";
import { showPlay } from "./play.js";
import { showReview } from "./review.js";
import { loadSettings, showSettings } from "./settings.js";
import { showStatistics } from "./statistics.js";

const VIEWS = new Map([
  ["play", showPlay],
  ["review", showReview],
  ["assist", showAssist],
  ["statistics", showStatistics],
]);
const main = document.querySelector("main");
const dialog = document.getElementById("settings");
let visit = new AbortController();

const showError = (error) => fill(main, el("div.narrow", card("That did not work", errorLine(error.message))));

async function route() {
  abandonRequests();
  visit.abort();
  visit = new AbortController();
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = VIEWS.has(wanted) ? wanted : "play";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Scoredle`;
  }
  try {
    await VIEWS.get(name)(main, new URLSearchParams(query), visit.signal);
  } catch (error) {
    showError(error);
  }
}

try {
  loadSettings(await get("config"));
  document.getElementById("open-settings").addEventListener("click", () => showSettings(dialog));
  dialog.addEventListener("close", route);
  window.addEventListener("hashchange", route);
  route();
} catch (error) {
  showError(error);
}
