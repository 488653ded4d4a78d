// @ts-check
// A review: skill and luck first, then each row, the bot's game, and ways to share it.

import { Failure } from "./api.js";
import { bars, dial, waterfall } from "./charts.js";
import { dayName, dayOf } from "./days.js";
import { afterPause, announce, button, card, el } from "./dom.js";
import { draftOf, recallDraft, setAside } from "./drafts.js";
import { capitals, count, guesses, wordsLeft } from "./format.js";
import { gameIn, isSeen, markSeen } from "./links.js";
import { newRow } from "./rows.js";
import { deleteGame, removeGame, saveGame } from "./saving.js";
import { Screen, waiting } from "./screen.js";
import { looks, rules } from "./settings.js";
import { shareCard } from "./sharing.js";
import { smallBoard } from "./tiles.js";
import { turnCard } from "./turn.js";

export class ReviewScreen extends Screen {
  link = this.parameters.get("link");
  /** `rows` has what was opened under each row, and `shared` what was last made to share. */
  state = {
    isWarned: !this.link || isSeen(this.link),
    reviewed: /** @type {api.ReviewState | null} */ (null),
    rows: /** @type {Record<number, import("./turn.js").CloserLook>} */ ({}),
    withGrade: false,
    shared: /** @type {import("./sharing.js").Shared | null} */ (null),
  };

  async open() {
    if (!this.state.isWarned) return;
    await this.attempt("screen", "Counting the words", async (ask) => {
      const counted = await this.fetch(ask, false);
      this.set({ reviewed: counted });
      if (counted.review.turns[0].guess) this.grade();
    });
  }

  /** @param {import("./api.js").Ask} ask */
  fetch(ask, graded) {
    const contrast = { high_contrast: looks.contrast };
    const wish = { settings: rules, graded, doubt: this.parameters.get("doubt"), ...contrast };
    if (!this.link) return ask("POST /games/{game_id}/review", { game_id: this.parameters.get("game") ?? "", wish });
    let game;
    try {
      game = { ...gameIn(this.link), ...contrast };
    } catch (error) {
      throw new Failure(error.message);
    }
    return graded ? ask("POST /review", { game }) : ask("POST /counts", { game });
  }

  async grade() {
    await this.attempt("grade", "Grading the game", async (ask) => this.set({ reviewed: await this.fetch(ask, true) }));
    const review = this.state.reviewed?.review;
    if (review && "skill" in review) announce(`${outcome(review)}. Skill ${review.skill}, luck ${review.luck_score}.`);
    this.place.querySelector(".turn.wanted")?.scrollIntoView({ block: "center" });
  }

  escape() {
    Object.values(this.state.rows).forEach((row) => (row.isOpen = false));
    this.state.shared = null;
    super.escape();
  }

  draw() {
    const { isWarned, reviewed } = this.state;
    if (!isWarned) return this.spoilerWarning();
    if (!reviewed) return waiting(this);
    const { review, remarks } = reviewed;
    const graded = "summary" in review ? review : null;
    const puzzle = review.puzzle !== null && `Wordle ${count(review.puzzle)}, ${dayName(dayOf(review.puzzle))}`;
    const heading = el(
      "section.card.headline",
      el("h2", outcome(review)),
      el("p.faint", [puzzle, `${review.mode} mode`, wordsLeft(review).replace(" left", "")].filter(Boolean).join(" · ")),
      review.turns[0].guess && el("div.dials", dial("Skill", graded?.skill), dial("Luck", graded?.luck_score)),
      review.turns[0].guess && el("div.story", graded ? el("p", story(graded)) : this.status("grade")),
      reviewed.on_crowd && el("p", reviewed.on_crowd),
      graded?.lesson && el("p.lesson", el("b", `Row ${graded.lesson.row}: `), graded.lesson.text),
      remarks.map(({ kind, text }) => [el("p.notice", text), kind === "LAST_WORD" && afterPause(kind, "centred", button("Not finished", () => this.reopen(reviewed)))]),
      review.prior !== "flat" && el("p.faint", `Likely answers: ${review.prior_note}.`),
      this.actions(reviewed),
      this.status("action"),
    );
    return el(
      "div.split",
      el("div.stack", heading, review.turns.map((_, row) => turnCard(this, reviewed, row))),
      el("div.stack", graded && reviewed.on_crowd && crowdCard(graded), graded?.bot && botCard(reviewed), graded && sumsCard(graded, reviewed.on_luck), shareCard(this, reviewed), el("a.button", { href: "#review" }, "Review another game")),
    );
  }

