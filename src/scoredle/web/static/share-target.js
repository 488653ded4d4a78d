// @ts-check
// The target of a phone's Share. The service workers of the server's page and of the site both load it.

addEventListener("fetch", (/** @type {any} */ event) => {
  const { scope } = /** @type {any} */ (self).registration;
  if (event.request.method === "POST" && event.request.url === `${scope}shared`) event.respondWith(receive(event.request));
});

/** What was shared waits in a cache of this browser, where the page picks it up. */
async function receive(request) {
  const form = await request.formData();
  const picture = form.get("picture");
  const text = new Blob([form.get("text") || form.get("title") || ""], { type: "text/plain" });
  await (await caches.open("scoredle-shared")).put("shared", new Response(picture?.size ? picture : text));
  return Response.redirect("./#review?shared", 303);
}
