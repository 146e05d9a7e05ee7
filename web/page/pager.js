// Scrolls the lower window so that no text passes unread.

import { part } from "./dom.js";

/** Pixels by which rounding may keep a scroll from reaching the very end. */
const SLACK = 4;

export class Pager {
  #scroller = part("scroller");
  #lines = part("lines");
  #entry = part("entry");
  #more = part("more");
  /** How far down the player has been, in pixels. */
  #seen = 0;
  /** The top of the first text that the player has not read. */
  #anchor = 0;
  #wasAtEnd = true;
  /** Whether unread text lies below the window. */
  hasMore = false;

  /** @param {() => void} onRead Called when the player reaches the end of a long reply. */
  constructor(onRead) {
    this.#scroller.addEventListener("scroll", () => {
      const had = this.hasMore;
      this.#look();
      if (had && !this.hasMore) onRead();
    });
    // A phone's keyboard opens, say. Text is wrapped afresh, so old distances mean nothing.
    new ResizeObserver(() => {
      const had = this.hasMore;
      if (this.#wasAtEnd) this.#scroller.scrollTop = this.#scroller.scrollHeight;
      this.#seen = had ? 0 : this.#scroller.scrollHeight;
      this.#look();
      if (had && !this.hasMore) onRead();
    }).observe(this.#scroller);
    this.#more.addEventListener("click", () => this.turn(1));
  }

  /** Notes where the reply to an input will begin, or else where the player has stopped reading. */
  mark() {
    const end = this.#lines.offsetTop + this.#lines.offsetHeight;
    this.#anchor = this.hasMore ? Math.min(end, this.#seen - this.#overlap()) : end;
  }

  /** @param {"top" | "lastCommand" | "end"} place */
  markAt(place) {
    const command = () => [...this.#lines.querySelectorAll("div:has(> .typed)")].at(-1);
    const line = place === "lastCommand" ? command() : undefined;
    const top = line instanceof HTMLElement ? line.offsetTop : 0;
    this.#anchor = place === "end" ? Number.MAX_SAFE_INTEGER : top;
  }

  /** Shows as much as it can without passing the mark. */
  show() {
    // The input stays in view, so that typing does not scroll to it; but not with a long prompt.
    const isShort = this.#entry.offsetHeight < Math.max(80, this.#scroller.clientHeight / 4);
    this.#entry.classList.toggle("pinned", isShort);
    this.#scroller.scrollTop = Math.min(this.#anchor, this.#scroller.scrollHeight);
    this.#seen = 0;
    this.#look();
  }

  /** @param {1 | -1} direction */
  turn(direction) {
    const page = Math.max(this.#scroller.clientHeight - this.#overlap(), 2 * SLACK);
    this.#scroller.scrollTop += direction * page;
  }

  /** What the input covers, and one line more, which may have been cut. */
  #overlap() {
    const covered = this.#entry.classList.contains("pinned") ? this.#entry.offsetHeight : 0;
    return covered + parseFloat(getComputedStyle(this.#lines).lineHeight);
  }

  #look() {
    const { scrollTop, clientHeight, scrollHeight } = this.#scroller;
    this.#seen = Math.max(this.#seen, scrollTop + clientHeight);
    this.#wasAtEnd = scrollTop + clientHeight >= scrollHeight - SLACK;
    this.hasMore = this.#seen < scrollHeight - SLACK;
    this.#more.hidden = !this.hasMore;
  }
}
