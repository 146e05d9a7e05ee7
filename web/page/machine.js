// The interpreter: typed calls into the module that web/player builds.

import { fromBase64, part } from "./dom.js";

/**
 * @typedef {[row: number, column: number]} Position
 * @typedef {number[] | null} Colour Red, green and blue; null is the default.
 * @typedef {{reverse: boolean, bold: boolean, italic: boolean, ink: Colour, paper: Colour}} Style
 * @typedef {{kind: "text" | "typed" | "retract", text: string}
 *   | {kind: "upper", at: Position, text: string}
 *   | {kind: "style"} & Style
 *   | {kind: "fixed", on: boolean}
 *   | {kind: "split", rows: number}
 *   | {kind: "eraseLine", at: Position}
 *   | {kind: "status", place: string, progress: string}
 *   | {kind: "picture", id: number, mode: number}
 *   | {kind: "eraseLower" | "eraseUpper" | "beep"}} Output
 * @typedef {{kind: "line" | "key", capacity: number, text: string, tenths: number,
 *   at: Position | null}} Prompt
 * @typedef {Prompt
 *   | {kind: "saveTable" | "restoreTable" | "fault", text: string}
 *   | {kind: "save" | "restore" | "transcript" | "commands" | "quit" | "busy"}} Stop
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 */

/** Why a file cannot be restored, by the module's number. Each is a key of `words`. */
const REFUSALS = /** @type {const} */ ([null, "notSave", "otherStory", "damaged"]);

export class Machine {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports;
  #memory;
  #seed;

  /** @param {number} seed 0 for random numbers that do not repeat. */
  static async load(seed) {
    const [player, blorb] = await Promise.all([unpack("player"), unpack("blorb")]);
    const { instance } = await WebAssembly.instantiate(player);
    return new Machine(instance.exports, new Uint8Array(blorb), seed);
  }

  /** @param {WebAssembly.Exports} exports @param {Bytes} blorb @param {number} seed */
  constructor(exports, blorb, seed) {
    this.#exports = /** @type {Record<string, (...numbers: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#seed = () => seed || 1 + Math.floor(Math.random() * 0xffff);
    this.#give(blorb);
    if (!this.#exports.open_blorb(this.#seed())) throw new Error("the story is damaged");
  }

  /** @param {number} budget @returns {{output: Output[], stop: Stop}} */
  run(budget) {
    return JSON.parse(new TextDecoder().decode(this.#take(this.#exports.run(budget))));
  }

  startOver() {
    this.#exports.start_over(this.#seed());
  }

  /** @param {number} columns @param {number} rows */
  resize(columns, rows) {
    this.#exports.resize(columns, rows);
  }

  /** @param {string} line @param {number} terminator */
  finishLine(line, terminator) {
    this.#give(new TextEncoder().encode(line));
    this.#exports.finish_line(terminator);
  }

  /** @param {string} typed */
  tick(typed) {
    this.#give(new TextEncoder().encode(typed));
    this.#exports.tick();
  }

  /** @param {number} key */
  press(key) {
    this.#exports.press(key);
  }

  /** The ZSCII of a text's first character. @param {string} text */
  keyOf(text) {
    return this.#exports.key_of(text.codePointAt(0) ?? 0);
  }

  /** @param {number} key */
  terminates(key) {
    return this.#exports.terminates(key) !== 0;
  }

  /** @param {number} id */
  picture(id) {
    return this.#take(this.#exports.picture(id));
  }

  saveData() {
    return this.#take(this.#exports.save_data());
  }

  /** @param {boolean} success */
  fileDone(success) {
    this.#exports.file_done(Number(success));
  }

  /** @param {Bytes} file */
  restore(file) {
    this.#give(file);
    return REFUSALS[this.#exports.restore()];
  }

  /** Why `restore` would refuse a saved game, if it would. @param {Bytes} file */
  examine(file) {
    this.#give(file);
    return REFUSALS[this.#exports.examine()];
  }

  /** Empty unless the story waits for the player. */
  suspend() {
    return this.#take(this.#exports.suspend());
  }

  /** @param {Bytes} file */
  wake(file) {
    this.#give(file);
    return REFUSALS[this.#exports.wake()];
  }

  /** @param {number} length */
  #buffer(length) {
    // This call may grow the memory, which replaces its `buffer`.
    const address = this.#exports.buffer(length);
    return new Uint8Array(this.#memory.buffer, address, length);
  }

  /** @param {Uint8Array} bytes */
  #give(bytes) {
    this.#buffer(bytes.length).set(bytes);
  }

  /** @param {number} length */
  #take(length) {
    return this.#buffer(length).slice();
  }
}

/** @param {string} id */
function unpack(id) {
  const packed = new Blob([fromBase64(part(id).textContent)]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
