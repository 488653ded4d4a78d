// @ts-check
// The league of a group's chat. The group is kept, so each week takes one paste and one copy.

import { dayName } from "./days.js";
import { afterPause, button, card, download, el, filePicker, form, reveal, select, table, wordInput } from "./dom.js";
import { count, signed } from "./format.js";
import { recall, remember } from "./memory.js";
import { drawPoster } from "./poster.js";
import { Screen, waiting } from "./screen.js";
import { copy, sharedView, sharePicture } from "./sharing.js";

const FIRST_ROWS = 6; // of a table, until all are asked for
const HELP = "Copy several messages at once, or export the chat without media. Only names, days and results are kept.";

const choices = (values, name = (value) => value) => Object.fromEntries(values.map((value) => [value, name(value)]));

/** Only a name may be broken anywhere. */
const figure = (text) => el("span.figure", text);

/** @param {api.Standing} player */
function standing({ name, edge, edge_high: high, games, won, mean_with_losses: mean, hard }, remark) {
  const facts = [games > won && `${count(games - won)} lost`, hard && `${count(hard)} in hard mode`, remark].filter(Boolean).join(" · ");
  const margin = edge !== null && high !== null && el("span.faint.under", figure(`±${(high - edge).toFixed(2)}`));
  return [[name, el("span.faint.under", facts)], [figure(edge === null ? "-" : signed(edge)), margin], figure(count(games)), figure(mean.toFixed(2))];
}

export class LeagueScreen extends Screen {
  /** Without a `league`, results go to a new group of that `name`. `opened` has the tables that show in full. */
  state = {
    groups: /** @type {string[] | null} */ (null),
    league: /** @type {api.LeagueState | null} */ (null),
    name: "My group",
    pasted: "",
    skipped: /** @type {Record<string, number>} */ ({}),
    alias: { old: "", new: "" },
    opened: /** @type {string[]} */ ([]),
    shared: /** @type {import("./sharing.js").Shared | null} */ (null),
  };

  open() {
    return this.attempt("screen", "Looking for your group", async (ask) => {
      const { names } = await ask("GET /groups", {});
      const name = [this.parameters.get("group"), recall("league"), names[0]].find((one) => names.includes(one));
      if (name) await this.fetch(ask, name, this.parameters.get("week"));
      this.set({ groups: names });
    });
  }

  /** @param {import("./api.js").Ask} ask */
  async fetch(ask, group, /** @type {string | null} */ week = null) {
    const league = await ask("GET /groups/league", { group, week });
    remember("league", league.name);
    history.replaceState(history.state, "", `#league?${new URLSearchParams({ group: league.name, ...(week && { week }) })}`);
    this.set({ league, groups: [...new Set([...(this.state.groups ?? []), league.name])], shared: null });
  }

  show(group, /** @type {string | null} */ week = null) {
    ["add", "alias"].forEach((slot) => this.drop(slot));
    this.notices.clear();
    if (group) return this.attempt("week", "Counting the points", (ask) => this.fetch(ask, group, week));
    return this.set({ league: null, name: "", skipped: {} });
  }

  /** @param {Blob} content */
  add(content, name) {
    const group = this.state.league?.name ?? this.state.name;
    const work = async (ask) => {
      const { skipped } = await ask("POST /groups/results", { content, group, name: name.slice(-200) });
      const notices = this.takeNotices("add");
      Object.assign(this.state, { skipped, pasted: "" });
      await this.fetch(ask, group);
      this.notices.set("add", notices);
    };
    this.attempt("add", "Reading the messages", work, { instead: { new: () => this.show("") } });
  }

  addPasted(text) {
    this.set({ pasted: text });
    if (text.trim()) this.add(new Blob([text]), "what you pasted");
  }

  /** @param {api.LeagueState} league */
  join({ name: group, week }, old, renamed) {
    if (!old || !renamed.trim()) return this.refuse("alias", "Choose a player, and type the name that they should have.");
    this.attempt("alias", "Renaming", async (ask) => {
      await ask("POST /groups/aliases", { wish: { group, old, new: renamed } });
      this.state.alias = { old: "", new: "" };
      await this.fetch(ask, group, week);
    });
  }

  /** @param {api.LeagueState} league */
  remove({ name: group }) {
    const remove = () =>
      this.attempt("delete", "Deleting", async (ask) => {
        this.state.groups = (await ask("DELETE /groups", { group })).names;
        history.replaceState(history.state, "", "#league");
        this.show("");
      });
    this.confirm("delete", `Delete ${group} with all its results? This cannot be undone.`, "Delete the group", remove);
  }

