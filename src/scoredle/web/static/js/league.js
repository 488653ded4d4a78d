// @ts-check
// The league of a group's chat. The group is kept, so each week takes one paste and one copy.

import { doubts, mendButton, mendPanel } from "./amending.js";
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

/**
 * @param {LeagueScreen} screen
 * @param {api.Standing} player
 */
function standing(screen, { name, edge, edge_high: high, games, won, mean_with_losses: mean, hard }, remark) {
  const facts = [games > won && `${count(games - won)} lost`, hard && `${count(hard)} in hard mode`, remark].filter(Boolean).join(" · ");
  const margin = edge !== null && high !== null && el("span.faint.under", figure(`±${(high - edge).toFixed(2)}`));
  return [[mendButton(screen, { place: "verdict", name }, name), el("span.faint.under", facts)], [figure(edge === null ? "-" : signed(edge)), margin], figure(count(games)), figure(mean.toFixed(2))];
}

export class LeagueScreen extends Screen {
  /** Without a `league`, results go to a new group of that `name`. With one, that is the name as it is being typed. `opened` has the tables that show in full. */
  state = {
    groups: /** @type {string[] | null} */ (null),
    league: /** @type {api.LeagueState | null} */ (null),
    name: "My group",
    pasted: "",
    said: /** @type {api.NoticeState[]} */ ([]),
    skipped: /** @type {Record<string, number>} */ ({}),
    chosen: /** @type {import("./amending.js").Chosen | null} */ (null),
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
    remember("league", league.group.name);
    history.replaceState(history.state, "", `#league?${new URLSearchParams({ group: league.group.name, ...(week && { week }) })}`);
    this.set({ league, groups: [...new Set([...(this.state.groups ?? []), league.group.name])], shared: null, chosen: null, name: league.group.name });
  }

  show(group, /** @type {string | null} */ week = null) {
    this.drop("change");
    Object.assign(this.state, { said: [], skipped: {} });
    if (group) return this.attempt("week", "Counting the points", (ask) => this.fetch(ask, group, week));
    return this.set({ league: null, name: "" });
  }

  /** Change the group and show it again. What Scoredle says of the change stands beside Undo. */
  change(doing, deed, week) {
    const work = async (ask) => {
      const name = await deed(ask);
      const notices = this.takeNotices("change");
      await this.fetch(ask, name, week);
      this.set({ said: notices });
    };
    this.state.said = [];
    return this.attempt("change", doing, work, { instead: { new: () => this.show("") } });
  }

  /** @param {Blob} content */
  add(content, name) {
    const { league } = this.state;
    this.change("Reading the messages", async (ask) => {
      const group = league?.group.name ?? this.state.name;
      const { skipped } = await ask("POST /groups/results", { content, group, name: name.slice(-200), is_new: !league });
      Object.assign(this.state, { skipped, pasted: "" });
      return group;
    });
  }

  addPasted(text) {
    this.set({ pasted: text });
    if (text.trim()) this.add(new Blob([text]), "what you pasted");
  }

  /** @param {Partial<api.Amendments>} wish */
  amend(wish) {
    const { group, week } = /** @type {api.LeagueState} */ (this.state.league);
    if (this.isBusy("change")) return;
    const deed = async (ask) => {
      const { name } = await ask("POST /groups/amendments", { group: group.name, wish: { undo: null, joins: {}, score: null, retire: null, rename: null, ...wish } });
      Object.assign(this.state, { skipped: {}, groups: this.state.groups?.filter((one) => one !== group.name) });
      return name;
    };
    this.change("Counting the points", deed, wish.undo === undefined ? week : null);
  }

  escape() {
    this.state.chosen = null;
    super.escape();
  }

  /** @param {api.LeagueState} league */
  remove({ group: { name: group } }) {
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
    const { league, name, pasted } = this.state;
    const onpaste = (event) => {
      const { value, selectionStart, selectionEnd } = event.target;
      event.preventDefault();
      this.addPasted(value.slice(0, selectionStart) + event.clipboardData.getData("text") + value.slice(selectionEnd));
    };
    const clear = () => {
      this.drop("change");
      this.set({ pasted: "" });
    };
    const chooser = groups.length > 0 && select("Group", { ...choices(groups), "": "A new group" }, league?.group.name ?? "", (group) => this.show(group));
    const picker = filePicker(league ? "Add an export" : "Choose a chat export", (file) => this.add(file, file.name));
    return el(
      "section.card.stack",
      league ? el("div.inline.tight", chooser, picker) : [chooser, el("label", "Its name", wordInput(name, (text) => this.set({ name: text }), { maxLength: 100 }))],
      el("label", "Paste the latest messages", wordInput(pasted, (text) => this.set({ pasted: text }), { rows: league && !pasted ? 1 : 2, onpaste }, "textarea")),
      el("div.controls", pasted.trim() && [button("Add them", () => this.addPasted(pasted), { class: "primary" }), button("Clear", clear)], !league && picker),
      !league && el("p.faint", HELP),
      this.lastStep(),
    );
  }

