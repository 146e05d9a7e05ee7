// Runs the story, answers what it asks for, and keeps the player's place.

import { fromBase64, notify, part, toBase64 } from "./dom.js";
import { Entry } from "./entry.js";
import { Pager } from "./pager.js";
import { Saves } from "./saves.js";
import { BLANK_SCREEN, StoryScreen } from "./screen.js";
import { attempt } from "./store.js";
import { words } from "./words.js";

/**
 * @import {Machine, Prompt, Stop} from "./machine.js"
 * @import {Store} from "./store.js"
 */

/** Instructions between looks at the clock, and milliseconds between pauses for the browser. */
const SLICE = 100_000;
const PATIENCE = 100;
const PLACE = `place/${document.title}`;
const TRANSCRIPT = `transcript/${document.title}`;

export class Game {
  #machine;
  #store;
  #pager = new Pager(() => this.#setTimer());
  #screen;
  #entry;
  #saves;
  /** @type {Stop} */
  #stop = { kind: "busy" };
  /** The next slice of a busy story, or the next tick of a timed input. */
  #timer = 0;
  /** Set while the place that the browser holds is out of date. */
  #keeper = 0;
  /** Until the player acts, the place kept by another release or another tab is left alone. */
  #hasPlayed = false;
  #hasWarned = false;

