// The service worker: a screen for when the server cannot be reached, and the target of a phone's Share.

const SHELL = "scoredle-offline-1";
const OFFLINE = ["offline.html", "css/base.css", "icon.svg"];

addEventListener("install", (event) => event.waitUntil(caches.open(SHELL).then((cache) => cache.addAll(OFFLINE)).then(skipWaiting)));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(registration.scope.length);
  if (request.method === "POST" && path === "shared") event.respondWith(receive(request));
  else if (request.mode === "navigate") event.respondWith(orKept(request, "offline.html"));
  else if (OFFLINE.includes(path)) event.respondWith(orKept(request, path));
});

/** A proxy answers with 502 or the like while the server behind it is down. */
async function orKept(request, name) {
  const response = await fetch(request).catch(() => null);
  return response && response.status < 502 ? response : ((await caches.match(name)) ?? response);
}

/** What was shared waits in a cache of this browser, where the page picks it up. */
async function receive(request) {
  const form = await request.formData();
  const picture = form.get("picture");
  const text = new Blob([form.get("text") || form.get("title") || ""], { type: "text/plain" });
  await (await caches.open("scoredle-shared")).put("shared", new Response(picture?.size ? picture : text));
  return Response.redirect("./#review?shared", 303);
}
