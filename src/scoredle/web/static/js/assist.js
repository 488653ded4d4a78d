// The Assist view: hints for a game that is played elsewhere.

import { post } from "./api.js";
import { announce, busy, button, card, el, errorLine, fill, form, wordInput } from "./dom.js";
import { capitals, guesses, lettersOf, lower, percent, plural, wordsLeft } from "./format.js";
import { recall, remember } from "./memory.js";
import { rules } from "./settings.js";
import { COLOUR_NAMES, countsBeside, suggestionTable, wordList } from "./tiles.js";

const NEXT_COLOUR = { N: "Y", Y: "G", G: "N" };
const PAUSE = 350; // milliseconds without a tap before the server is asked

export function showAssist(main) {
  new AssistView(main).update();
}

class AssistView {
  slot = `assist.${rules.words}.${rules.length}`;
  /** Each is {word, patterns}, with a pattern for each board. */
  rows = recall(this.slot, []);
  earlier = [];
  advice = null;
  input = wordInput();
  problem = errorLine();
  grid = el("div");
  results = el("div.stack");

  constructor(main) {
    const entry = card(
      "Your game so far",
      el("p.faint", "Add each word that you played, then tap its tiles to colour them."),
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
    this.change([...this.rows, { word, patterns: ["N".repeat(rules.length)] }], true);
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
      const clues = this.rows.map((row) => [row.word, row.patterns.join(",")]);
      this.advice = await post("assist", { settings: rules, clues }, signal);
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

  drawRow({ word, patterns }, row) {
    const letters = lettersOf(capitals(word));
    const conflict = this.advice?.conflict;
    const drawBoard = (pattern, board) => {
      const counted = this.advice?.boards[board]?.rows[row];
      const tiles = letters.map((letter, place) =>
        button(letter, () => this.recolour(row, board, place, NEXT_COLOUR[pattern[place]]), {
          class: "tile",
          "data-colour": pattern[place],
          "data-tile": [row, board, place].join("-"),
          "aria-label": `${letter}, ${COLOUR_NAMES[pattern[place]]}`,
        }),
      );
      return [el("span.tiles", tiles), counted && countsBeside(counted)];
    };
    const fixes = (conflict?.fixes ?? []).filter((fix) => fix.row === row + 1);
    const offer = (fix) =>
      button(`Make ${letters[fix.tile - 1]} ${COLOUR_NAMES[fix.colour]}`, () => this.recolour(row, 0, fix.tile - 1, fix.colour));
    const isAtOdds = conflict?.rows.includes(row + 1);
    return el(
      "div.clue",
      { role: "group", "aria-label": `Row ${row + 1}`, class: isAtOdds ? "conflict" : "", style: { "--length": rules.length } },
      patterns.map(drawBoard),
      row + 1 === conflict?.rows.at(-1) && errorLine(conflict.message),
      fixes.length > 0 && el("div.controls", fixes.map(offer)),
    );
  }

  drawResults() {
    const { conflict, boards, probabilities, suggestions, widened, won, over, prior_note: note } = this.advice;
    if (conflict) return fill(this.results, card("No word fits", el("p", "Tap a tile in the marked rows to correct its colour.")));
    if (won) return fill(this.results, card(`Solved in ${guesses(this.rows.length)}`));
    const chanceOf = (word) => (word in probabilities[0] ? percent(probabilities[0][word]) : "maybe");
    const lists = boards.map((board, number) => {
      const left = board.rows.at(-1) ?? board;
      const title = (boards.length > 1 ? `Board ${number + 1}: ` : "") + wordsLeft(left);
      return !board.won && card(title, this.rows.length > 0 && wordList(probabilities[number], left.likely || left.valid));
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
