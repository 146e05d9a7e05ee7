// The upper window: rows of cells in a fixed pitch.

import { part } from "./dom.js";
import { lineElement } from "./flow.js";

/**
 * @import {Line} from "./flow.js"
 * @import {Position} from "./machine.js"
 * @import {Look, Run} from "./style.js"
 * @typedef {{rows: Line[], split: number}} GridState
 */

const MOST_ROWS = 255;
/** @type {Look} */
const UNWRITTEN = { classes: "clear", ink: null, paper: null };

export class Grid {
  /** One run of one character for each cell. @type {Run[][]} */
  #rows = [];
  /** The rows written since the last input. @type {Set<Run[]>} */
  #fresh = new Set();
  /** What each row of the document shows, as JSON. @type {string[]} */
  #shown = [];
  #split = 0;
  #element = part("grid");
  columns = 80;

  /** @param {Position} at @param {string} text @param {Look} look */
  print([row, column], text, look) {
    if (row >= MOST_ROWS) return;
    this.#grow(row + 1);
    const cells = this.#rows[row];
    // A row keeps the width that it was drawn for until the story draws it again.
    while (cells.length < this.columns) cells.push([" ", cells.at(-1)?.[1] ?? UNWRITTEN]);
    cells.length = this.columns;
    for (const character of text) {
      if (column < cells.length) cells[column++] = [character, look];
    }
    this.#fresh.add(cells);
  }

  /** @param {Look} look */
  erase(look) {
    this.#rows = this.#rows.map(() => this.#blank(look));
  }

  /**
   * Gives the rows that no longer fit and that the player has not seen. That is how a story shows a
   * quote box: it draws in a tall window and shrinks it at once.
   * @param {number} rows
   */
  split(rows = this.#split) {
    this.#split = Math.min(rows, MOST_ROWS);
    this.#grow(this.#split);
    const freed = this.#rows.splice(this.#split);
    const shows = (/** @type {Run[]} */ cells) =>
      this.#fresh.has(cells) &&
      cells.some(([text, look]) => text !== " " || look.classes.includes("reverse"));
    return freed.slice(freed.findIndex(shows), freed.findLastIndex(shows) + 1).map(joined);
  }

  markSeen() {
    this.#fresh.clear();
  }

  /** @param {Position | null} cursor Where the input is. @param {string} typed */
  paint(cursor, typed) {
    const rows = this.#rows.map((cells, row) =>
      joined(cursor?.[0] === row ? withTyping(cells, cursor[1], typed) : cells),
    );
    const { children } = this.#element;
    while (children.length > rows.length) children[rows.length].remove();
    this.#shown.length = children.length;
    // A screen reader should speak a menu, but not a status line's count of moves.
    this.#element.ariaLive = rows.length > 2 ? "polite" : "off";
    rows.forEach((line, row) => {
      const json = JSON.stringify(line);
      if (json === this.#shown[row]) return;
      this.#shown[row] = json;
      const element = lineElement(line);
      const isBar = row === 0 && line.runs.every(([, look]) => look.classes.includes("reverse"));
      element.classList.toggle("bar", isBar);
      if (row < children.length) children[row].replaceWith(element);
      else this.#element.append(element);
    });
  }

  /** @returns {GridState} */
  get state() {
    return { rows: this.#rows.map(joined), split: this.#split };
  }

  set state({ rows, split }) {
    const cells = (/** @type {Run} */ [text, look]) =>
      Array.from(text, (character) => /** @type {Run} */ ([character, look]));
    this.#rows = rows.map(({ runs }) => runs.flatMap(cells));
    this.#split = split;
  }

  /** @param {number} rows */
  #grow(rows) {
    while (this.#rows.length < rows) this.#rows.push(this.#blank(UNWRITTEN));
  }

  /** @param {Look} look @returns {Run[]} */
  #blank(look) {
    return Array.from({ length: this.columns }, () => [" ", look]);
  }
}

/** @param {Run[]} cells @returns {Line} */
function joined(cells) {
  /** @type {Run[]} */
  const runs = [];
  for (const [character, look] of cells) {
    const last = runs.at(-1);
    if (last?.[1] === look) last[0] += character;
    else runs.push([character, look]);
  }
  return { runs, columns: cells.length };
}

/** @param {Run[]} cells @param {number} column @param {string} typed @returns {Run[]} */
function withTyping(cells, column, typed) {
  const letters = [...typed];
  return cells.map(([character, look], at) =>
    at === column + letters.length
      ? [character, { ...look, classes: `${look.classes} cursor` }]
      : [letters[at - column] ?? character, look],
  );
}
