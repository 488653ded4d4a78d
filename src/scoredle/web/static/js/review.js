// A review: skill and luck first, then each row, the bot's game, and ways to share it.

import { post, remove } from "./api.js";
import { dial, waterfall } from "./charts.js";
import { dayName, dayOf } from "./days.js";
import { announce, busy, button, card, carefulButton, el, failure, fill, load } from "./dom.js";
import { editGame } from "./entry.js";
import { capitals, count, guesses, wordsLeft } from "./format.js";
import { gameIn, isSeen, markSeen } from "./links.js";
import { looks } from "./settings.js";
import { shareCard } from "./sharing.js";
import { tileRow } from "./tiles.js";
import { turnCard } from "./turn.js";

export async function showReview(main, parameters) {
  const [id, link] = [parameters.get("game"), parameters.get("link")];
  const game = link && { ...gameIn(link), high_contrast: looks.contrast };
  if (link && !isSeen(link)) await spoilerWarning(main).then(() => markSeen(link));
  const ask = (graded) =>
    id ? post(`games/${encodeURIComponent(id)}/review?graded=${graded}&high_contrast=${looks.contrast}`) : post(graded ? "review" : "counts", game);

  fill(main, busy("Counting the words"));
  const counted = await ask(false);
  const status = el("div");
  draw(main, counted, id, status);
  main.querySelector("h2").focus({ preventScroll: true });
  if (counted.review.turns[0].guess) load(status, "Grading the game", async () => draw(main, await ask(true), id));
}

const spoilerWarning = (main) =>
  new Promise((reveal) => {
    const text = el("p", "This review shows the guesses and the answer of a game that you may still want to play.");
    fill(main, el("div.narrow", card("Spoiler warning", text, button("Show the review", reveal, { class: "primary" }))));
  });

/** Until the grades have come, `status` says how they are doing. */
function draw(main, state, id, status) {
  const { review, game } = state;
  const taken = guesses(review.turns.length);
  const outcome =
    review.over && review.answer
      ? `${capitals(review.answer)}: ${review.won ? "won in" : "lost after"} ${taken}`
      : `${review.over ? "Lost" : "Unfinished"} after ${taken}`;
  const puzzle = review.puzzle !== null && `Wordle ${count(review.puzzle)}, ${dayName(dayOf(review.puzzle))}`;
  const heading = el(
    "section.card.headline",
    el("h2", { tabindex: -1 }, outcome),
    el("p.faint", [puzzle, `${review.mode} mode`, wordsLeft(review).replace(" left", "")].filter(Boolean).join(" · ")),
    review.turns[0].guess && el("div.dials", dial("Skill", review.skill), dial("Luck", review.luck_score)),
    el("div.story", review.summary ? el("p", story(review)) : status),
    review.remarks.map((remark) => el("p.faint", remark)),
    review.prior !== "flat" && el("p.faint", `Likely answers: ${review.prior_note}.`),
    actions(state, id),
  );
  const rest = review.summary && [review.bot && botCard(state), sumsCard(review)];
  fill(
    main,
    el(
      "div.split",
      el("div.stack", heading, review.turns.map((turn, row) => turnCard(turn, row, state))),
      el("div.stack", rest, shareCard(state), el("a.button", { href: "#review" }, "Review another game")),
    ),
  );
  if (review.summary) announce(`${outcome}. Skill ${review.skill}, luck ${review.luck_score}.`);
}

function story({ skill, luck_score: luck }) {
  const play = skill === 99 ? "Perfect play" : skill >= 90 ? "Excellent play" : skill >= 75 ? "Good play" : "There was more in this game";
  return `${play}, with ${luck >= 70 ? "good" : luck <= 30 ? "bad" : "ordinary"} luck. Both run from 0 to 99, and a luck of 50 is average.`;
}

function actions(state, id) {
  const { review, game } = state;
  const status = el("div");
  const attempt = async (work) => {
    fill(status, busy("One moment"));
    try {
      location.hash = await work();
    } catch (error) {
      const replace = error.setting === "overwrite" && button("Replace that game", () => save(true));
      fill(status, failure(error, () => attempt(work), replace));
    }
  };
  const save = (overwrite) => attempt(async () => `review?game=${(await post("saved", { game, overwrite })).id}`);
  const forget = () => attempt(() => remove(`games/${encodeURIComponent(id)}`).then(() => "statistics"));
  const canSave = review.puzzle !== null && review.over && review.turns[0].guess;
  return [
    el(
      "div.controls.centred",
      id ? el("a.saved", { href: "#statistics" }, "Saved") : canSave && button("Save to Statistics", () => save(false), { class: "primary" }),
      button("Edit", () => editGame(state, review.puzzle === null ? null : id)),
      id && carefulButton("Delete", "Delete it?", forget),
    ),
    status,
  ];
}

function botCard({ review, bot }) {
  const board = (title, clues) =>
    el("div.small-board", { style: { "--length": clues[0][1].length } }, el("h3", title), clues.map((clue) => tileRow(...clue)));
  return card("You and the bot", el("div.pair", board("You", review.turns.map((turn) => [turn.guess, turn.pattern])), board("The bot", bot)));
}

const sumsCard = (review) =>
  card(
    "How it adds up",
    waterfall(review),
    el("p.faint", "Par is what perfect play takes on average. A weaker choice adds guesses, and good luck takes them away."),
    el("p.faint", review.proven ? "All figures are proven." : "~ marks estimates."),
  );
