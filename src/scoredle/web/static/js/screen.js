// @ts-check
// A screen has one state, and one function that draws it. Whatever changes the state goes through `set`.

import { render } from "../vendor/preact.js";
import { asking, Failure } from "./api.js";
import { afterPause, busy, button, el, errorLine, part, reveal } from "./dom.js";

/**
 * What is going on at one place of a screen: work, its failure, or a question with its answers.
 * @typedef {{doing?: string, error?: Failure, retry?: () => void, question?: string, answers?: Answer[]}} Task
 * @typedef {[label: string, act: () => void, kind?: string]} Answer
 */

const STYLES = new Map([["move", "primary"], ["replace", "danger"]]); // of a question's choices

export class Screen {
  /** @type {Record<string, any>} */
  state = {};
  /** @type {Map<string, Task>} */
  tasks = new Map();
  /** @type {Map<string, api.NoticeState[]>} by task, from its latest replies */
  notices = new Map();
  /** @type {Map<string, AbortController>} */
  #running = new Map();
  #visit = new AbortController();

  /**
   * @param {HTMLElement} place
   * @param {URLSearchParams} parameters
   */
  constructor(place, parameters) {
    this.place = place;
    this.parameters = parameters;
  }

  /** Fetch what the screen needs. It has been drawn once already. */
  async open() {}

  /** @returns {any} */
  draw() {}

  /** Escape closes questions and errors, and whatever a screen adds to them. */
  escape() {
    for (const [slot, task] of this.tasks) if (!task.doing && slot !== "screen") this.tasks.delete(slot);
    this.paint();
  }

  close() {
    this.#visit.abort();
    this.#running.forEach((task) => task.abort());
  }

  /** Listen to an event of the page for as long as the screen is open. */
  listen(target, event, listener) {
    target.addEventListener(event, listener, { signal: this.#visit.signal });
  }

  set(changes) {
    Object.assign(this.state, changes);
    this.paint();
  }

  /** Focus that was on something that has gone moves to the nearest thing that is left. */
  paint() {
    if (this.#visit.signal.aborted) return;
    const around = [];
    for (let node = document.activeElement; node && this.place.contains(node); node = node.parentElement) around.push(node);
    render(el("div.screen", this.#noticeLines(), this.draw()), this.place);
    const nearest = around.find((node) => node.isConnected);
    if (nearest instanceof HTMLElement && !this.place.contains(document.activeElement)) focus(nearest);
  }

  /**
   * Do some work in place of any earlier work of this `slot`. Meanwhile `status(slot)` says `doing`, and then any failure.
   * If Scoredle has a question, the work is done again with the reply, unless the choice has a way of its own `instead`.
   * @param {string} slot
   * @param {string} doing
   * @param {(ask: import("./api.js").Ask, replies: Record<string, string>) => Promise<unknown>} work
   * @param {{replies?: Record<string, string>, instead?: Record<string, (question: api.QuestionState) => void>}} options
   */
  async attempt(slot, doing, work, { replies = {}, instead = {} } = {}) {
    this.drop(slot);
    if (this.#visit.signal.aborted) return;
    const [task, own] = [{ doing }, new AbortController()];
    this.#running.set(slot, own);
    this.tasks.set(slot, task);
    this.paint();
    try {
      await work(asking(own.signal, (notices) => this.#note(slot, notices), replies), replies);
      if (this.tasks.get(slot) === task) this.tasks.delete(slot);
    } catch (error) {
      if (!(error instanceof Failure)) reportError(error);
      const shown = error instanceof Failure ? error : new Failure("Something went wrong in this page. Reloading it may help.");
      const again = (more = {}) => this.attempt(slot, doing, work, { replies: { ...replies, ...more }, instead });
      const outcome = shown.question ? this.#asked(shown.message, shown.question, again, instead) : { error: shown, retry: () => again() };
      if (!own.signal.aborted) this.tasks.set(slot, outcome);
    }
    this.paint();
  }

  /**
   * @param {api.QuestionState} question
   * @returns {Task}
   */
  #asked(text, question, again, instead) {
    const ways = new Map(Object.entries({ cancel: () => this.escape(), ...instead }));
    const choose = (key) => (ways.has(key) ? ways.get(key)(question) : again({ [question.kind]: key }));
    return { question: text, answers: question.choices.map(([key, label]) => [label, () => choose(key), STYLES.get(key)]) };
  }

  /** End the work of a slot, and forget its outcome. */
  drop(slot) {
    this.#running.get(slot)?.abort();
    this.tasks.delete(slot);
  }

  isBusy(slot) {
    return Boolean(this.tasks.get(slot)?.doing);
  }

  refuse(slot, message) {
    this.drop(slot);
    this.tasks.set(slot, { error: new Failure(message) });
    this.paint();
  }

  /** @param {Answer[]} answers */
  question(slot, question, ...answers) {
    this.tasks.set(slot, { question, answers });
    this.paint();
  }

  /** Ask before a deed that cannot simply be taken back. */
  confirm(slot, question, label, act) {
    this.question(slot, question, [label, act, "danger"], ["Cancel", () => this.escape()]);
  }

  status(slot) {
    const { doing, error, retry, question, answers = [] } = this.tasks.get(slot) ?? {};
    if (doing) return busy(doing);
    if (error) return el("div.failure", { key: error.message, ref: reveal }, errorLine(error.message), el("div.controls", error.mayPass && button("Try again", retry)));
    const choices = answers.map(([label, act, kind]) => button(label, act, { class: kind }));
    return question && el("div.question", { key: question, role: "alert", ref: reveal }, el("p", question), afterPause(question, "", choices));
  }

  /** The notices of a slot, for a screen that shows them itself and not at its top. */
  takeNotices(slot) {
    const taken = this.notices.get(slot) ?? [];
    this.notices.delete(slot);
    return taken;
  }

  /** @param {api.NoticeState[]} notices */
  #note(slot, notices) {
    const trouble = notices.find(({ kind }) => kind === "NOT_SAVING");
    if (trouble || slot === "move") part("warning").textContent = trouble?.text ?? "";
    this.notices.set(slot, notices.filter((notice) => notice !== trouble));
  }

  #noticeLines() {
    const texts = new Set([...this.notices.values()].flat().map(({ text }) => text));
    return texts.size > 0 && el("div.notices", { role: "status" }, [...texts].map((text) => el("p.notice", text)));
  }
}

/** @param {HTMLElement} node */
export function focus(node) {
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

/** What a screen shows until it has its data. */
export const waiting = (screen) =>
  screen.tasks.get("screen")?.error
    ? el("section.card.narrow", el("h2", "That did not work"), screen.status("screen"), el("a.button", { href: "#review" }, "Back"))
    : screen.status("screen");
