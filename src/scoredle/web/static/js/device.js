// @ts-check
// Sending a call to the engine on this device, on the site. site/engine.js is the other end.

import { keepNewest, openNewest } from "./builds.js";
import { today } from "./days.js";
import { part } from "./dom.js";

const MOST_PIXELS = 6_000_000;
const STALL = 20_000; // milliseconds for the engine's script to arrive
const WORTH_KEEPING = /^POST \/(saved|import|groups\/results)$/; // as is a game that has just ended
const FAILURES = {
  download: { status: 502, reply: { detail: "Scoredle could not be downloaded. Check your connection." } },
  browser: { status: 400, reply: { detail: "This browser cannot run Scoredle. It needs a recent Safari, Chrome or Firefox, with WebAssembly allowed." } },
  fault: { status: 500, reply: { detail: "Something went wrong on this device. Your saved games are safe." } },
  storage: { status: 503, reply: { detail: "The browser has lost its link to your saved games, which are safe. Try again, or reload the page." } },
  picture: { status: 400, reply: { detail: "This is not a picture that this browser can open." } },
};

/** What the builder has put into index.html. A server's page has none. */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "null");

/** @type {Worker | null} */
let engine = null;
/** @type {Map<number, (outcome: {status: number, reply: any}) => void>} */
const waiting = new Map();
let calls = 0;
let isReady = false;
let share = 1; // of the engine's parts, which has arrived
let silence;

const liveAddress = () => URL.createObjectURL(new Blob(["alive"]));

/** A browser that is set to keep no site's data refuses this too. */
function mayStore() {
  try {
    return Boolean(localStorage);
  } catch {
    return false;
  }
}

function showProgress(text, done = -1) {
  const [box, bar] = [part("loading"), /** @type {HTMLProgressElement} */ (part("loading-bar"))];
  box.hidden = !text;
  part("loading-text").textContent = text;
  if (done < 0) bar.removeAttribute("value");
  else bar.value = done;
}

/** The next call starts a new engine, which finds all that was stored. */
function fail(cause) {
  engine?.terminate();
  clearTimeout(silence);
  [engine, isReady] = [null, false];
  showProgress("");
  // A call shows its own failure.
  if (cause === "browser" || (cause === "download" && !waiting.size)) {
    const retry = Object.assign(document.createElement("button"), { textContent: "Try again", onclick: startEngine });
    part("warning").replaceChildren(FAILURES[cause].reply.detail, cause === "download" ? retry : "");
  }
  waiting.forEach((settle) => settle(FAILURES[cause]));
  waiting.clear();
}

function onMessage({ data }) {
  clearTimeout(silence);
  if (data.failure) return fail(data.failure);
  waiting.get(data.id)?.(FAILURES[data.refusal] ?? data);
  waiting.delete(data.id);
  isReady ||= Boolean(data.isReady);
  share = data.share ?? share;
  // Once the game can be played, the bar would only cover its keyboard.
  if (isReady && !(waiting.size && share < 1)) showProgress("");
  else if (share < 1) showProgress(`Downloading the solver, once only: ${Math.floor(100 * share)}%`, share);
  else showProgress("Starting the solver");
  if (data.isComplete) keepNewest();
}

function startEngine() {
  if (engine) return engine;
  part("warning").replaceChildren();
  showProgress("Starting the solver");
  share = 1;
  engine = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  engine.onmessage = onMessage;
  // A script that does not arrive gives a bare event.
  engine.onerror = (event) => fail(isReady ? "fault" : event.message ? "browser" : "download");
  silence = setTimeout(() => fail("download"), STALL);
  engine.postMessage({ site: { ...site, root: new URL(".", location.href).href, alive: liveAddress(), mayStore: mayStore() } });
  return engine;
}

const opened = site && openNewest().then(startEngine);
if (site) addEventListener("online", () => opened.then(startEngine));

/** The browser decodes a picture, whatever its format, and the reader gets its bare pixels as a PPM file. */
async function pixelsOf(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(Math.sqrt(MOST_PIXELS / (picture.width * picture.height)), 1);
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(Math.floor(side * scale), 1));
  const pen = /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const header = new TextEncoder().encode(`P6\n${width} ${height}\n255\n`);
  const bytes = new Uint8Array(header.length + 3 * width * height);
  bytes.set(header);
  for (let from = 0, to = header.length; from < data.length; from++) if (from % 4 !== 3) bytes[to++] = data[from];
  return bytes;
}

/** @returns {Promise<{status: number, reply: any}>} */
export async function send(route, { content: file, ...given }, signal) {
  if (route === "GET /config") return { status: 200, reply: site.config };
  const content = file && (await (route === "POST /picture" ? pixelsOf(file) : file.arrayBuffer()).catch(() => null));
  if (file && !content) return route === "POST /picture" ? FAILURES.picture : FAILURES.fault;
  await opened;
  const [id, alive] = [++calls, liveAddress()];
  const cancel = () => URL.revokeObjectURL(alive);
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  startEngine().postMessage({ id, route, given, content, today: today(), alive });
  const outcome = await new Promise((settle) => waiting.set(id, settle)).finally(cancel);
  if (outcome.hasStored && (WORTH_KEEPING.test(route) || outcome.reply?.over)) dispatchEvent(new Event("scoredle-kept"));
  return outcome;
}
