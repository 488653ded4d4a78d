// @ts-check
// Sending a call to the engine on this device, on the site. site/engine.js is the other end.

import { today } from "./days.js";
import { part } from "./dom.js";

const MOST_PIXELS = 6_000_000;
const TAKE_OVER = 1000; // milliseconds that a newer build is given
const FAILURES = {
  download: { status: 502, reply: { detail: "Scoredle could not be downloaded. Check your connection, or reload the page." } },
  browser: { status: 400, reply: { detail: "This browser cannot run Scoredle. It needs a recent Safari, Chrome or Firefox, with WebAssembly allowed." } },
  fault: { status: 500, reply: { detail: "Something went wrong on this device. Your saved games are safe." } },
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

const liveAddress = () => URL.createObjectURL(new Blob(["alive"]));

function showProgress(text, share = -1) {
  const [box, bar] = [part("loading"), /** @type {HTMLProgressElement} */ (part("loading-bar"))];
  box.hidden = !text;
  part("loading-text").textContent = text;
  if (share < 0) bar.removeAttribute("value");
  else bar.value = share;
}

/** The next call starts a new engine, which finds all that was stored. */
function fail(cause) {
  engine?.terminate();
  [engine, isReady] = [null, false];
  showProgress("");
  if (cause === "browser") part("warning").textContent = FAILURES.browser.reply.detail;
  waiting.forEach((settle) => settle(FAILURES[cause]));
  waiting.clear();
}

function onMessage({ data }) {
  const total = Object.values(site.parts).reduce((sum, { bytes }) => sum + bytes, 0);
  if (data.loaded) showProgress(`Downloading the solver, once only: ${Math.floor((100 * data.loaded) / total)}%`, data.loaded / total);
  if (data.isReady) isReady = true;
  if (data.isReady || data.isComplete) showProgress(isReady ? "" : "Starting the solver");
  if (data.isComplete) navigator.serviceWorker?.register("worker.js").catch(() => {}); // the site works without it
  if (data.hasStored) navigator.storage?.persist?.().catch(() => {});
  if (data.failure) return fail(data.failure);
  waiting.get(data.id)?.(data);
  waiting.delete(data.id);
}

function startEngine() {
  showProgress("Starting the solver");
  engine = new Worker(new URL("engine.js", import.meta.url), { type: "module" });
  engine.onmessage = onMessage;
  engine.onerror = () => fail(isReady ? "fault" : navigator.onLine ? "browser" : "download");
  engine.postMessage({ site: { ...site, root: new URL(".", location.href).href, alive: liveAddress() } });
  return engine;
}

/** Change to a newer build, if one is waiting. It refuses while another tab is open, and cannot while files are loading. */
async function changeBuild() {
  const newer = (await navigator.serviceWorker?.getRegistration().catch(() => null))?.waiting;
  if (!newer || !navigator.serviceWorker.controller) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  newer.postMessage("take over");
  await new Promise((resume) => setTimeout(resume, TAKE_OVER));
}

const opened = site && changeBuild().then(startEngine);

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
  (engine ?? startEngine()).postMessage({ id, route, given, content, today: today(), alive });
  return new Promise((settle) => waiting.set(id, settle)).finally(cancel);
}
