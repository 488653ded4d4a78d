// @ts-check
// A player's devices on a public server: listing, adding and removing them.

import { dayName } from "./days.js";
import { afterPause, button, card, el, form, reveal, wordInput } from "./dom.js";
import { plural } from "./format.js";
import { Screen } from "./screen.js";
import { copy, sharedView } from "./sharing.js";

const KINDS = { iPhone: "iPhone", iPad: "iPad", Android: "Android device", Windows: "Windows computer", Mac: "Mac", Linux: "Linux computer" };

const ownName = () => Object.entries(KINDS).find(([sign]) => navigator.userAgent.includes(sign))?.[1] ?? "";

/** @param {import("./statistics.js").StatisticsScreen} screen */
export function devicesCard(screen) {
  const { devices, link, code, shared } = screen.state;
  const invite = () => screen.attempt("devices", "Making a link", async (ask) => screen.set({ link: await ask("POST /devices/link", { wish: { name: ownName() } }) }));
  const pasted = code.trim().split("code=").at(-1) ?? "";
  /** @param {api.Device} device */
  const item = ({ id, name, linked, is_this: isThis }) => {
    const remove = () => screen.attempt(id, "Removing", async (ask) => screen.set({ link: null, devices: (await ask("DELETE /devices", { device: id })).devices }));
    const removal = () => screen.confirm(id, "Remove this device? It will start again with no games. They all stay here.", "Remove it", remove);
    const text = el("span", isThis ? "This device" : name || "A device", linked && el("span.faint.under", `Linked on ${dayName(linked)}`));
    return el("li", { key: id }, el("div.titled", text, !isThis && button("Remove", removal)), screen.status(id));
  };
  return card(
    "Your devices",
    devices.length > 1 ? el("ul.list", devices.map(item)) : el("p.faint", "Link another phone or computer, and they will share their games."),
    el("div.controls", button("Add a device", invite)),
    screen.status("devices"),
    link && [
      el("p", `Scan this with your other device, or paste the link there, under Statistics. It works once, for ${link.minutes} minutes, and gives access to all your games.`),
      el("img.preview", { src: link.code, alt: "The link as a QR code", width: 220, height: 220 }),
      el("div.controls.centred", { ref: reveal }, button("Copy the link", () => copy(screen, link.url))),
      sharedView(shared),
    ],
    // An app on an iPhone's home screen has its own cookies, and a link would open in Safari.
    form(
      "inline",
      () => pasted && (location.hash = `join?${new URLSearchParams({ code: pasted })}`),
      el("label", "Or paste a link from your other device", wordInput(code, (text) => screen.set({ code: text }))),
      el("button", "Use it"),
    ),
  );
}

export class JoinScreen extends Screen {
  state = { added: /** @type {number | null} */ (null) };

  join() {
    const wish = { code: this.parameters.get("code") ?? "", name: ownName() };
    if (!this.isBusy("join")) this.attempt("join", "Linking", async (ask) => this.set({ added: (await ask("POST /devices", { wish })).added }));
  }

  draw() {
    const { added } = this.state;
    if (added !== null) {
      const text = added ? `${plural(added, "game")} of this device joined the others.` : "It now has the games of your other device.";
      const onward = button("See your games", () => location.replace("#statistics"), { class: "primary" });
      return el("div.narrow", card("This device is linked", el("p", text), afterPause("linked", "", onward)));
    }
    const text = "This browser will share its games with the device that made this link. Go on only if that device is yours.";
    return el("div.narrow", card("Add this device", el("p", text), afterPause("join", "", button("Add this device", () => this.join(), { class: "primary" })), this.status("join")));
  }
}
