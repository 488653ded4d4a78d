// @ts-check
// The worker that runs Scoredle's Python on the player's device. js/device.js is the other end.

import { readIfChanged, writeIfUnchanged } from "./vault.js";

const [HOME, PACKAGES] = ["/home/scoredle", "/packages"];
const GAMES = `${HOME}/games.db`;
const CALENDAR_PATIENCE = 2000; // milliseconds
const CALENDAR_REST = 600_000; // before it is asked for again
const STALL = 20_000; // without a byte, before a download is given up
const PAUSES = [500, 2000]; // before it is tried again
const IDLE = 500; // without a call, before the search is loaded unasked
const USES_VECTORS = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]); // a module with one such type
const NEEDS_LIST = 424; // the status of a call that is to be made again with a word list
const CHANGE_COUNTER = [24, 28]; // the bytes of SQLite's header that each write changes

/** @type {{root: string, parts: Record<string, {path: string, bytes: number, isList: boolean}>, lock: object, alive: string, mayStore: boolean}} */
let site;
let pyodide, device;
/** @type {Promise<void>} */
let started;
/** @type {Promise<ArrayBuffer>} */
let later;
let isWarm = false;
let canHearCancels = false;
/** @type {string | null} that of the stored games which Python has; null if it has others */
let stamp = null;
let hasStorage = true;
let calendarAskedAt = 0;
/** @type {Map<string, number>} the bytes of each part */
const arrived = new Map();
let idleTimer;
/** @type {Promise<unknown>} calls take turns */
let queue = Promise.resolve();

const fetchFromNetwork = fetch.bind(self);
const openCache = () => Promise.resolve().then(() => caches.open(`scoredle-site ${site.root}`)).catch(() => null);
const addressOf = (name) => site.root + site.parts[name].path;

const sleep = (time) => new Promise((resume) => setTimeout(resume, time));

function count(name, bytes) {
  arrived.set(name, bytes);
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  return Math.min(sum([...arrived.values()]) / sum(Object.entries(site.parts).map(([part, one]) => (one.isList && !arrived.has(part) ? 0 : one.bytes))), 1);
}

/** A download ends in an error if it stalls, or if it has another size, as when it is cut or a hotspot answers. */
async function fetchWhole(name) {
  const [wire, chunks] = [new AbortController(), /** @type {Uint8Array<ArrayBuffer>[]} */ ([])];
  let [timer, bytes] = [setTimeout(() => wire.abort(), STALL), 0];
  const reader = (await fetchFromNetwork(addressOf(name), { signal: wire.signal })).body?.getReader();
  for (let chunk; (chunk = (await reader?.read())?.value); ) {
    clearTimeout(timer);
    timer = setTimeout(() => wire.abort(), STALL);
    chunks.push(chunk);
    postMessage({ share: count(name, (bytes += chunk.length)) });
  }
  if (bytes !== site.parts[name].bytes) throw new TypeError(`${name} has ${bytes} bytes`);
  return new Blob(chunks, { type: name.endsWith(".js") ? "text/javascript" : "application/octet-stream" });
}

/** A part of the engine, which is kept for the next visit. */
async function download(name, pauses = PAUSES) {
  const cache = await openCache();
  const kept = await (await cache?.match(addressOf(name)))?.arrayBuffer();
  if (kept?.byteLength === site.parts[name].bytes) {
    count(name, site.parts[name].bytes);
    return /** @type {ArrayBuffer} */ (kept);
  }
  const content = await fetchWhole(name).catch(() => (pauses.length ? null : failedDownload()));
  if (!content) return sleep(pauses[0]).then(() => download(name, pauses.slice(1)));
  await cache?.put(addressOf(name), new Response(content)).catch(() => {});
  return content.arrayBuffer();
}

/** A module goes through the cache too, so that it counts in the progress and is there offline. */
const downloadModule = (name) => download(name).then(() => Promise.race([import(addressOf(name)), sleep(3 * STALL).then(failedDownload)]));

/** It is asked for again and again, since the site works offline only once it has come. */
function downloadLater() {
  later = download("later.zip");
  later.then(() => postMessage({ isComplete: true, share: 1 }), () => sleep(STALL).then(laterArchive).catch(() => {}));
  return later;
}

function laterArchive() {
  const tried = later;
  return tried.catch(() => (later === tried ? downloadLater() : later));
}

async function start() {
  if (!self.WebAssembly?.validate(USES_VECTORS)) throw new Error("The kernels need WebAssembly with vectors");
  const [wasm, stdlib, ours] = ["python.wasm", "stdlib.zip", "scoredle.zip"].map((name) => download(name));
  const modules = Promise.all(["loader.js", "runtime.js"].map(downloadModule));
  await Promise.all([wasm, stdlib, ours, modules]).catch(failedDownload);
  downloadLater();
  // Pyodide asks for its parts by address, and gets those that are here already.
  self.fetch = async (address) => (String(address).endsWith(".wasm") ? new Response(await wasm, { headers: { "Content-Type": "application/wasm" } }) : new Response(await stdlib));
  const [{ loadPyodide }, runtime] = await modules;
  const env = { SCOREDLE_HOME: HOME, SCOREDLE_CACHE: "/tmp", PYTHONPATH: PACKAGES };
  const loading = loadPyodide({ indexURL: site.root, lockFileContents: site.lock, createPyodideModule: runtime.default, env });
  // Where WebAssembly is refused, Pyodide only warns, and never finishes.
  pyodide = await new Promise((resolve, reject) => {
    const { warn } = console;
    console.warn = (...parts) => (/instantiation failed/.test(parts[0]) ? reject(new Error(parts[0])) : warn(...parts));
    loading.then(resolve, reject);
  });
  pyodide.FS.mkdirTree(HOME);
  pyodide.unpackArchive(await ours, "zip", { extractDir: PACKAGES });
  device = pyodide.runPython("import importlib; importlib.invalidate_caches(); from scoredle.site.device import DeviceHost; DeviceHost()");
  hasStorage = await readIfChanged("").then(() => true, (error) => site.mayStore && "indexedDB" in self && error?.name !== "SecurityError");
  canHearCancels = isAlive(site.alive);
}

