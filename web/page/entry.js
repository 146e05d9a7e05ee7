// The input: lines, single keys, and the history of commands.

import { part } from "./dom.js";
import { dress } from "./style.js";
import { words } from "./words.js";

/**
 * @import {Machine, Prompt} from "./machine.js"
 * @import {Pager} from "./pager.js"
 * @import {Look} from "./style.js"
 * @typedef {object} Listener
 * @property {(line: string, terminator: number) => void} line
 * @property {(key: number) => void} key
 * @property {() => void} edit
 * @property {() => boolean} wake Clears the title picture away, and says whether it was there.
 */

const ENTER = 13;
const COMMANDS_KEPT = 100;
/** The browser keeps F5, F11 and F12. @type {Record<string, number | undefined>} */
// prettier-ignore
const ZSCII = {
  Enter: ENTER, Backspace: 8, Delete: 8, Escape: 27, ArrowUp: 129, ArrowDown: 130, ArrowLeft: 131,
  ArrowRight: 132, F1: 133, F2: 134, F3: 135, F4: 136, F6: 138, F7: 139, F8: 140, F9: 141, F10: 142,
};

export class Entry {
  /** Oldest first. @type {string[]} */
  history = [];
  /** How many commands back the player has gone, and the line that was left for that. */
  #back = 0;
  #draft = "";
  /** @type {Prompt | null} */
  #prompt = null;
  #input = part("input", HTMLInputElement);
  #machine;
  #pager;
  #listener;

  /** @param {Machine} machine @param {Pager} pager @param {Listener} listener */
  constructor(machine, pager, listener) {
    this.#machine = machine;
    this.#pager = pager;
    this.#listener = listener;
    document.addEventListener("keydown", (event) => this.#keyDown(event));
    this.#input.addEventListener("input", () => this.#edited());
    part("keypad").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLElement && target.dataset.key) this.#take(target.dataset.key);
    });
    // Else a press on these would close a phone's keyboard.
    for (const id of ["keypad", "more"]) {
      part(id).addEventListener("mousedown", (event) => event.preventDefault());
    }
    part("screen").addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || target.closest("button, input")) return;
      if (getSelection()?.toString()) return;
      if (target.matches(".typed") && this.#prompt?.kind === "line") this.text = target.textContent;
      this.focus();
    });
  }

  get text() {
    return this.#input.value;
  }

  set text(text) {
    if (text !== this.text) this.#input.value = text;
  }

  focus() {
    this.#input.focus({ preventScroll: true });
  }

  /** @param {Prompt | null} prompt Null while the story wants nothing. @param {Look} look */
  open(prompt, look) {
    this.#prompt = prompt;
    dress(this.#input, look);
    this.#input.classList.toggle("unseen", prompt?.at !== null);
    part("keypad").hidden = prompt?.kind !== "key";
    this.#input.ariaLabel = prompt?.kind === "key" ? words.key : words.command;
    this.#input.maxLength = prompt?.kind === "line" ? prompt.capacity : 255;
    if (prompt?.text || prompt?.kind === "key") this.text = prompt.text;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.isComposing || document.querySelector("dialog[open]")) return;
    if (event.altKey && event.key in ZSCII) return;
    // Typing goes to the story from anywhere, but a button keeps the keys that press it.
    if (event.target !== this.#input) {
      const presses =
        event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
      if (presses || !(isCharacter(event.key) || event.key in ZSCII)) return;
      this.focus();
    }
    if (this.#take(event.key)) event.preventDefault();
  }

  /** Says whether the key was used. If not, the browser edits the line with it. @param {string} name */
  #take(name) {
    if (name === "PageUp" || name === "PageDown") {
      this.#pager.turn(name === "PageUp" ? -1 : 1);
      return true;
    }
    const code = isCharacter(name) ? this.#machine.keyOf(name) : ZSCII[name];
    if (code === undefined) return false;
    const wantsKey = this.#prompt?.kind === "key";
    const goesOn = wantsKey || (this.text === "" && (name === " " || name === "Enter"));
    if (this.#listener.wake() && goesOn) return true;
    if (this.#pager.hasMore && goesOn) {
      this.#pager.turn(1);
    } else if (!this.#prompt) {
      return false;
    } else if (wantsKey) {
      this.#listener.key(code);
    } else if (code === ENTER || (!isCharacter(name) && this.#machine.terminates(code))) {
      this.#finish(code);
    } else if (name === "ArrowUp" || name === "ArrowDown") {
      this.#recall(name === "ArrowUp" ? 1 : -1);
    } else {
      return false;
    }
    return true;
  }

  /** A phone's keyboard names no keys: its letters show only here. */
  #edited() {
    if (this.#prompt?.kind === "key") {
      const [character] = this.text;
      this.text = "";
      if (character) this.#take(character);
    } else {
      this.#listener.wake();
      this.#listener.edit();
    }
  }

  /** @param {number} terminator */
  #finish(terminator) {
    const line = this.text.normalize();
    if (terminator === ENTER && line.trim() && line !== this.history.at(-1)) {
      this.history = [...this.history, line].slice(-COMMANDS_KEPT);
    }
    [this.text, this.#back] = ["", 0];
    this.#listener.line(line, terminator);
  }

  /** @param {1 | -1} step */
  #recall(step) {
    if (this.#back === 0) this.#draft = this.text;
    this.#back = Math.max(0, Math.min(this.#back + step, this.history.length));
    this.text = this.history[this.history.length - this.#back] ?? this.#draft;
    this.#listener.edit();
  }
}

/** @param {string} name */
function isCharacter(name) {
  return [...name].length === 1;
}
