// What the browser keeps for one story, in its local storage.
//
//     arcc/1/IFID/save/NAME          JSON: the time, and a Quetzal file in base64
//     arcc/1/IFID/table/NAME         a story's own data file, in base64
//     arcc/1/IFID/place/TITLE        JSON: the suspended game, the screen and the history
//     arcc/1/IFID/transcript/TITLE   text
//
// The 1 is the format's version. The title parts two stories whose author copied the IFID.

export class Store {
  #prefix;
  /** What the browser would not take, which lasts until the page closes. @type {Map<string, string>} */
  #unkept = new Map();

  /** @param {string} scope */
  constructor(scope) {
    this.#prefix = `arcc/1/${scope}/`;
  }

  /** @param {string} key */
  get(key) {
    return this.#unkept.get(key) ?? attempt(() => localStorage.getItem(this.#prefix + key)) ?? null;
  }

  /** Says whether the browser has kept it. @param {string} key @param {string} value */
  set(key, value) {
    this.#unkept.set(key, value);
    attempt(() => {
      localStorage.setItem(this.#prefix + key, value);
      this.#unkept.delete(key);
    });
    return this.isKept(key);
  }

  /** @param {string} key */
  isKept(key) {
    return !this.#unkept.has(key);
  }

  /** @param {string} key */
  delete(key) {
    this.#unkept.delete(key);
    attempt(() => localStorage.removeItem(this.#prefix + key));
  }

  /** What follows `start` in each key that begins with it. @param {string} start */
  names(start) {
    const kept = attempt(() => Object.keys(localStorage)) ?? [];
    const all = new Set([...kept, ...Array.from(this.#unkept.keys(), (key) => this.#prefix + key)]);
    const whole = this.#prefix + start;
    return [...all].filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length));
  }
}

/**
 * A full store throws on writing, and a blocked one on any use.
 * @template T
 * @param {() => T} use
 */
export function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
