// @ts-check
// The builder puts this into the site's index.html, so that it runs even if none of the page's own scripts arrives.

const PATIENCE = 15_000; // milliseconds

/** Only while the page has not started, which takes this paragraph away. */
function say(text) {
  const retry = Object.assign(document.createElement("button"), { textContent: "Try again", onclick: () => location.reload() });
  const paragraph = document.querySelector(".slow-start");
  paragraph?.replaceChildren(text, document.createElement("br"), retry);
  clearTimeout(timer);
}

const timer = setTimeout(() => say("Scoredle is still loading, as the connection is slow."), PATIENCE);

addEventListener("error", (event) => {
  if (event.target instanceof HTMLScriptElement) say("Scoredle could not be downloaded. Check your connection.");
  else if (event instanceof ErrorEvent) say("This browser cannot run Scoredle. It needs a recent Safari, Chrome or Firefox.");
}, { capture: true });
