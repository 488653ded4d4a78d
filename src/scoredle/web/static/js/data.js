// @ts-check
// The player's own data: taking it out, bringing it in, and deleting all of it.

import { site } from "./device.js";
import { afterPause, button, card, download, el, filePicker, reveal } from "./dom.js";
import { plural } from "./format.js";
import { browser, tab } from "./memory.js";
import { config, keepSettings } from "./settings.js";

const KEPT_HERE =
  "Your games are only in this browser. It forgets them when a private window closes or when you clear its data, and may when space runs short. " +
  "Safari also does after a week without a visit, unless Scoredle is on your home screen. Export keeps a copy, which you can import anywhere. On an iPhone, that is how your games come along to the home screen.";

/**
 * @typedef {import("./statistics.js").StatisticsScreen} StatisticsScreen
 * @typedef {{file: File, replies: Record<string, string>, text: string, notices: api.NoticeState[]}} Import
 */

/** @param {import("./api.js").Ask} ask */
export const exportGames = async (ask) => download(new Blob([JSON.stringify(await ask("GET /export", {}), null, 1)]), "scoredle-games.json");

/** @param {StatisticsScreen} screen */
export function dataCard(screen) {
  const { history, imported } = screen.state;
  return card(
    "Your games",
    site && el("p.notice", KEPT_HERE),
    el("p.faint", config.is_public && "They are kept for this browser, with no sign-up. ", "You can import an export, or a log of your own with a date and the guesses in each row."),
    Boolean(history?.unfinished.length) && el("p.faint", "An export holds the answers of your unfinished games too, so do not look into it yet."),
    el(
      "div.controls",
      button("Export", () => screen.attempt("data", "Exporting", exportGames)),
      filePicker("Import", (file) => importGames(screen, file)),
      (config.is_public || site) && button("Delete all", () => deleteAll(screen), { class: "danger" }),
    ),
    screen.status("data"),
    imported && outcome(screen, imported),
  );
}

/**
 * @param {StatisticsScreen} screen
 * @param {File} file
 */
function importGames(screen, file, replies = {}, overwrite = false) {
  screen.state.imported = null;
  const work = async (ask, given) => {
    const { text } = await ask("POST /import", { content: file, name: file.name.slice(-200), overwrite });
    const notices = screen.takeNotices("data");
    await screen.refresh();
    screen.set({ imported: { file, replies: given, text, notices } });
  };
  screen.attempt("data", "Importing", work, { replies });
}

/**
 * @param {StatisticsScreen} screen
 * @param {Import} imported
 */
function outcome(screen, { file, replies, text, notices }) {
  const mayCorrect = notices.some(({ kind }) => kind === "DIFFERING");
  return el(
    "div",
    { role: "status", ref: reveal },
    el("p", text),
    notices.map((notice) => el("p.notice", notice.text)),
    mayCorrect && afterPause("correct", "", button("Change them to match the file", () => importGames(screen, file, replies, true))),
  );
}

/** @param {StatisticsScreen} screen */
function deleteAll(screen) {
  const others = screen.state.devices.filter((device) => !device.is_this).length;
  const linked = others ? ` They also go from your ${plural(others, "other device")}, which will be unlinked.` : "";
  const forget = () =>
    screen.attempt("data", "Deleting", async (ask) => {
      await ask("DELETE /player", {});
      [browser, tab].forEach((memory) => memory.forget());
      keepSettings();
      Object.assign(screen.state, { imported: null, link: null });
      screen.refresh();
    });
  screen.confirm("data", `Delete all your games, drills and groups? This is final, and cannot be undone.${linked}`, "Delete everything", forget);
}
