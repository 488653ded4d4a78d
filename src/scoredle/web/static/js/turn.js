// @ts-check
// One row of a review. It opens to the words left, the best guesses, and a field to try another.

import { splitChart } from "./charts.js";
import { el, form, reveal, wordInput } from "./dom.js";
import { capitals, count, fixed, percent, plural } from "./format.js";
import { countsBeside, isWin, suggestionTable, tileRow, wordList } from "./tiles.js";

const SHOWN_RISK = 0.01;

/**
 * @typedef {{isOpen: boolean, other: string, details?: api.Exploration, tried?: api.ExploredGuess}} CloserLook
 * @typedef {import("./review.js").ReviewScreen} ReviewScreen
 */

const verdict = (name) => el("span.verdict", { class: name }, name);

/**
 * @param {ReviewScreen} screen
 * @param {api.ReviewState} reviewed
 * @param {number} row
 */
export function turnCard(screen, { game, review, uncommon }, row) {
  const turn = review.turns[row];
  const isWanted = screen.parameters.get("row") === String(row + 1);
  const frame = (...content) => el("section.card.turn", { style: { "--length": turn.pattern.length }, "aria-label": `Row ${row + 1}`, class: isWanted ? "wanted" : "" }, ...content);
  const tiles = tileRow(turn.guess ?? "", turn.pattern);
  if (turn.could_be) {
    const words = wordList(Object.fromEntries(turn.could_be.map((word) => [word, null])));
    return frame(tiles, el("details", el("summary", plural(turn.could_be.length, "possible guess", "possible guesses")), words));
  }
  const top = (grade) => el("div.top", tiles, el("span", !isWin(turn.pattern) && countsBeside(turn)), grade);
  if (!("summary" in review)) return frame(top(null));
  const graded = review.turns[row];
  const { best_win_chance: bestChance, win_chance: chance, groups } = graded;
  const hadChoice = groups.length > 1 || groups[0] > 1;
  return frame(
    top(el("span.grade", verdict(graded.verdict), el("span", `skill ${graded.proven ? "" : "~"}${graded.skill}`), el("span", `luck ${graded.luck_score}`))),
    graded.reason && el("p.reason", graded.reason),
    bestChance - chance > SHOWN_RISK && el("p", `Your chance to win fell from ${percent(bestChance)} to ${percent(chance)}.`),
    row > 0 && !graded.reason && graded.verdict !== "best" && el("p", better(graded, uncommon)),
    row === 0 && review.opener_rank && el("p.faint", `As an opener it is number ${count(review.opener_rank)} of ${count(review.valid)}.`),
    hadChoice && splitChart(groups, graded.likely),
    hadChoice && closerLook(screen, graded, { game, row }),
  );
}

/**
 * @param {api.GradedTurn} turn
 * @param {string[] | null} uncommon
 */
function better({ guess, best, loss, familiar_best: familiar, familiar_expected: expected, best_expected: least }, uncommon) {
  const [word, perfect] = [familiar, best].map((one) => el("b", capitals(one)));
  const yours = loss >= 0.005 ? ` Yours cost ${fixed(loss)} guesses.` : "";
  if (familiar === best || !uncommon) return ["The best was ", perfect, uncommon?.includes(best) ? ", an uncommon word." : ".", yours];
  if (familiar === guess) return ["No familiar word was better. The perfect one was ", perfect, "."];
  const gap = expected - least >= 0.005 ? `${fixed(expected - least)} behind` : "about as good as";
  return ["The best familiar word was ", word, `, ${gap} the perfect `, perfect, ".", yours];
}

/**
 * @param {ReviewScreen} screen
 * @param {api.GradedTurn} turn
 * @param {api.ExploreRequest} place
 */
function closerLook(screen, turn, place) {
  const [lookSlot, trySlot] = [`look ${place.row}`, `try ${place.row}`];
  const look = screen.state.rows[place.row] ?? { isOpen: false, other: "" };
  /** @param {Partial<CloserLook>} changes */
  const change = (changes) => screen.set({ rows: { ...screen.state.rows, [place.row]: { ...(screen.state.rows[place.row] ?? look), ...changes } } });
  const ontoggle = ({ target }) => {
    change({ isOpen: target.open });
    if (target.open && !look.details) screen.attempt(lookSlot, "Looking closer", async (ask) => change({ details: await ask("POST /explore", { wish: place }) }));
  };
  const retype = (other) => {
    screen.drop(trySlot);
    change({ other, tried: undefined });
  };
  const tryGuess = (guess) => {
    retype(guess);
    screen.attempt(trySlot, "Grading that guess", async (ask) => change({ tried: (await ask("POST /explore", { wish: { ...place, guess } })).chosen }));
  };
  const { details, other, tried } = look;
  const body = details && [
    !isWin(turn.pattern) && el("div", el("h3", "Likely words after this row"), wordList(details.left)),
    details.best.guess !== turn.guess && el("div", choice("Perfect", details.best)),
    el("div", el("h3", "The best guesses here"), suggestionTable(details.suggestions, () => "maybe", tryGuess)),
    form("inline", () => tryGuess(other.trim()), el("label", "Try another guess", wordInput(other, retype)), el("button", "Try")),
    el("div", { role: "status" }, screen.status(trySlot), tried && el("div", { ref: reveal }, choice("Instead", tried))),
  ];
  return el("details", { open: look.isOpen, ontoggle }, el("summary", "Look closer"), el("div.stack", screen.status(lookSlot), body));
}

/**
 * @param {string} title
 * @param {api.ExploredGuess} chosen
 */
const choice = (title, { guess, groups, expected, proven, win_chance: chance, verdict: name }) => [
  el("h3", `${title}: ${capitals(guess)} · `, verdict(name)),
  el("p.faint", `${proven ? "" : "~"}${expected.toFixed(3)} guesses to go, ${percent(chance)} won`),
  splitChart(groups.map((group) => group.size), groups.find((group) => group.actual)?.size),
];
