// @ts-check
// A review: the board with its verdicts, three figures and one lesson. The rest is below, or folded away.

import { Failure } from "./api.js";
import { bars, waterfall } from "./charts.js";
import { afterPause, announce, button, card, el } from "./dom.js";
import { draftOf, recallDraft, setAside } from "./drafts.js";
import { capitals, count, guesses } from "./format.js";
import { gameIn, isSeen, markSeen } from "./links.js";
import { meaning, withMeanings } from "./meanings.js";
import { remember } from "./memory.js";
import { newRow } from "./rows.js";
import { deleteGame, removeGame, saveGame } from "./saving.js";
import { Screen, waiting } from "./screen.js";
import { listOf, looks, rules } from "./settings.js";
import { shareCard } from "./sharing.js";
import { smallBoard } from "./tiles.js";
import { countedRow, turnRow } from "./turn.js";

const FIGURES = {
  skill: "Skill is how near your guesses came to perfect play, from 0 to 99. It leaves out your opener, unless that is the only row, and luck plays no part in it.",
  luck: "Luck is how much the colours helped you, from 0 to 99.",
  crowd: "This is an estimate for this word, from a model of how people play. Nobody's games are collected.",
};

export class ReviewScreen extends Screen {
  link = this.parameters.get("link");
  /** `rows` has what was opened under each row, and `shared` what was last made to share. */
  state = {
    isWarned: !this.link || isSeen(this.link),
    reviewed: /** @type {api.ReviewState | null} */ (null),
    boards: /** @type {api.BoardsReview | null} */ (null),
    rows: /** @type {Record<number, import("./turn.js").CloserLook>} */ ({}),
    explained: /** @type {keyof FIGURES | null} */ (null),
    isSharing: false,
    withGrade: false,
    shared: /** @type {import("./sharing.js").Shared | null} */ (null),
  };

  async open() {
    if (!this.state.isWarned) return;
    await this.attempt("screen", "Counting the words", async (ask) => {
      if (this.link && String(this.game().answer).includes(",")) return this.set({ boards: (await ask("POST /boards", { game: this.game() })).review });
      const counted = await this.fetch(ask, false);
      this.set({ reviewed: counted });
      if (counted.review.turns[0].guess) this.grade();
    });
  }

  /** @returns {api.ReviewRequest} the game in the link */
  game() {
    try {
      return { ...gameIn(this.link), high_contrast: looks.contrast };
    } catch (error) {
      throw new Failure(error.message);
    }
  }

  /** @param {import("./api.js").Ask} ask */
  fetch(ask, graded) {
    if (this.link) return graded ? ask("POST /review", { game: this.game() }) : ask("POST /counts", { game: this.game() });
    const wish = { settings: rules, graded, doubt: this.parameters.get("doubt"), high_contrast: looks.contrast };
    return ask("POST /games/{game_id}/review", { game_id: this.parameters.get("game") ?? "", wish });
  }

  async grade() {
    await this.attempt("grade", "Grading the game", async (ask) => this.set({ reviewed: await this.fetch(ask, true) }));
    const { review, captions } = this.state.reviewed ?? {};
    if (!review || !captions || !("skill" in review)) return;
    remember("hasReviewed", true);
    announce(`${outcome(review)}. Skill ${review.skill}, luck ${review.luck_score}. ${captions.moral.heading}`);
    const wanted = /** @type {HTMLDetailsElement | undefined} */ (this.place.querySelectorAll("details.turn")[Number(this.parameters.get("row")) - 1]);
    wanted?.toggleAttribute("open", true);
    wanted?.scrollIntoView();
  }

  escape() {
    Object.values(this.state.rows).forEach((row) => (row.isOpen = false));
    Object.assign(this.state, { shared: null, isSharing: false, explained: null });
    super.escape();
  }

  draw() {
    const { isWarned, reviewed, boards, isSharing } = this.state;
    if (!isWarned) return this.spoilerWarning();
    if (boards) return boardsReview(boards);
    if (!reviewed) return waiting(this);
    const { review, remarks, captions } = reviewed;
    const graded = "summary" in review && captions ? review : null;
    const isLastWord = ({ kind }) => kind === "LAST_WORD";
    const { language } = listOf(reviewed.game.settings?.words);
    const facts = [language, reviewed.number !== null && `Wordle ${count(reviewed.number)}`, review.mode !== "normal" && `${review.mode} mode`].filter(Boolean);
    const answer = review.over && review.answer;
    const share = button("Share", () => this.set({ isSharing: !isSharing, shared: null }), { class: "primary", "aria-expanded": isSharing });
    const practise = captions?.theme && language === listOf(rules.words).language && el("a.button", { href: `#practice?${new URLSearchParams({ theme: captions.theme, mode: review.mode })}` }, "Practise this");
    const first = el(
      "div.stack.headline",
      el("div.titled", el("h2", outcome(review)), el("span.faint", facts.join(" · "), answer && [facts.length > 0 && " · ", meaning(reviewed, answer, "meaning")])),
      remarks.filter((one) => !isLastWord(one)).map(({ text }) => el("p.notice", text)),
      el("div.turns", review.turns.map((_, row) => turnRow(this, reviewed, row))),
      graded && captions ? [this.figures(graded, captions), lesson(reviewed, captions.moral)] : review.turns[0].guess && el("div.grading", this.status("grade")),
      afterPause(`onward ${Boolean(graded)}`, "onward", share, practise),
      isSharing && shareCard(this, reviewed),
      remarks.filter(isLastWord).map(({ kind, text }) => el("div.notice.titled", text, afterPause(kind, "", button("Not finished", () => this.reopen(reviewed))))),
      this.actions(reviewed),
      this.status("action"),
    );
    const more = graded && captions && [captions.on_line && lineCard(reviewed, captions), el("div.folds", sums(graded), captions.crowd_share !== null && crowdChart(graded))];
    return el("div.split.review", first, el("div.stack", reviewed.on_past_answers && el("p.faint", reviewed.on_past_answers), more, el("a.button", { href: "#review" }, "Review another game")));
  }

