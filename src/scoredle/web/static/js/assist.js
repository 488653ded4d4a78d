// The Assist view: hints for a game that is played elsewhere.

import { post } from "./api.js";
import { announce, busy, button, card, el, errorLine, fill, form, wordInput } from "./dom.js";
import { capitals, guesses, lettersOf, lower, percent, plural, wordsLeft } from "./format.js";
import { recall, remember } from "./memory.js";
import { boardsOf, rules, variantRules } from "./settings.js";
import { COLOUR_NAMES, countsBeside, suggestionTable, wordList } from "./tiles.js";

const NEXT_COLOUR = { N: "Y", Y: "G", G: "N" };
const FEW_WORDS = 20;
const PAUSE = 350; // milliseconds without a tap before the server is asked

export function showAssist(main) {
  new AssistView(main).update();
}

class AssistView {
  boardCount = boardsOf(rules.variant);
  slot = `assist.${rules.words}.${rules.length}.${this.boardCount}`;
  /** Each is {word, patterns}, with a pattern for each board. */
  rows = recall(this.slot, []);
  earlier = [];
  advice = null;
  input = wordInput();
  problem = errorLine();
  grid = el("div", { class: this.boardCount > 1 ? "several" : "" });
  results = el("div.stack");

  constructor(main) {
    const entry = card(
      "Your game so far",
      el("p.faint", "Add each word that you played, then tap its tiles to colour them."),
      rules.variant === "adversary" && el("p.faint", "These hints are for a fixed answer, not for the adversary."),
      this.grid,
      form("inline", () => this.add(this.input.value), el("label", "Word", this.input), el("button.primary", "Add")),
      this.problem,
      el("p.controls", button("Undo", () => this.undo()), button("Clear", () => this.change([]))),
    );
    fill(main, el("div.split", entry, this.results));
  }

  add(text) {
    const word = lower(text.trim());
    if (lettersOf(word).length !== rules.length) return fill(this.problem, `A word has ${rules.length} letters.`);
    this.input.value = "";
    this.change([...this.rows, { word, patterns: Array(this.boardCount).fill("N".repeat(rules.length)) }], true);
  }

  /** A row's patterns, empty for the boards that an earlier row solved. */
  patternsOf(row) {
    const isSolved = (board) => this.rows.slice(0, row).some(({ patterns }) => !/[NY]/.test(patterns[board]));
    return this.rows[row].patterns.map((pattern, board) => (isSolved(board) ? "" : pattern));
  }

  recolour(row, board, place, colour) {
    const rows = structuredClone(this.rows);
    rows[row].patterns[board] = [...rows[row].patterns[board]].with(place, colour).join("");
    this.change(rows);
  }

  change(rows, added = false) {
    this.earlier.push(this.rows);
    this.rows = rows;
    this.update(added);
  }

  undo() {
    this.rows = this.earlier.pop() ?? this.rows.slice(0, -1);
    this.update();
  }

  async update(added = false) {
    this.asking?.abort();
    const { signal } = (this.asking = new AbortController());
    this.advice = null;
    fill(this.problem);
    fill(this.results, el("div.card", busy("Finding the best guesses")));
    this.drawGrid();
    remember(this.slot, this.rows);
    if (!added && this.rows.length) await new Promise((resume) => setTimeout(resume, PAUSE));
    try {
      const clues = this.rows.map(({ word }, row) => [word, this.patternsOf(row).join(",")]);
      this.advice = await post("assist", { settings: variantRules(), clues }, signal);
    } catch (error) {
      if (added) {
        this.input.value = this.rows.at(-1).word;
        this.undo();
      } else {
        fill(this.results);
      }
      return fill(this.problem, error.message);
    }
    this.drawGrid();
    this.drawResults();
  }

  drawGrid() {
    const focused = this.grid.contains(document.activeElement) && document.activeElement.dataset.tile;
    fill(this.grid, this.rows.map((row, index) => this.drawRow(row, index)));
    if (focused) this.grid.querySelector(`[data-tile="${focused}"]`)?.focus();
  }

  drawRow({ word }, row) {
    const letters = lettersOf(capitals(word));
    const conflict = this.advice?.conflict;
    const drawBoard = (pattern, board) => {
      if (!pattern) return null;
      const counted = this.advice?.boards[board]?.rows[row];
      const tiles = letters.map((letter, place) =>
        button(letter, () => this.recolour(row, board, place, NEXT_COLOUR[pattern[place]]), {
          class: "tile",
          "data-colour": pattern[place],
          "data-tile": [row, board, place].join("-"),
          "aria-label": `${letter}, ${COLOUR_NAMES[pattern[place]]}`,
        }),
      );
      const name = this.boardCount > 1 && el("span.number", { "aria-label": `Board ${board + 1}`, role: "img" }, String(board + 1));
      return el("div.part", name, el("span.tiles", tiles), counted && countsBeside(counted));
    };
    const fixes = (conflict?.fixes ?? []).filter((fix) => fix.row === row + 1);
    const offer = (fix) =>
      button(`Make ${letters[fix.tile - 1]} ${COLOUR_NAMES[fix.colour]}`, () => this.recolour(row, fix.board - 1, fix.tile - 1, fix.colour));
    const isAtOdds = conflict?.rows.includes(row + 1);
    return el(
      "div.clue",
      { role: "group", "aria-label": `Row ${row + 1}`, class: isAtOdds ? "conflict" : "", style: { "--length": rules.length } },
      this.patternsOf(row).map(drawBoard),
      row + 1 === conflict?.rows.at(-1) && errorLine(conflict.message),
      fixes.length > 0 && el("div.controls", fixes.map(offer)),
    );
  }

  drawResults() {
    const { conflict, boards, probabilities, suggestions, widened, won, over, prior_note: note } = this.advice;
    if (conflict) {
      const advice = conflict.rows.length ? el("p", "Tap a tile in the marked rows to correct its colour.") : errorLine(conflict.message);
      return fill(this.results, card("No word fits", advice));
    }
    if (won) return fill(this.results, card(`Solved in ${guesses(this.rows.length)}`));
    const chanceOf = ({ guess, finish_chance: chance = probabilities[0][guess] }) => (chance ? percent(chance) : "maybe");
    const lists = boards.map((board, number) => {
      const left = board.rows.at(-1) ?? board;
      const title = (boards.length > 1 ? `Board ${number + 1}: ` : "") + wordsLeft(left);
      const total = left.likely || left.valid;
      const isListed = this.rows.length > 0 && (boards.length === 1 || total <= FEW_WORDS);
      return !board.won && card(title, isListed && wordList(probabilities[number], total));
    });
    const best = card(
      "Best guesses",
      widened && el("p", "No likely word fits, so these plan for all the valid words."),
      suggestionTable(suggestions, chanceOf, (word) => this.add(word)),
      note && el("p.faint", `Prior: ${note}.`),
    );
    fill(this.results, over ? card("Out of guesses") : best, lists);
    if (!over) announce(`${plural(suggestions.length, "suggestion")}. The best is ${suggestions[0].guess}.`);
  }
}
