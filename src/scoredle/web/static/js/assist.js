// The Assist view: hints for a game that is played elsewhere.

import { latestOnly } from "./api.js";
import { announce, busy, button, card, el, errorLine, failure, fill, form, wordInput } from "./dom.js";
import { capitals, fixed, guesses, lettersOf, lower, percent, wordsLeft } from "./format.js";
import { recall, remember } from "./memory.js";
import { picturePicker } from "./picture.js";
import { newRow, openPatterns, recoloured, RowEditor } from "./rows.js";
import { boardsOf, rules, variantRules } from "./settings.js";
import { COLOUR_NAMES, suggestionTable, wordList } from "./tiles.js";

const FEW_WORDS = 20;
const MOST_UNDOS = 100;
const PAUSE = 350; // milliseconds without a tap before the server is asked

const input = wordInput(); // outlives the view, and with it what was typed

export function showAssist(main, _parameters, left) {
  new AssistView(main, left).update();
}

class AssistView {
  boardCount = boardsOf(rules.variant);
  slot = `assist.${rules.words}.${rules.length}.${this.boardCount}`;
  rows = recall(this.slot, []);
  earlier = recall(`${this.slot}.earlier`, []);
  ask = latestOnly();
  editor = new RowEditor((rows) => this.change(rows));
  problem = el("div");
  results = el("div.stack.results");
  undoButton = button("Undo", () => this.undo());

  constructor(main, left) {
    left.addEventListener("abort", () => clearTimeout(this.timer));
    const onRows = (rows, problem) => {
      this.change(rows);
      if (problem) fill(this.problem, errorLine(problem));
    };
    const entry = card(
      "Your game so far",
      el("p.faint", "Add each word that you played, then tap its tiles to colour them."),
      rules.variant === "adversary" && el("p.faint", "These hints are for a fixed answer, not for the adversary."),
      this.editor.node,
      form("inline", () => this.add(input.value), el("label", "Word", input), el("button.primary", "Add")),
      el("div.controls", this.undoButton, button("Clear", () => this.change([])), this.boardCount === 1 && picturePicker("Use a screenshot", this.problem, onRows, left)),
      this.problem,
    );
    fill(main, el("div.split", entry, this.results));
  }

  add(text) {
    const word = lower(text.trim());
    if (lettersOf(word).length !== rules.length) return fill(this.problem, errorLine(`A word has ${rules.length} letters.`));
    input.value = "";
    const settled = this.rows.map((row) => ({ ...row, fresh: false }));
    this.change([...settled, newRow(word, settled, this.boardCount, rules.length)]);
  }

  change(rows) {
    this.earlier = [...this.earlier, this.rows].slice(-MOST_UNDOS);
    this.rows = rows;
    this.update(PAUSE);
  }

  undo() {
    this.rows = this.earlier.pop();
    this.update();
  }

  update(pause = 0) {
    remember(this.slot, this.rows);
    remember(`${this.slot}.earlier`, this.earlier);
    this.undoButton.disabled = !this.earlier.length;
    this.editor.show(this.rows);
    // The page never grows shorter, which would move the tiles under a finger.
    this.results.style.minHeight = `${this.results.offsetHeight + this.problem.offsetHeight}px`;
    fill(this.problem);
    fill(this.results, el("div.card", busy("Finding the best guesses")));
    this.ask.cancel();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.advise(), pause);
  }

  async advise() {
    const fresh = this.rows.at(-1)?.fresh ? this.rows.at(-1).word : null;
    const clues = this.rows.slice(0, fresh ? -1 : undefined).map(({ word }, row) => [word, openPatterns(this.rows, row).join(",")]);
    if (clues.join().includes("?")) return fill(this.results, card("A row is incomplete", el("p", "Correct the letters and colours that could not be read.")));
    try {
      const advice = await this.ask("assist", { settings: variantRules(), clues, next: fresh });
      this.editor.show(this.rows, { marked: advice.conflict?.rows, boards: advice.boards });
      fill(this.results, advice.conflict ? this.conflict(advice.conflict) : fresh ? this.uncoloured(fresh) : this.advice(advice));
    } catch (error) {
      fill(this.results, el("div.card", failure(error, () => this.update())));
    }
  }

  uncoloured(word) {
    const keep = () => this.change(this.rows.map((row) => ({ ...row, fresh: false })));
    return card(`Which colours did ${capitals(word)} get?`, el("p", "Tap a tile once for misplaced, and twice for correct."), button("The others are grey", keep));
  }

  conflict({ message, fixes }) {
    const offer = ({ row, board, tile, colour }) =>
      button(`Row ${row}: make ${lettersOf(capitals(this.rows[row - 1].word))[tile - 1]} ${COLOUR_NAMES[colour]}`, () =>
        this.change(recoloured(this.rows, row - 1, board - 1, tile - 1, colour)),
      );
    return card("No word fits yet", el("p", `${message}.`), el("div.controls", fixes.map(offer)));
  }

  advice({ boards, probabilities, suggestions, lead, widened, won, over, prior_note: note }) {
    if (won) return card(`Solved in ${guesses(this.rows.length)}`);
    const lists = boards.map((board, number) => {
      const left = board.rows.at(-1) ?? board;
      const title = (boards.length > 1 ? `Board ${number + 1}: ` : "") + wordsLeft(left);
      const total = left.likely || left.valid;
      const isListed = this.rows.length > 0 && (boards.length === 1 || total <= FEW_WORDS);
      return !board.won && card(title, isListed && wordList(probabilities[number], total));
    });
    if (over) return [card("Out of guesses", el("p", "The answer was one of the words below.")), lists];
    announce(`Try ${lead.guess}.`);
    const chanceOf = ({ guess, finish_chance: chance = probabilities[0][guess] }) => (chance ? percent(chance) : "maybe");
    const [best] = suggestions;
    const offer = card(
      "Best guesses",
      button(`Play ${capitals(lead.guess)}`, () => this.add(lead.guess), { class: "primary wide" }),
      lead.guess !== best.guess && el("p.faint", `It is a familiar word, and takes ${fixed(lead.expected - best.expected)} guesses more than ${capitals(best.guess)}.`),
      widened && el("p", "No likely word fits, so these plan for all the valid words."),
      suggestionTable(suggestions, chanceOf, (word) => this.add(word)),
      note && el("p.faint", `Likely answers: ${note}.`),
    );
    return [offer, lists];
  }
}
