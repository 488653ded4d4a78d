// One row of a review, which opens to the words left, the best guesses and their groups.

import { post } from "./api.js";
import { groupChart } from "./charts.js";
import { busy, el, errorLine, fill, form, wordInput } from "./dom.js";
import { capitals, fixed, percent, plural, signed } from "./format.js";
import { countsBeside, suggestionTable, tileRow, wordList } from "./tiles.js";

const verdict = (name) => el("span.verdict", { class: name }, name);

export function turnCard(turn, row, game) {
  const body = el("div.stack");
  const style = { "--length": turn.pattern.length };
  if (turn.guess === null) {
    fill(body, wordList(Object.fromEntries(turn.could_be.map((word) => [word, null]))));
    const possible = el("span.faint", plural(turn.could_be.length, "possible guess", "possible guesses"));
    return el("details.card.turn", { style }, el("summary", tileRow("", turn.pattern), possible), body);
  }
  const about = turn.proven ? "" : "~";
  const won = !/[YN]/.test(turn.pattern);
  const summary = el(
    "summary",
    tileRow(turn.guess, turn.pattern),
    won ? el("span") : countsBeside(turn),
    el(
      "span.grade",
      verdict(turn.verdict),
      el("span", `loss ${about}${fixed(turn.loss)}`),
      el("span", `luck ${about}${signed(turn.luck)}`),
    ),
    turn.reason && el("span.reason.faint", turn.reason),
  );
  let loaded = false;
  const ontoggle = async (event) => {
    if (!event.target.open || loaded) return;
    fill(body, busy("Looking closer"));
    try {
      fill(body, details(await post("explore", { game, row }), won, (guess) => post("explore", { game, row, guess })));
      loaded = true;
    } catch (error) {
      fill(body, errorLine(error.message));
    }
  };
  return el("details.card.turn", { style, ontoggle }, summary, body);
}

function details({ chosen, best, suggestions, left }, won, explore) {
  const tallest = Math.max(chosen.groups[0].size, best.groups[0].size);
  const other = wordInput();
  const result = el("div", { role: "status" });
  const tryGuess = async (guess) => {
    other.value = guess;
    fill(result, busy("Grading that guess"));
    try {
      const tried = (await explore(guess)).chosen;
      fill(result, choice("Instead", tried, Math.max(tallest, tried.groups[0].size)));
    } catch (error) {
      fill(result, errorLine(error.message));
    }
  };
  return [
    choice("Yours", chosen, tallest),
    best.guess !== chosen.guess && choice("Best", best, tallest),
    el("div", el("h3", "The best guesses here"), suggestionTable(suggestions, () => "maybe", tryGuess)),
    form("inline", () => tryGuess(other.value), el("label", "Try another guess", other), el("button", "Try")),
    result,
    !won && el("div", el("h3", "Likely words after this row"), wordList(left)),
  ];
}

function choice(title, one, tallest) {
  const figures = `${one.proven ? "" : "~"}${one.expected.toFixed(3)} guesses to go, ${percent(one.win_chance)} won`;
  return el(
    "div",
    el("h3", `${title}: ${capitals(one.guess)} · `, verdict(one.verdict)),
    el("p.faint", figures),
    groupChart(one, tallest),
  );
}
