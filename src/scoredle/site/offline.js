// @ts-check
// The site's service worker. The builder puts BUILD before it: the text of index.html, the size of each other file, and which of
// those are word lists that only some players want.
//
// A new build is downloaded whole, and takes over only while no page of the old one is open, or as the only one starts.

/* global BUILD */
const worker = /** @type {any} */ (self);
// @ts-expect-error the builder defines it
const { index, files, lists } = /** @type {{index: string, files: Record<string, number>, lists: string[]}} */ (BUILD);
const ROOT = worker.registration.scope;
const CACHE = `scoredle-site ${ROOT}`;
const STALL = 20_000; // milliseconds
const SLOWEST = 30; // bytes in one of them

worker.importScripts("share-target.js");

async function keepAll() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map(({ url }) => url);
  // One after another, so that a try that is cut short keeps what it has got.
  for (const [name, size] of Object.entries(files)) {
    if (lists.includes(name) && !kept.some((url) => url.endsWith(name.slice(name.lastIndexOf("-"))))) continue; // no build's was chosen
    if (name.includes("/") && (await cache.match(ROOT + name))) continue; // only these have their hash in their name
    const response = await fetch(ROOT + name, { signal: AbortSignal.timeout(STALL + size / SLOWEST), cache: "no-cache" });
    const content = await response.blob();
    if (content.size !== size) throw new TypeError(`${name} has ${content.size} bytes`);
    await cache.put(ROOT + name, new Response(content));
  }
}

async function dropOthers() {
  const [cache, wanted] = [await caches.open(CACHE), new Set([...Object.keys(files), "calendar.json"].map((name) => ROOT + name))];
  const kept = worker.registration.installing ? [] : await cache.keys(); // a still newer build has its files here too
  await Promise.all(kept.map(({ url }) => wanted.has(url) || cache.delete(url)));
  await worker.clients.claim();
}

async function takeOverIfAlone() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(ROOT)).length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "");
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(new Response(index, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  else if (Object.hasOwn(files, path)) event.respondWith(caches.match(ROOT + path, { cacheName: CACHE }).then((kept) => kept ?? fetch(request)));
});
