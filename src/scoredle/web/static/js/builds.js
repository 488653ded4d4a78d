// @ts-check
// Keeping the site for use offline, and changing to its newer builds. site/offline.js is the other end.

const [FIRST_PAUSE, LONGEST_PAUSE] = [1000, 300_000]; // milliseconds between tries
const TAKE_OVER = 1000; // that a newer build is given

const { serviceWorker } = navigator;
const sleep = (time) => new Promise((resume) => setTimeout(resume, time));

let isKeeping = false;
let isTouched = location.hash.includes("shared"); // a reload would lose what was shared

/** Whether the newest build is now stored whole. */
async function store() {
  const registration = await serviceWorker.register("worker.js");
  if (!registration.installing) await registration.update();
  const worker = registration.installing;
  if (!worker) return true;
  await new Promise((resume) => worker.addEventListener("statechange", resume));
  return worker.state !== "redundant";
}

/** It tries until that works. A new build then takes over at once, unless the player has begun. */
export async function keepNewest() {
  if (!serviceWorker || isKeeping) return;
  isKeeping = true;
  for (let pause = FIRST_PAUSE; !(await store().catch(() => false)); pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    await Promise.race([sleep(pause), new Promise((resume) => addEventListener("online", resume, { once: true }))]);
  }
  isKeeping = false;
  if (!isTouched) await changeBuild();
}

/** Change to a newer build, if one is waiting. It refuses while another tab is open, and cannot while files are loading. */
async function changeBuild() {
  const newer = (await serviceWorker.getRegistration().catch(() => null))?.waiting;
  if (!newer || !serviceWorker.controller) return;
  serviceWorker.addEventListener("controllerchange", () => location.reload());
  newer.postMessage("take over");
  await sleep(TAKE_OVER);
}

/** A first visit waits with all this until the engine has its parts, so that nothing is downloaded twice. */
export async function openNewest() {
  for (const name of ["pointerdown", "keydown", "input"]) addEventListener(name, () => (isTouched = true), { capture: true });
  if (!serviceWorker?.controller) return;
  if (!isTouched) await changeBuild();
  keepNewest();
}
