// One row of a review. It opens to the words left, the best guesses, and a field to try another.

import { latestOnly, post } from "./api.js";
import { splitChart } from "./charts.js";
import { el, fill, form, load, wordInput } from "./dom.js";
import { capitals, count, fixed, percent, plural } from "./format.js";
import { countsBeside, isWin, suggestionTable, tileRow, wordList } from "./tiles.js";

const FINE = ["best", "excellent", "good"];
const SHOWN_RISK = 0.01;

const verdict = (name) => el("span.verdict", { class: name }, name);

export function turnCard(turn, row, { game, review }) {
  const node = el("section.card.turn", { style: { "--length": turn.pattern.length }, "aria-label": `Row ${row + 1}` });
  const tiles = tileRow(turn.guess ?? "", turn.pattern);
  if (turn.guess === null) {
    const words = wordList(Object.fromEntries(turn.could_be.map((word) => [word, null])));
    return fill(node, tiles, el("details", el("summary", plural(turn.could_be.length, "possible guess", "possible guesses")), words));
  }
  const top = el("div.top", tiles, el("span", !isWin(turn.pattern) && countsBeside(turn)));
  if (!turn.verdict) return fill(node, top);
  const scores = [el("span", `skill ${turn.proven ? "" : "~"}${turn.skill}`), el("span", `luck ${turn.luck_score}`)];
  top.append(el("span.grade", verdict(turn.verdict), scores));
  const hadChoice = turn.groups.length > 1 || turn.groups[0] > 1;
  return fill(
    node,
    top,
    !FINE.includes(turn.verdict) && el("p.reason", turn.reason),
    turn.best_win_chance - turn.win_chance > SHOWN_RISK && el("p", `Your chance to win fell from ${percent(turn.best_win_chance)} to ${percent(turn.win_chance)}.`),
    turn.verdict !== "best" && el("p", better(turn)),
    row === 0 && review.opener_rank && el("p.faint", `As an opener it is number ${count(review.opener_rank)} of ${count(review.valid)}.`),
    hadChoice && splitChart(turn.groups, turn.likely),
    hadChoice && closerLook(turn, row, game),
  );
}

function better({ guess, best, loss, familiar_best: familiar, familiar_expected: expected, best_expected: least }) {
  const [word, perfect] = [familiar, best].map((one) => el("b", capitals(one)));
  const yours = loss >= 0.005 ? ` Yours cost ${fixed(loss)} guesses.` : "";
  if (familiar === best) return ["The best was ", perfect, ".", yours];
  if (familiar === guess) return ["No familiar word was better. The perfect one was ", perfect, "."];
  return ["The best familiar word was ", word, `, ${fixed(expected - least)} behind the perfect `, perfect, ".", yours];
}

function closerLook(turn, row, game) {
  const body = el("div.stack");
  const ontoggle = ({ target }) => {
    if (target.open && !body.hasChildNodes()) load(body, "Looking closer", async () => details(await post("explore", { game, row }), turn, { game, row }));
  };
  return el("details", { ontoggle }, el("summary", "Look closer"), body);
}

function details({ best, suggestions, left }, turn, place) {
  const ask = latestOnly();
  const result = el("div", { role: "status" });
  const forget = () => {
    ask.cancel();
    fill(result);
  };
  const other = wordInput({ oninput: forget });
  const tryGuess = (guess) => {
    other.value = guess;
    load(result, "Grading that guess", async () => choice("Instead", (await ask("explore", { ...place, guess })).chosen));
  };
  return [
    !isWin(turn.pattern) && el("div", el("h3", "Likely words after this row"), wordList(left)),
    best.guess !== turn.guess && choice("Perfect", best),
    el("div", el("h3", "The best guesses here"), suggestionTable(suggestions, () => "maybe", tryGuess)),
    form("inline", () => tryGuess(other.value), el("label", "Try another guess", other), el("button", "Try")),
    result,
  ];
}

function choice(title, { guess, groups, expected, proven, win_chance: chance, verdict: name }) {
  return el(
    "div",
    el("h3", `${title}: ${capitals(guess)} · `, verdict(name)),
    el("p.faint", `${proven ? "" : "~"}${expected.toFixed(3)} guesses to go, ${percent(chance)} won`),
    splitChart(groups.map((group) => group.size), groups.find((group) => group.actual)?.size),
  );
}