  spoilerWarning() {
    const reveal = () => {
      markSeen(this.link);
      this.state.isWarned = true;
      this.open();
    };
    const text = el("p", "This review shows the guesses and the answer of a game that you may still want to play.");
    return el("div.narrow", card("Spoiler warning", text, afterPause("spoiler", "", button("Show the review", reveal, { class: "primary" }))));
  }

  /**
   * A game that was taken for won is not saved after all, and its rows wait for their colours.
   * @param {api.ReviewState} reviewed
   */
  reopen(reviewed) {
    const { review, seen } = reviewed;
    const rows = review.turns.map(({ guess, pattern }) => newRow(guess ?? "", [], 1, pattern.length));
    const draft = { ...draftOf(reviewed), text: "", rows, replaces: null, notes: ["Tap the tiles to give them your colours."] };
    this.attempt("action", "Taking it back", async (ask) => {
      if (seen) await removeGame(ask, seen, true);
      location.replace(`#review?draft=${setAside(draft)}`);
    });
  }

  /** @param {api.ReviewState} reviewed */
  actions(reviewed) {
    const { review, game, seen, theme, can_save: canSave } = reviewed;
    const key = this.parameters.get("draft");
    const draft = key && recallDraft(key);
    const source = draft && (draft.text || draft.rows.length) ? { key } : null;
    const save = () => this.isBusy("action") || this.attempt("action", "Saving", (ask) => saveGame(ask, game, source));
    return afterPause(
      "actions",
      "centred",
      seen ? el("a.saved", { href: "#statistics" }, "Saved") : canSave && button(draft && draft.replaces ? "Save the correction" : "Save to Statistics", save, { class: "primary" }),
      theme && el("a.button", { href: `#practice?${new URLSearchParams({ theme, mode: review.mode })}` }, "Practise similar positions"),
      button("Edit", () => (location.hash = `review?draft=${source?.key ?? setAside(draftOf(reviewed))}`)),
      seen && button("Delete", () => deleteGame(this, "action", seen, () => location.replace("#statistics")), { class: "danger" }),
    );
  }
}

/** @param {api.Review} review */
function outcome({ answer, over, won, turns }) {
  const taken = guesses(turns.length);
  return over && answer ? `${capitals(answer)}: ${won ? "won in" : "lost after"} ${taken}` : `${over ? "Lost" : "Unfinished"} after ${taken}`;
}

/** @param {api.GradedReview} review */
function story({ skill, luck_score: luck }) {
  const play = skill === 99 ? "Perfect play" : skill >= 90 ? "Excellent play" : skill >= 75 ? "Good play" : "There was more in this game";
  return `${play}, with ${luck >= 70 ? "good" : luck <= 30 ? "bad" : "ordinary"} luck. Both run from 0 to 99, and a luck of 50 is average.`;
}

/** @param {api.ReviewState} reviewed */
function botCard({ review, bot }) {
  const board = (title, clues) => smallBoard(clues, el("h3", title));
  return card("You and the bot", el("div.pair", board("You", review.turns.map((turn) => [turn.guess, turn.pattern])), board("The bot", bot)));
}

/** @param {api.GradedReview} review */
function crowdCard({ crowd, turns, won, max_guesses: limit }) {
  const own = turns.length + Number(!won);
  const shares = Object.entries(crowd?.distribution ?? {}).map(([taken, share]) => [Number(taken), share]);
  /** @param {number[]} entry */
  const bar = ([taken, share]) => ({
    label: taken > limit ? "Lost" : guesses(taken),
    from: 0,
    to: share,
    text: `${share < 0.005 ? "<1" : Math.round(100 * share)}%${taken === own ? " · you" : ""}`,
    kind: taken === own ? "win" : "",
  });
  const shown = shares.filter(([taken, share]) => taken <= Math.max(own, 7) || share >= 0.005);
  return card("You and other players", bars(shown.map(bar)), el("p.faint", "This is an estimate, from a model of how people play. Nobody's games are collected."));
}

/** @param {api.GradedReview} review */
const sumsCard = (review, onLuck) =>
  card(
    "How it adds up",
    waterfall(review),
    el("p.faint", "Par is what perfect play takes on average. A weaker choice adds guesses, and good luck takes them away."),
    onLuck && el("p.faint", onLuck),
    el("p.faint", review.proven ? "All figures are proven." : "~ marks estimates."),
  );
