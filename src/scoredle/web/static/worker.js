// The service worker: a screen for when the server cannot be reached, and the target of a phone's Share.

importScripts("share-target.js");

const SHELL = "scoredle-offline-1";
const OFFLINE = ["offline.html", "css/base.css", "icon.svg"];

addEventListener("install", (event) => event.waitUntil(caches.open(SHELL).then((cache) => cache.addAll(OFFLINE)).then(skipWaiting)));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(registration.scope.length);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(orKept(request, "offline.html"));
  else if (OFFLINE.includes(path)) event.respondWith(orKept(request, path));
});

/** A proxy answers with 502 or the like while the server behind it is down. */
async function orKept(request, name) {
  const response = await fetch(request).catch(() => null);
  return response && response.status < 502 ? response : ((await caches.match(name)) ?? response);
}
