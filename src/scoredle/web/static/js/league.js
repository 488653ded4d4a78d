// @ts-check
// The league of a group's chat.

import { button, card, download, el, filePicker, table } from "./dom.js";
import { count, fixed, signed } from "./format.js";
import { Screen } from "./screen.js";
import { copy, sharedView } from "./sharing.js";

export class LeagueScreen extends Screen {
  state = { ranked: /** @type {api.LeagueState | null} */ (null), shared: /** @type {import("./sharing.js").Shared | null} */ (null) };

  /** @param {File} file */
  read(file) {
    this.state.ranked = null;
    this.attempt("league", "Reading the chat", async (ask) => this.set({ ranked: await ask("POST /league", { content: file, name: file.name.slice(-200) }) }));
  }

  draw() {
    const help = "Export the chat without media from WhatsApp, Telegram, Slack, Discord or GroupMe. Only names, days and results are read, and nothing is kept.";
    return el(
      "div.stack.narrow.entry.named",
      el("div.intro", el("h2", "Who is really the best?"), el("p", "Compare your group on the same days, with chance taken into account.")),
      el("section.card.stack", filePicker("Choose a chat export", (file) => this.read(file)), el("p.faint", help), this.status("league")),
      this.state.ranked && this.cards(this.state.ranked),
    );
  }

  /** @param {api.LeagueState} ranked */
  cards({ league, legend, insights, tables, text, report }) {
    /** @param {api.Standing} player */
    const edge = ({ edge: own, edge_high: high }) => (own === null ? "–" : [signed(own), high !== null && el("span.faint.under", `± ${fixed(high - own)}`)]);
    const rows = league.players.map((one) => [[one.name, one.too_close && el("span.faint.under", "close to the next")], edge(one), count(one.games), one.mean ? fixed(one.mean) : "–"]);
    const save = () => download(new Blob([report], { type: "text/html" }), "league.html");
    const actions = el("div.controls", button("Copy for the chat", () => copy(this, text), { class: "primary" }), button("Save the report", save));
    const skipped = Object.entries(league.skipped).map(([reason, number]) => `${count(number)} (${reason})`).join(", ");
    const standings = rows.length > 0 && [table(["Player", "Edge", "Games", "Mean"], rows), el("p.faint", legend), actions, sharedView(this.state.shared)];
    return [
      card(league.verdict, standings, skipped && el("p.faint", `Skipped: ${skipped}.`)),
      insights.length > 0 && card("Openers and skill", insights.map((line) => el("p", line))),
      Object.entries(tables).map(([title, [headings, ...rest]]) => card(title, table(headings, rest))),
    ];
  }
}
