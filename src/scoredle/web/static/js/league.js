// The league of a group's chat. The server reads the export and keeps nothing.

import { post } from "./api.js";
import { button, card, download, el, fill, load, table } from "./dom.js";
import { count, fixed, signed } from "./format.js";
import { copy } from "./sharing.js";

export function showLeague(main) {
  const result = el("div.stack");
  const onchange = ({ target }) => {
    const [file] = target.files;
    if (file) load(result, "Reading the chat", async () => cards(await post(`league?${new URLSearchParams({ name: file.name })}`, file)));
    target.value = "";
  };
  const picker = el("label.button.picker", "Choose a chat export", el("input.spoken", { type: "file", onchange }));
  const help = "Export the chat without media from WhatsApp, Telegram, Slack, Discord or GroupMe. Only names, days and results are read, and nothing is kept.";
  const intro = el("div.intro", el("h2", "Who is really the best?"), el("p", "Compare your group on the same days, with chance taken into account."));
  fill(main, el("div.stack.narrow.entry", intro, el("section.card.stack", picker, el("p.faint", help)), result));
}

function cards({ league, legend, insights, tables, text, report }) {
  const status = el("div", { role: "status" });
  const edge = (one) => (one.edge === null ? "–" : [signed(one.edge), one.edge_high !== null && el("span.faint.under", `± ${fixed(one.edge_high - one.edge)}`)]);
  const rows = league.players.map((one) => [[one.name, one.too_close && el("span.faint.under", "close to the next")], edge(one), count(one.games), one.mean ? fixed(one.mean) : "–"]);
  const actions = el("div.controls", button("Copy for the chat", () => copy(text, status), { class: "primary" }), button("Save the report", () => download(new Blob([report], { type: "text/html" }), "league.html")));
  const skipped = Object.entries(league.skipped).map(([reason, number]) => `${count(number)} (${reason})`).join(", ");
  return [
    card(league.verdict, rows.length > 0 && [table(["Player", "Edge", "Games", "Mean"], rows), el("p.faint", legend), actions, status], skipped && el("p.faint", `Skipped: ${skipped}.`)),
    insights.length > 0 && card("Openers and skill", insights.map((line) => el("p", line))),
    Object.entries(tables).map(([title, [headings, ...rest]]) => card(title, table(headings, rest.slice(0, 12)))),
  ];
}
