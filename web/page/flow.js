// The lower window: text that the browser wraps.
//
// The unfinished line stays beside the input, and joins the others when it ends. So the input never
// moves in the document, which would take its focus and close a phone's keyboard.

import { make, part } from "./dom.js";
import { span } from "./style.js";

/**
 * @import {Look, Run} from "./style.js"
 * @typedef {{runs: Run[], columns?: number}} Line With `columns`, a row from the upper window.
 * @typedef {{lines: Line[], tail: Run[]}} FlowState
 */

const LINES_SHOWN = 5000;
const LINES_KEPT = 300;

export class Flow {
  /** @type {Line[]} */
  #lines = [];
  /** @type {Run[]} */
  #tail = [];
  #linesElement = part("lines");
  #tailElement = part("tail");

  /** @param {string} text @param {Look} look */
  print(text, look) {
    // Only a story that runs away prints so much at once, and it must not freeze the page.
    const pieces = text.split("\n").slice(-LINES_SHOWN);
    pieces.forEach((piece, index) => {
      if (index > 0) this.#endLine();
      if (!piece) return;
      this.#tail.push([piece, look]);
      this.#tailElement.append(span([piece, look]));
    });
  }

  /** Takes back text that the player may now edit. @param {string} text */
  retract(text) {
    const line = this.#tail.map(([piece]) => piece).join("");
    if (!line.toLowerCase().endsWith(text.toLowerCase())) return false;
    let kept = line.length - text.length;
    for (const run of this.#tail) {
      run[0] = run[0].slice(0, kept);
      kept -= run[0].length;
    }
    this.#tailElement.replaceChildren(...this.#tail.map(span));
    return true;
  }

  /** @param {Line} line */
  add(line) {
    this.#lines.push(line);
    this.#linesElement.append(lineElement(line));
  }

  /** Forgets the oldest lines, beyond what anyone would scroll back to. */
  trim() {
    const extra = this.#lines.splice(0, Math.max(0, this.#lines.length - LINES_SHOWN));
    extra.forEach(() => this.#linesElement.firstChild?.remove());
  }

  clear() {
    this.state = { lines: [], tail: [] };
  }

  /** @returns {FlowState} */
  get state() {
    return { lines: this.#lines.slice(-LINES_KEPT), tail: this.#tail };
  }

  set state({ lines, tail }) {
    [this.#lines, this.#tail] = [lines, tail];
    this.#linesElement.replaceChildren(...lines.map(lineElement));
    this.#tailElement.replaceChildren(...tail.map(span));
  }

  #endLine() {
    this.add({ runs: this.#tail });
    this.#tail = [];
    this.#tailElement.replaceChildren();
  }
}

/** @param {Line} line */
export function lineElement({ runs, columns }) {
  const element = make("div", columns ? "cells" : "");
  for (const run of runs) element.append(span(run));
  if (columns) element.style.setProperty("--columns", `${columns}`);
  return element;
}
