// The player's own data: taking it out and bringing it in and, on a public server, other devices.

import { get, post, remove } from "./api.js";
import { button, card, carefulButton, download, el, fill, load } from "./dom.js";
import { plural } from "./format.js";
import { forgetAll } from "./memory.js";
import { config } from "./settings.js";
import { copy } from "./sharing.js";

/** `onChange` is called once other games are here. */
export function dataCard(onChange) {
  const status = el("div", { role: "status" });
  const exportGames = () =>
    load(status, "Exporting", async () => download(new Blob([JSON.stringify(await get("export"), null, 1)]), "scoredle-games.json"));
  const importGames = ({ target: { files: [file] } }) =>
    file &&
    load(status, "Importing", async () => {
      const { added, known, notices } = await post(`import?${new URLSearchParams({ name: file.name })}`, file);
      const lines = [`Imported ${plural(added, "game")}; ${known} were here already.`, ...notices.map(({ text }) => text)];
      return [lines.map((line) => el("p.faint", line)), added > 0 && button("Show them", onChange)];
    });
  const forget = () =>
    load(status, "Deleting", async () => {
      await remove("player");
      forgetAll();
      onChange();
    });
  return card(
    "Your games",
    el("p.faint", config.is_public ? "They are kept for this browser, with no sign-up. " : "", "You can import an export, or a log of your own with a date and the guesses in each row."),
    el(
      "div.controls",
      button("Export", exportGames),
      el("label.button.picker", "Import", el("input.spoken", { type: "file", onchange: importGames })),
      config.is_public && [button("Add a device", () => load(status, "Making a link", () => post("devices/link").then(invitation))), carefulButton("Delete all", "Delete everything?", forget)],
    ),
    status,
  );
}

function invitation({ url, code, minutes }) {
  const copied = el("div");
  return [
    el("p", `Scan this with your other device, or open the link there. It works once, for ${minutes} minutes, and gives access to all your games.`),
    el("img.preview", { src: code, alt: "The link as a QR code", width: 220, height: 220 }),
    el("div.controls.centred", button("Copy the link", () => copy(url, copied))),
    copied,
  ];
}

export function showJoin(main, parameters) {
  const status = el("div");
  const join = () => load(status, "Joining", () => post("devices", { code: parameters.get("code") ?? "" }).then(() => location.replace("#statistics")));
  const text = "This browser will share its games with the device that made this link. Go on only if that device is yours.";
  fill(main, el("div.narrow", card("Add this device", el("p", text), button("Add this device", join, { class: "primary" }), status)));
}