  draw() {
    const { groups, league } = this.state;
    if (!groups) return waiting(this);
    const intro = el("div.intro", el("h2", "A league for your group"), el("p", "Points for every game, a winner each week, and a post for the chat."));
    return el("div.stack.narrow.entry.named", !league && intro, this.entryCard(groups), league && this.cards(league));
  }

  /** @param {string[]} groups */
  entryCard(groups) {
    const { league, name, pasted, skipped } = this.state;
    const onpaste = (event) => {
      event.preventDefault();
      this.addPasted(event.clipboardData.getData("text"));
    };
    const reasons = Object.entries(skipped).map(([reason, number]) => `${count(number)} (${reason})`).join(", ");
    return el(
      "section.card.stack",
      groups.length > 0 && select("Group", { ...choices(groups), "": "A new group" }, league?.name ?? "", (group) => this.show(group)),
      !league && el("label", "Its name", wordInput(name, (text) => this.set({ name: text }), { maxLength: 100 })),
      el("label", "Paste the latest messages", wordInput(pasted, (text) => this.set({ pasted: text }), { rows: 2, onpaste }, "textarea")),
      el("div.controls", pasted.trim() && button("Add them", () => this.addPasted(pasted), { class: "primary" }), filePicker("Choose a chat export", (file) => this.add(file, file.name))),
      !league && el("p.faint", HELP),
      this.status("add"),
      reasons && el("p.faint", `Skipped: ${reasons}.`),
    );
  }

  /** @param {api.LeagueState} league */
  cards(league) {
    const { verdict, players, remarks, legend, insights, tables, report } = league;
    const save = () => download(new Blob([report], { type: "text/html" }), "league.html");
    return [
      this.weekCard(league),
      tables.map((one) => this.tableCard(one)),
      card(verdict, table(["Player", "Edge", "Games", "Mean"], players.map((player, place) => standing(player, remarks[place]))), el("p.faint", legend), insights.map((line) => el("p", line))),
      this.playersCard(league),
      el("section.card", el("div.controls", button("Save the report", save), button("Delete this group", () => this.remove(league), { class: "danger" })), this.status("delete")),
    ];
  }

  /** @param {api.LeagueState} league */
  weekCard({ name, poster, post, week, weeks }) {
    const picture = () => poster && sharePicture(this, drawPoster(poster), post);
    return el(
      "section.card.stack",
      { key: post, "aria-label": "The week" },
      el("div.controls", { ref: reveal }, button("Copy for the chat", () => copy(this, post), { class: "primary" }), button("Share as a picture", picture)),
      sharedView(this.state.shared),
      el("p.post", post),
      weeks.length > 1 && select("Week", choices(weeks, (day) => `From ${dayName(day)}`), week, (day) => this.show(name, day)),
      this.status("week"),
    );
  }

  /** @param {api.LeagueTable} found */
  tableCard({ title, headings, rows, figures, has_everyone: hasEveryone }) {
    const { opened } = this.state;
    const isCut = rows.length > FIRST_ROWS && !hasEveryone && !opened.includes(title);
    const shown = (isCut ? rows.slice(0, FIRST_ROWS) : rows).map((row) => row.map((text, column) => (figures.includes(column) ? figure(text) : text)));
    return card(title, table(headings, shown), isCut && button(`Show all ${count(rows.length)}`, () => this.set({ opened: [...opened, title] })));
  }

  /** @param {api.LeagueState} league */
  playersCard(league) {
    const { alias } = this.state;
    const names = league.players.map(({ name }) => name);
    const undo = ([old, renamed]) => el("li", { key: old }, el("div.titled", el("span", `${old} counts as ${renamed}.`), afterPause(old, "", button("Undo", () => this.join(league, old, old)))));
    return card(
      "Rename or join players",
      el("p.faint", "Give a player another one's name to count their games together."),
      select("Player", { "": "Choose one", ...choices(names) }, alias.old, (old) => this.set({ alias: { ...alias, old } })),
      form("inline", () => this.join(league, alias.old, alias.new), el("label", "New name", wordInput(alias.new, (text) => this.set({ alias: { ...alias, new: text } }), { list: "players", maxLength: 100 })), el("button", "Rename")),
      el("datalist", { id: "players" }, names.map((value) => el("option", { value }))),
      this.status("alias"),
      el("ul.list", Object.entries(league.aliases).map(undo)),
    );
  }
}