  /**
   * @param {api.GradedReview} review
   * @param {api.Captions} captions
   */
  figures({ typical_skill: typical, luck_score: luck, crowd, won }, { skill, crowd_share: share, on_luck: onLuck }) {
    const { explained } = this.state;
    const figure = (key, value, name, beside) =>
      button([el("b", value), el("span", name), el("small", beside)], () => this.set({ explained: explained === key ? null : key }), { "aria-expanded": explained === key });
    return [
      el(
        "div.scores",
        figure("skill", skill, "skill", typical && `typical: ~${typical}`),
        figure("luck", String(luck), "luck", "average: 50"),
        share !== null && figure("crowd", `~${share}%`, won ? "of players beaten" : "of players lose", `they take ~${crowd?.mean.toFixed(1)}`),
      ),
      el("div", { role: "status" }, explained && el("p.faint", FIGURES[explained], explained === "luck" && onLuck && ` ${onLuck}`)),
    ];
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
    const { game, seen, can_save: canSave } = reviewed;
    const key = this.parameters.get("draft");
    const draft = key && recallDraft(key);
    const source = draft && (draft.text || draft.rows.length) ? { key } : null;
    const save = () => this.isBusy("action") || this.attempt("action", "Saving", (ask) => saveGame(ask, game, source));
    return afterPause(
      "actions",
      "centred",
      seen ? el("a.saved", { href: "#statistics" }, "Saved") : canSave && button(draft && draft.replaces ? "Save the correction" : "Save to Statistics", save),
      button("Edit", () => (location.hash = `review?draft=${source?.key ?? setAside(draftOf(reviewed))}`)),
      seen && button("Delete", () => deleteGame(this, "action", seen, () => location.replace("#statistics")), { class: "danger" }),
    );
  }
}

/** @param {api.Review} review */
function outcome({ answer, over, won, turns }) {
  if (won && answer) return `${capitals(answer)} in ${turns.length}`;
  return over && answer ? `${capitals(answer)} got away` : `${over ? "Lost" : "Unfinished"} after ${guesses(turns.length)}`;
}

/**
 * @param {api.ReviewState} reviewed
 * @param {api.Moral} moral
 */
function lesson(reviewed, { heading, text, advice }) {
  const { review } = reviewed;
  const better = "lesson" in review && review.lesson ? review.turns[review.lesson.row - 1].better : null;
  return el("section.card.lesson", el("h3", heading), el("p", withMeanings(reviewed, text, better)), advice && el("p.faint", `Next time: ${advice}`));
}

/**
 * @param {api.ReviewState} reviewed
 * @param {api.Captions} captions
 */
function lineCard(reviewed, { on_line: title, line, uncommon }) {
  const rare = line.map(([word]) => word).filter((word) => uncommon.includes(word) && !reviewed.review.turns.some(({ guess }) => guess === word));
  return el("section.card.line", el("h3", title), smallBoard(line), rare.map((word) => el("p.faint", meaning(reviewed, word, `What does ${capitals(word)} mean?`))));
}

/** @param {api.GradedReview} review */
function crowdChart({ crowd, turns, won, max_guesses: limit }) {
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
  return el("details", el("summary", "How other players do on this word"), bars(shown.map(bar)));
}

/** @param {api.GradedReview} review */
const sums = (review) =>
  el(
    "details",
    el("summary", "How it adds up"),
    waterfall(review),
    el("p.faint", "Par is what perfect play takes on average. A weaker choice adds guesses, and good luck takes them away."),
    el("p.faint", review.proven ? "All figures are proven. " : "~ marks estimates. ", `Likely answers: ${review.prior_note}.`),
  );

/** @param {api.BoardsReview} review */
function boardsReview({ boards, turns, won, over }) {
  const title = `${boards.length} boards: ${won ? "won in" : over ? "lost after" : "unfinished after"} ${guesses(turns.length)}`;
  const board = (one, index) => el("section.turns", el("h3", `Board ${index + 1}`, over && `: ${capitals(one.answer)}`), one.turns.map((turn) => el("div.turn", countedRow(turn))));
  return el("div.stack.narrow.review", el("h2", title), el("p.faint", "Several boards are counted, but not graded."), boards.map(board), el("a.button", { href: "#review" }, "Review another game"));
}