/** @returns {never} */
function failedDownload() {
  throw Object.assign(new Error("A download failed"), { failure: "download" });
}

/**
 * The page then starts a new engine, which has a new connection.
 * @returns {never}
 */
function lostStorage(cause) {
  throw Object.assign(new Error("The storage cannot be reached", { cause }), { failure: "storage" });
}

/** NumPy, the kernels and the readers. A download that failed is tried again. */
async function warmUp() {
  const archive = await laterArchive();
  if (isWarm) return;
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  device.warm_up();
  isWarm = true;
}

async function addList(name) {
  const archive = await download(name).finally(() => arrived.delete(name));
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
}

/** A busy worker gets no message. But it can ask for a blob, whose address the page revokes to cancel the call. */
function isAlive(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** The kept calendar serves if it has today's answer, and whenever a new one is slow to come. It never loses a day. */
async function updateCalendar(today) {
  if (Date.now() - calendarAskedAt < CALENDAR_REST) return;
  calendarAskedAt = Date.now();
  const [address, cache] = [`${site.root}calendar.json`, await openCache()];
  const use = (text) => text && pyodide.FS.writeFile(`${HOME}/calendar.json`, text);
  const kept = await (await cache?.match(address))?.text();
  use(kept);
  const renewed = fetchFromNetwork(address, { cache: "no-cache", signal: AbortSignal.timeout(STALL) }).then(async (response) => {
    const fresh = await response.json();
    if (!fresh.answers) return;
    const text = JSON.stringify({ ...fresh, answers: { ...JSON.parse(kept ?? "{}").answers, ...fresh.answers } });
    use(text);
    await cache?.put(address, new Response(text));
  }).catch(() => (calendarAskedAt -= CALENDAR_REST - STALL));
  if (!kept?.includes(today)) await Promise.race([renewed, sleep(CALENDAR_PATIENCE)]);
}

const gamesNow = () => (pyodide.FS.analyzePath(GAMES).exists ? pyodide.FS.readFile(GAMES) : new Uint8Array());
const changesOf = (bytes) => bytes.slice(...CHANGE_COUNTER).join();

function withNotice(outcome, cause) {
  outcome.reply?.notices?.push(JSON.parse(device.not_saving(cause)));
  return outcome;
}

/** A call works on the latest stored games, and what it changes is stored before its reply is sent. */
async function perform({ route, given, content, today, alive }) {
  const isWanted = () => !canHearCancels || isAlive(alive);
  const call = () => JSON.parse(device.perform(route, JSON.stringify(given), content, today, isWanted));
  if (!device.is_quick(route) && !isWanted()) return { status: 499, reply: {} };
  await updateCalendar(today);
  if (!hasStorage) return withNotice(call(), "This browser lets Scoredle store nothing, so export your games before you leave");
  for (;;) {
    const stored = await readIfChanged(stamp).catch(lostStorage);
    if (stored) {
      device.release_games();
      pyodide.FS.writeFile(GAMES, stored.bytes);
    }
    const [known, before] = [stored?.stamp ?? stamp, changesOf(gamesNow())];
    stamp = null; // until it is sure that Python's file is the stored one
    const outcome = call();
    const after = gamesNow();
    try {
      stamp = changesOf(after) === before ? known : await writeIfUnchanged(known, after);
    } catch (error) {
      if (error?.name !== "QuotaExceededError") lostStorage(error);
      const full = "This browser's storage is full";
      if (device.only_grades(route) || route.startsWith("GET")) return withNotice(outcome, full);
      return { status: 507, reply: { detail: `${full}, so this was not saved. Your earlier games are safe. Free some space, and try again.` } };
    }
    if (stamp !== null) return { ...outcome, hasStored: stamp !== known && !route.startsWith("GET") };
  }
}

async function answer(request) {
  clearTimeout(idleTimer);
  try {
    await started;
    if (!isWarm && !device.is_quick(request.route)) await warmUp();
    for (;;) {
      const turn = queue.then(() => perform(request));
      queue = turn.catch(() => {});
      const outcome = await turn;
      if (outcome.status !== NEEDS_LIST) return outcome;
      await addList(`${outcome.reply.list}.zip`);
    }
  } catch (error) {
    console.error(error);
    // An engine that only lacks its later parts can still play.
    return error.failure === "download" && device ? { refusal: "download" } : { failure: error.failure ?? "fault" };
  } finally {
    warmUpWhenIdle();
  }
}

function warmUpWhenIdle() {
  clearTimeout(idleTimer);
  if (!isWarm) idleTimer = setTimeout(() => warmUp().catch(() => {}), IDLE);
}

onmessage = async ({ data }) => {
  if (!data.site) return postMessage({ id: data.id, ...(await answer(data)), heap: pyodide?._module.HEAPU8.length });
  site = data.site;
  postMessage({}); // the page hears that this script has arrived
  try {
    await (started = start());
    postMessage({ isReady: true });
    warmUpWhenIdle();
  } catch (error) {
    console.error(error);
    postMessage({ failure: error.failure ?? "browser" });
  }
};
