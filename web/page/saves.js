// The dialogue of saved games.

import { download, fromBase64, make, notify, part, toBase64 } from "./dom.js";
import { attempt } from "./store.js";
import { words } from "./words.js";

/**
 * @import {Bytes, Machine} from "./machine.js"
 * @import {Store} from "./store.js"
 * @typedef {{name: string, time: number, file: Bytes}} Save
 */

/** Far more than any saved game, so that a wrong choice of file is not read. */
const LARGEST_FILE = 4 << 20;

export class Saves {
  #machine;
  #store;
  #dialog = part("saves", HTMLDialogElement);
  #name = part("save-name", HTMLInputElement);
  #go = part("save-go");
  /** @type {"save" | "restore" | "saves"} */
  #purpose = "saves";
  /** The name that the player has been warned is taken. */
  #warned = "";
  /** @type {((file: Bytes | null) => void) | null} */
  #done = null;

  /** @param {Machine} machine @param {Store} store */
  constructor(machine, store) {
    this.#machine = machine;
    this.#store = store;
    const picker = part("save-file", HTMLInputElement);
    part("import").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      for (const file of picker.files ?? []) await this.#import(file);
      picker.value = "";
    });
    this.#go.addEventListener("click", () => this.#useName());
    this.#name.addEventListener("input", () => this.#say(""));
    this.#name.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      event.stopPropagation();
      this.#useName();
    });
    part("saves-close").addEventListener("click", () => this.#finish(null));
    // This event comes late, when the story may have opened the dialogue again.
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.#finish(null));
  }

  /**
   * @param {"save" | "restore" | "saves"} purpose The last is the player's own visit.
   * @param {(file: Bytes | null) => void} done Gets the game that was saved or chosen, if any.
   */
  open(purpose, done) {
    [this.#purpose, this.#done] = [purpose, done];
    const saves = this.#list();
    part("saves-heading").textContent = words[purpose];
    part("naming").hidden = purpose === "saves" || (purpose === "restore" && saves.length === 0);
    part("import").hidden = purpose === "save";
    this.#name.value = purpose === "save" ? this.#freeName(words.game, 1) : (saves[0]?.name ?? "");
    this.#say(saves.length === 0 && purpose !== "save" ? words.noSaves : "");
    this.#showList();
    this.#dialog.showModal();
    this.#name.select();
  }

  /** @param {Bytes | null} file */
  #finish(file) {
    const done = this.#done;
    this.#done = null;
    this.#dialog.close();
    done?.(file);
  }

  /** @param {string} message */
  #say(message) {
    part("saves-message").textContent = message;
    this.#go.textContent = words[this.#purpose];
    this.#warned = "";
  }

  #useName() {
    const name = this.#name.value.trim();
    const old = this.#read(name);
    if (this.#purpose !== "save")
      return old ? this.#restore(old.file) : this.#say(words.noSuchSave);
    if (!name) return;
    if (old && this.#warned !== name) {
      this.#say(words.exists);
      [this.#warned, this.#go.textContent] = [name, words.replace];
      return;
    }
    const file = this.#machine.saveData();
    if (!this.#write(name, file)) {
      download(fileName(name), file);
      notify(words.saveNotKept);
    }
    this.#finish(file);
  }

  /** @param {Bytes} file */
  #restore(file) {
    const refusal = this.#machine.examine(file);
    if (refusal) this.#say(words[refusal]);
    else this.#finish(file);
  }

  /** @param {File} chosen */
  async #import(chosen) {
    const file = new Uint8Array(await chosen.slice(0, LARGEST_FILE).arrayBuffer());
    if (!this.#machine.examine(file)) {
      this.#write(this.#freeName(chosen.name.replace(/\.\w+$/, "") || words.game, 0), file);
    }
    this.#restore(file);
  }

  /** @param {string} stem @param {number} first 0 tries the stem alone. */
  #freeName(stem, first) {
    for (let number = first; ; number++) {
      const name = number ? `${stem} ${number}` : stem;
      if (!this.#read(name)) return name;
    }
  }

  /** @param {string} name @param {Bytes} file */
  #write(name, file) {
    const record = { time: Date.now(), file: toBase64(file) };
    return this.#store.set(`save/${name}`, JSON.stringify(record));
  }

  /** @param {string} name @returns {Save | undefined} */
  #read(name) {
    return attempt(() => {
      const { time, file } = JSON.parse(this.#store.get(`save/${name}`) ?? "");
      return { name, time, file: fromBase64(file) };
    });
  }

  /** The newest first. */
  #list() {
    const saves = this.#store.names("save/").flatMap((name) => this.#read(name) ?? []);
    return saves.sort((one, other) => other.time - one.time);
  }

  #showList() {
    part("save-list").replaceChildren(...this.#list().map((save) => this.#row(save)));
  }

  /** @param {Save} save */
  #row({ name, time, file }) {
    const date = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const detail = this.#store.isKept(`save/${name}`) ? date : `${date}, ${words.notKept}`;
    const pick = make("button", "pick", name, make("small", "", detail));
    pick.addEventListener("click", () => {
      if (this.#purpose !== "save") return this.#restore(file);
      this.#name.value = name;
      this.#useName();
    });
    const fetch = make("button", "", words.download);
    fetch.addEventListener("click", () => download(fileName(name), file));
    const remove = make("button", "", words.delete);
    remove.addEventListener("click", () => {
      if (remove.textContent !== words.sure) return void (remove.textContent = words.sure);
      this.#store.delete(`save/${name}`);
      this.#showList();
      part("saves-close").focus();
    });
    const row = make("li", "", pick, fetch, remove);
    row.ariaLabel = name;
    return row;
  }
}

/** @param {string} name */
function fileName(name) {
  return `${name.replace(/\.qzl$/i, "")}.qzl`;
}