  /** @param {Machine} machine @param {Store} store */
  constructor(machine, store) {
    this.#machine = machine;
    this.#store = store;
    this.#screen = new StoryScreen(machine, this.#pager);
    this.#saves = new Saves(machine, store);
    this.#entry = new Entry(machine, this.#pager, {
      line: (line, terminator) => this.#answer(() => machine.finishLine(line, terminator)),
      key: (key) => this.#answer(() => machine.press(key)),
      edit: () => this.#paintGrid(),
      wake: () => this.leaveCover(),
    });
    addEventListener("pagehide", () => this.#keepPlace());
    document.addEventListener("visibilitychange", () => {
      this.#keepPlace();
      this.#setTimer();
    });
  }

  get transcript() {
    return this.#screen.transcript;
  }

  /** Goes on from the place that the browser has kept, or else from the beginning. */
  start() {
    const place = this.#store.get(PLACE);
    if (place !== null && !attempt(() => this.#resume(place))) {
      notify(words.updated);
      this.#reset();
    }
    this.#machine.resize(...this.#screen.fit());
    this.#run();
    this.returnToStory();
  }

  startOver() {
    this.#forgetPlace();
    this.#reset();
    this.#machine.resize(...this.#screen.fit());
    this.#run();
  }

  showSaves() {
    this.#saves.open("saves", (file) => {
      if (file) {
        this.#answer(() => {
          this.#screen.apply({ kind: "text", text: "\n" });
          this.#machine.restore(file);
        });
      }
      this.returnToStory();
    });
  }

  /** Says whether the title picture was showing. */
  leaveCover() {
    if (part("cover").hidden) return false;
    part("cover").hidden = true;
    this.returnToStory();
    return true;
  }

  returnToStory() {
    this.#entry.focus();
    this.#setTimer();
  }

  /** @param {string} place */
  #resume(place) {
    const { game, screen, history, hasMore } = JSON.parse(place);
    if (this.#machine.wake(fromBase64(game))) return false;
    [this.#screen.state, this.#entry.history] = [screen, history];
    this.#screen.transcript = this.#store.get(TRANSCRIPT) ?? "";
    this.#pager.markAt(hasMore ? "lastCommand" : "end");
    part("cover").hidden = true;
    return true;
  }

  #reset() {
    this.#machine.startOver();
    [this.#screen.state, this.#screen.transcript, this.#entry.text] = [BLANK_SCREEN, "", ""];
    this.#pager.markAt("top");
  }

  /** @param {() => void} tell Gives the machine the player's answer. */
  #answer(tell) {
    this.#hasPlayed = true;
    this.#screen.flow.trim();
    this.#screen.grid.markSeen();
    this.#pager.mark();
    // A restore sets the header afresh, so the size may come first.
    this.#machine.resize(...this.#screen.fit());
    tell();
    this.#run();
  }

  #tick() {
    this.#pager.mark();
    this.#machine.tick(this.#entry.text);
    this.#run(true);
  }

  /** @param {boolean} [isTick] A tick that prints nothing must not move a player who looks back. */
  #run(isTick = false) {
    clearTimeout(this.#timer);
    const deadline = performance.now() + PATIENCE;
    let scrolls = !isTick;
    do {
      const { output, stop } = this.#machine.run(SLICE);
      for (const event of output) {
        this.#screen.apply(event);
        scrolls ||= ["text", "typed", "split", "eraseLower"].includes(event.kind);
      }
      // A timer that ends the input takes the line with it.
      if (isTick && stop.kind === "line") this.#entry.text = stop.text;
      this.#stop = this.#serve(stop);
    } while (this.#stop.kind === "busy" && performance.now() < deadline);

    const stop = this.#stop;
    if (stop.kind === "busy") this.#screen.flow.trim();
    else this.#screen.split();
    this.#entry.open(this.#prompt(), this.#screen.look("typed"));
    this.#paintGrid();
    this.#showEnding();
    if (scrolls) this.#pager.show();
    if (stop.kind === "save" || stop.kind === "restore") this.#askForFile(stop.kind);
    if (stop.kind === "quit") this.#forgetPlace();
    if (stop.kind === "busy") this.#timer = setTimeout(() => this.#run(isTick));
    if (this.#prompt() && this.#hasPlayed) {
      this.#keeper ||= setTimeout(() => this.#keepPlace(), isTick ? 2000 : 200);
    }
    this.#setTimer();
  }

  /** Answers the requests that need no player. @param {Stop} stop @returns {Stop} */
  #serve(stop) {
    const machine = this.#machine;
    if (stop.kind === "saveTable") {
      machine.fileDone(this.#store.set(`table/${stop.text}`, toBase64(machine.saveData())));
    } else if (stop.kind === "restoreTable") {
      const file = this.#store.get(`table/${stop.text}`);
      if (file === null) machine.fileDone(false);
      else machine.restore(fromBase64(file));
    } else if (stop.kind === "transcript" || stop.kind === "commands") {
      notify(stop.kind === "transcript" ? words.transcriptKept : words.noCommandFiles);
      machine.fileDone(stop.kind === "transcript");
    } else {
      return stop;
    }
    return { kind: "busy" };
  }

  /** @param {"save" | "restore"} purpose */
  #askForFile(purpose) {
    this.#saves.open(purpose, (file) => {
      if (file && purpose === "restore") this.#machine.restore(file);
      else this.#machine.fileDone(file !== null);
      this.#entry.focus();
      this.#run();
    });
  }

  /** @returns {Prompt | null} */
  #prompt() {
    return this.#stop.kind === "line" || this.#stop.kind === "key" ? this.#stop : null;
  }

  #paintGrid() {
    this.#screen.grid.paint(this.#prompt()?.at ?? null, this.#entry.text);
  }

  #showEnding() {
    const stop = this.#stop;
    const text = stop.kind === "fault" ? `${words.fault} ${stop.text}` : words.ended;
    part("ending").hidden = stop.kind !== "fault" && stop.kind !== "quit";
    if (!part("ending").hidden) part("ending-text").textContent = text;
  }

  /** The story's clock runs only while the player can see all that it has said. */
  #setTimer() {
    const tenths = this.#prompt()?.tenths;
    if (!tenths) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const isAway =
        document.hidden || document.querySelector("dialog[open], #cover:not([hidden])");
      if (!isAway && !this.#pager.hasMore) this.#tick();
    }, 100 * tenths);
  }

  #keepPlace() {
    const game = this.#keeper ? this.#machine.suspend() : null;
    clearTimeout(this.#keeper);
    this.#keeper = 0;
    if (!game?.length) return;
    const place = {
      game: toBase64(game),
      screen: this.#screen.state,
      history: this.#entry.history,
      hasMore: this.#pager.hasMore,
    };
    const isPlaceKept = this.#store.set(PLACE, JSON.stringify(place));
    const isKept = this.#store.set(TRANSCRIPT, this.transcript) && isPlaceKept;
    if (!isKept && !this.#hasWarned && part("notice").hidden) notify(words.placeNotKept);
    this.#hasWarned = !isKept;
  }

  #forgetPlace() {
    this.#hasPlayed = false;
    clearTimeout(this.#keeper);
    this.#keeper = 0;
    this.#store.delete(PLACE);
    this.#store.delete(TRANSCRIPT);
  }
}
