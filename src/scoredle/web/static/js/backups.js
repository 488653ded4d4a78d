// @ts-check
// The site's one offer to keep a player's games safe from a browser that may forget them.

import { render } from "../vendor/preact.js";
import { asking } from "./api.js";
import { exportGames } from "./data.js";
import { afterPause, busy, button, el, errorLine, part } from "./dom.js";
import { recall, remember } from "./memory.js";

// Only iOS has this flag. There an app on the home screen has a storage of its own.
const { standalone: isInstalledOnIos } = /** @type {{standalone?: boolean}} */ (navigator);
const isInstalled = () => isInstalledOnIos || matchMedia("(display-mode: standalone)").matches;

/** @type {(Event & {prompt: () => void}) | null} */
let installer = null;

/** Once a choice has been made and has worked, it is not shown again. */
function offer(name, text, ...choices) {
  if (recall(name)) return;
  const draw = (...status) => render(el("div.card", el("p", text), ...status), part("offer"));
  const choose = (act) => async () => {
    draw(busy("One moment"));
    try {
      await act?.();
      remember(name, true);
      render(null, part("offer"));
    } catch (error) {
      draw(errorLine(error.message), buttons());
    }
  };
  const buttons = () => afterPause(name, "", [...choices.filter(Boolean), ["Not now"]].map(([label, act]) => button(label, choose(act))));
  draw(buttons());
}

async function offerBackup() {
  if ((await navigator.storage?.persist?.().catch(() => false)) || isInstalled()) return;
  const onIos = " To prevent that, tap Share, then Add to Home Screen. The app there starts empty, so save a backup here and import it there.";
  const text = `This browser may forget your games, Safari after a week without a visit.${isInstalledOnIos === false ? onIos : ""}`;
  const save = () => exportGames(asking(new AbortController().signal, () => {}, {}));
  offer("offered.backup", text, installer && ["Add to home screen", () => installer?.prompt()], ["Save a backup", save]);
}

export function watchStorage() {
  addEventListener("beforeinstallprompt", (event) => (installer = /** @type {any} */ (event)));
  addEventListener("scoredle-kept", offerBackup);
  const text = "Games from Safari do not come along by themselves. Export them there under Stats, and import the file here.";
  if (isInstalledOnIos) offer("offered.import", text, ["Go to Import", () => (location.hash = "statistics")]);
}
