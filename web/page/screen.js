// The story's output, shared out between the band, the two windows and the transcript.

import { Band } from "./band.js";
import { make, part } from "./dom.js";
import { Flow } from "./flow.js";
import { Grid } from "./grid.js";
import { css } from "./style.js";

/**
 * @import {BandState} from "./band.js"
 * @import {FlowState} from "./flow.js"
 * @import {GridState} from "./grid.js"
 * @import {Colour, Machine, Output, Style} from "./machine.js"
 * @import {Pager} from "./pager.js"
 * @import {Look} from "./style.js"
 * @typedef {{flow: FlowState, grid: GridState, band: BandState, style: Style, page: Colour,
 *   status: string[]}} ScreenState
 */

/** @type {ScreenState} */
export const BLANK_SCREEN = {
  flow: { lines: [], tail: [] },
  grid: { rows: [], split: 0 },
  band: { id: 0, mode: 0 },
  style: { reverse: false, bold: false, italic: false, ink: null, paper: null },
  page: null,
  status: [],
};

/** Many novels: only a story that runs away gets there. */
const LONGEST_TRANSCRIPT = 1 << 24;
const MOST_COLUMNS = 80;
const FEWEST_ROWS = 16;
/** The size that the upper window's letters should have, in rem; and their line's height in em. */
const CELL_SIZE = 0.9;
const CELL_HEIGHT = 1.35;

export class StoryScreen {
  flow = new Flow();
  grid = new Grid();
  transcript = "";
  #band;
  #pager;
  #element = part("screen");
  #style = BLANK_SCREEN.style;
  #isFixed = false;
  /** @type {Colour} */
  #page = null;
  /** @type {string[]} */
  #status = [];
  #advance = measureAdvance();
  /** @type {AudioContext | undefined} */
  #sound;

  /** @param {Machine} machine @param {Pager} pager */
  constructor(machine, pager) {
    this.#band = new Band(machine);
    this.#pager = pager;
    this.#element.style.setProperty("--advance", `${this.#advance}`);
  }

  /** The columns and rows to tell the story of. @returns {[number, number]} */
  fit() {
    const size = CELL_SIZE * parseFloat(getComputedStyle(document.documentElement).fontSize);
    const fitting = Math.floor(part("grid").clientWidth / (size * this.#advance));
    const columns = Math.max(
      Number(document.body.dataset.columns),
      Math.min(fitting, MOST_COLUMNS),
    );
    const height = part("upper").offsetHeight + part("scroller").offsetHeight;
    const rows = Math.max(FEWEST_ROWS, Math.floor(height / (size * CELL_HEIGHT)) - 4);
    if (columns !== this.grid.columns || !this.#element.style.getPropertyValue("--columns")) {
      this.grid.columns = columns;
      this.#element.style.setProperty("--columns", `${columns}`);
    }
    return [columns, rows + this.#band.state.mode];
  }

  /** The look of text that is printed now. @param {string} [more] Further classes. @returns {Look} */
  look(more = "") {
    const { reverse, bold, italic, ink, paper } = this.#style;
    const classes = [reverse && "reverse", bold && "bold", italic && "italic", more];
    return { classes: classes.filter(Boolean).join(" "), ink, paper };
  }

  /** @param {Output} event */
  apply(event) {
    const blank = { ...this.look(), classes: "" };
    switch (event.kind) {
      case "text":
      case "typed": {
        const more = event.kind === "typed" ? "typed" : this.#isFixed ? "fixed" : "";
        this.transcript += event.text;
        if (this.transcript.length > LONGEST_TRANSCRIPT)
          this.transcript = this.transcript.slice(LONGEST_TRANSCRIPT / 2);
        return this.flow.print(event.text, this.look(more));
      }
      case "retract":
        if (!this.flow.retract(event.text)) return;
        this.transcript = this.transcript.slice(0, -event.text.length);
        return;
      case "style":
        this.#style = event;
        return;
      case "fixed":
        this.#isFixed = event.on;
        return;
      case "upper":
        return this.grid.print(event.at, event.text, this.look());
      case "eraseLine":
        return this.grid.print(event.at, " ".repeat(this.grid.columns), blank);
      case "eraseUpper":
        return this.grid.erase(blank);
      case "split":
        return this.split(event.rows);
      case "eraseLower":
        if (this.transcript && !this.transcript.endsWith("\n")) this.transcript += "\n";
        this.flow.clear();
        this.#pager.markAt("top");
        return this.#paint(this.#style.paper);
      case "status":
        return this.#showStatus([event.place, event.progress]);
      case "picture":
        this.#band.state = event;
        return;
      case "beep":
        return this.#beep();
    }
  }

  /** Rows that leave the upper window unseen flow on as text. @param {number} [rows] */
  split(rows) {
    for (const line of this.grid.split(rows)) this.flow.add(line);
  }

  /** @returns {ScreenState} */
  get state() {
    const [flow, grid, band] = [this.flow.state, this.grid.state, this.#band.state];
    return { flow, grid, band, style: this.#style, page: this.#page, status: this.#status };
  }

  set state(state) {
    const { flow, grid, band, style, page, status } = structuredClone(state);
    [this.flow.state, this.grid.state, this.#band.state] = [flow, grid, band];
    [this.#style, this.#isFixed] = [style, false];
    this.#paint(page);
    this.#showStatus(status);
  }

  /** @param {Colour} colour */
  #paint(colour) {
    this.#page = colour;
    this.#element.classList.toggle("painted", colour !== null);
    this.#element.style.setProperty("--page", colour && css(colour));
  }

  /** @param {string[]} status The place and the progress of version 3, or nothing. */
  #showStatus(status) {
    this.#status = status;
    part("status").hidden = status.length === 0;
    [part("place").textContent, part("progress").textContent] = status;
  }

  #beep() {
    this.#sound ??= new AudioContext();
    const tone = new OscillatorNode(this.#sound, { frequency: 880 });
    tone.connect(new GainNode(this.#sound, { gain: 0.1 })).connect(this.#sound.destination);
    tone.start();
    tone.stop(this.#sound.currentTime + 0.08);
  }
}

/** The width of a letter in the reader's fixed-pitch font, in em. */
function measureAdvance() {
  const probe = make("span", "", "0".repeat(10));
  probe.style.cssText = "position: fixed; font: 100px var(--typewriter)";
  document.body.append(probe);
  // A frame that is not displayed yet measures nothing.
  const advance = probe.getBoundingClientRect().width / 1000 || 0.6;
  probe.remove();
  return advance;
}