  /** It comes into view after each change, wherever that was made. */
  lastStep() {
    const { league, said, skipped } = this.state;
    const [undo, deed] = league?.group.last_step ?? [];
    const reasons = Object.entries(skipped).map(([reason, number]) => `${count(number)} (${reason})`).join(", ");
    const isNews = said.some(({ kind }) => kind.startsWith("GROUP_")); // then a notice says what was added
    const remark = isNews ? reasons && `Skipped: ${reasons}.` : `The last step was ${deed}.`;
    const undoing = deed && el("div.titled", el("span.faint", remark), afterPause(undo, "", button("Undo", () => this.amend({ undo }))));
    const notices = el("div", { role: "status" }, said.map(({ text }) => el("p.notice", text)));
    return [this.status("change"), el("div.stack", { key: undo, ref: reveal }, notices, undoing)];
  }

  /** @param {api.LeagueState} league */
  cards(league) {
    const { verdict, players, remarks, retired, legend, insights, tables } = league;
    const figures = table(["Player", "Edge", "Games", "Mean"], players.map((player, place) => standing(this, player, remarks[place])));
    const remarked = [retired.length > 0 && `Retired: ${retired.join(", ")}.`, legend].map((line) => line && el("p.faint", line));
    return [
      this.weekCard(league),
      doubts(this, league),
      card(verdict, players.length > 0 && el("details", el("summary", "The figures"), figures, mendPanel(this, league, "verdict"), remarked, insights.map((line) => el("p", line)))),
      league.post && el("section.card", el("p.post", league.post)),
      el("section.card.stack", tables.map((one) => this.foldedTable(one)), this.groupFold(league)),
    ];
  }

  /** @param {api.LeagueState} league */
  weekCard(league) {
    const { group, scores, monday, week, weeks, poster, post } = league;
    if (!scores || !poster) return null;
    const row = (/** @type {string[]} */ [name, ...rest]) => [
      mendButton(this, { place: "week", name }, name),
      ...rest.slice(0, -1).map((text, day) => mendButton(this, { place: "week", name, puzzle: Number(monday) + day }, text, `${name}, ${scores.headings[day + 1]}: ${text}`)),
      el("b", figure(rest.at(-1))),
    ];
    return el(
      "section.card.week",
      weeks.length > 1 ? select("Week", choices(weeks, (day) => `From ${dayName(day)}`), week, (day) => this.show(group.name, day)) : el("h2", scores.title),
      this.status("week"),
      table(scores.headings, scores.rows.map(row)),
      mendPanel(this, league, "week") || el("p.faint", "Tap a score or a name to change it."),
      el("div.onward.controls", button("Copy for the chat", () => copy(this, post), { class: "primary" }), button("As a picture", () => sharePicture(this, drawPoster(poster), post), { "aria-label": "Share as a picture" })),
      sharedView(this.state.shared),
    );
  }

  /** @param {api.LeagueTable} found */
  foldedTable({ title, headings, rows, figures, has_everyone: hasEveryone }) {
    const { opened } = this.state;
    const isCut = rows.length > FIRST_ROWS && !hasEveryone && !opened.includes(title);
    const shown = (isCut ? rows.slice(0, FIRST_ROWS) : rows).map((row) => row.map((text, column) => (figures.includes(column) ? figure(text) : text)));
    return el("details", { key: title }, el("summary", title), table(headings, shown), isCut && button(`Show all ${count(rows.length)}`, () => this.set({ opened: [...opened, title] })));
  }

  /** @param {api.LeagueState} league */
  groupFold(league) {
    const { name } = this.state;
    const save = () => download(new Blob([league.report], { type: "text/html" }), "league.html");
    const part = ([old, renamed]) => el("li", { key: old }, el("div.titled", el("span", `${old} counts as ${renamed}.`), afterPause(old, "", button("Part them", () => this.amend({ joins: { [old]: old } })))));
    return el(
      "details",
      { key: "group" },
      el("summary", "This group"),
      form("inline", () => this.amend({ rename: name }), el("label", "Its name", wordInput(name, (text) => this.set({ name: text }), { maxLength: 100 })), el("button", "Rename")),
      el("ul.list", Object.entries(league.group.aliases).map(part)),
      el("div.controls", button("Save the report", save), button("Delete this group", () => this.remove(league), { class: "danger" })),
      this.status("delete"),
    );
  }
}
