// The Review view: its form, the spoiler warning of links, and the result.

import { post } from "./api.js";
import { calendarPanel, puzzleOf } from "./calendar.js";
import { waterfall } from "./charts.js";
import { announce, busy, button, card, el, errorLine, fill, form, wordInput } from "./dom.js";
import { capitals, count, guesses, wordsLeft } from "./format.js";
import { recall, remember } from "./memory.js";
import { turnCard } from "./review-row.js";
import { looks, variantRules } from "./settings.js";
import { countsBeside, tileRow } from "./tiles.js";

const LAYOUTS = { plain: "Plain", discord: "Discord", reddit: "Reddit" };

// Encoded, so that an address does not give the words away at a glance.
const encode = (game) => btoa(String.fromCharCode(...new TextEncoder().encode(JSON.stringify(game))));
const decode = (text) => JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0))));

export async function showReview(main, parameters) {
  if (parameters.has("game")) {
    fill(main, busy("Grading your game"));
    const id = encodeURIComponent(parameters.get("game"));
    drawResult(main, await post(`games/${id}/review?high_contrast=${looks.contrast}`));
  } else if (parameters.has("link")) {
    await openLink(main, parameters.get("link"));
  } else {
    drawForm(main);
  }
}

/** Grading may take a while, above all on the first run, so `status` shows the counts meanwhile. */
async function requestReview(game, status) {
  fill(status, busy("Grading the game"));
  const wish = { ...game, high_contrast: looks.contrast };
  const { turns } = (await post("counts", wish)).review;
  const rows = turns.map((turn) =>
    el("div.turn.counted", { style: { "--length": turn.pattern.length } }, tileRow(turn.guess ?? "", turn.pattern), turn.guess && countsBeside(turn)),
  );
  fill(status, el("div.stack.narrow", rows, busy("Grading the game")));
  return post("review", wish);
}

async function openLink(main, link) {
  let game;
  try {
    game = decode(link);
  } catch {
    throw new Error("This link is incomplete. Ask for it again, or type the guesses under Review.");
  }
  if (recall("seen") !== link) {
    await new Promise((reveal) => {
      const warning = card(
        "Spoiler warning",
        el("p", "This review shows the guesses and the answer of a game that you may still want to play."),
        button("Show the review", reveal, { class: "primary" }),
      );
      fill(main, el("div.narrow", warning));
    });
  }
  drawResult(main, await requestReview(game, main));
}

function drawForm(main) {
  const words = wordInput({ placeholder: "slant chore sushi" });
  const answer = wordInput();
  const day = el("input", { type: "date", min: "2021-06-19" });
  const paste = el("textarea", { rows: 5, placeholder: "Wordle 1,234 3/6 …" });
  const status = el("div");
  const submit = async () => {
    const game = {
      settings: variantRules(),
      guesses: words.value.split(/[\s,;]+/).filter(Boolean),
      answer: answer.value.trim() || null,
      paste: paste.value.trim() || null,
      puzzle: day.value ? puzzleOf(day.value) : null,
    };
    try {
      drawResult(main, await requestReview(game, status));
    } catch (error) {
      fill(status, errorLine(error.message));
    }
  };
  const fields = form(
    "stack",
    submit,
    el("label", "Your guesses", words),
    el("label", "The answer, if it is not the last guess", answer),
    el("label", "The day, if it was the NYT's puzzle", day),
    el("label", "Or paste a share", paste),
    el("button.primary", "Review"),
    status,
  );
  const intro = el("p.faint", "Each guess of a one-board game is graded against perfect play.");
  fill(main, el("div.stack.narrow", card("Review a game", intro, fields), card("The NYT's calendar", calendarPanel())));
}

function drawResult(main, state) {
  const { review, game } = state;
  const link = encode(game);
  remember("seen", link);
  history.replaceState(null, "", `#review?${new URLSearchParams({ link })}`);

  const taken = guesses(review.turns.length);
  const outcome =
    review.over && review.answer
      ? `${capitals(review.answer)}: ${review.won ? "won in" : "lost after"} ${taken}`
      : `${review.over ? "Lost" : "Unfinished"} after ${taken}`;
  const facts = [review.puzzle !== null && `Wordle ${count(review.puzzle)}`, `${review.mode} mode`, wordsLeft(review).replace(" left", "")];
  const heading = el(
    "section.card",
    el("h2", { tabindex: -1 }, outcome),
    review.summary && el("p", review.summary),
    el("p.faint", facts.filter(Boolean).join(" · ")),
    review.prior !== "flat" && el("p.faint", `Prior ${review.prior}: ${review.prior_note}.`),
    review.remarks.map((remark) => el("p.faint", remark)),
  );
  const sums =
    review.summary &&
    card(
      "How it adds up",
      waterfall(review),
      el("p.faint", "Par is what perfect play takes on average. A choice's loss adds guesses; good luck takes them away."),
      el("p.faint", review.proven ? "All figures are proven." : "~ marks estimates."),
      review.bot && el("p", `The bot plays ${review.bot.map(capitals).join(", ")}.`),
    );
  fill(
    main,
    el(
      "div.split",
      el("div.stack", heading, review.turns.map((turn, row) => turnCard(turn, row, game))),
      el("div.stack", sums, shareCard(state), el("a.button.centred", { href: "#review" }, "Review another game")),
    ),
  );
  heading.firstChild.focus({ preventScroll: true });
  announce(`${outcome}. ${review.summary ?? ""}`);
}

function shareCard({ shares, graded_shares: gradedShares }) {
  const withGrade = el("input", { type: "checkbox" });
  const status = el("div", { role: "status" });
  const copy = async (text) => {
    try {
      await navigator.clipboard.writeText(text);
      fill(status, el("p.faint", "Copied."));
    } catch {
      const box = el("textarea", { rows: 8, readOnly: true, value: text });
      fill(status, el("label", "This browser will not copy for you. Copy it from here:", box));
      box.select();
    }
  };
  const layouts = Object.entries(LAYOUTS).map(([layout, name]) =>
    button(name, () => copy((withGrade.checked ? gradedShares : shares)[layout])),
  );
  return card(
    "Copy to share",
    el(
      "div.stack",
      el("div.controls", layouts, button("Link", () => copy(location.href))),
      el("label", withGrade, "Add the line on skill and luck"),
    ),
    status,
  );
}
