// The picture band.

import { part } from "./dom.js";

/**
 * @import {Machine} from "./machine.js"
 * @typedef {{id: number, mode: number}} BandState Id 0 is a clear band, and mode 0 is no band.
 */

const MASTER_WIDTH = 320;
const MASTER_ROW = 8;

export class Band {
  #machine;
  #canvas = part("band", HTMLCanvasElement);
  /** @type {BandState} */
  #state = { id: 0, mode: 0 };
  /** @type {ImageBitmap | null} */
  #picture = null;

  /** @param {Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    new ResizeObserver(() => this.#paint()).observe(this.#canvas);
  }

  get state() {
    return this.#state;
  }

  /** The band takes its room at once; the picture follows when it is decoded. */
  set state({ id, mode }) {
    const state = (this.#state = { id, mode });
    this.#canvas.hidden = mode === 0;
    this.#canvas.style.setProperty("--shape", `${MASTER_WIDTH / (MASTER_ROW * (mode || 1))}`);
    const decoded = id ? createImageBitmap(new Blob([this.#machine.picture(id)])) : null;
    Promise.resolve(decoded).then((picture) => {
      if (state !== this.#state) return;
      this.#picture = picture;
      this.#paint();
    });
  }

  // The picture is enlarged by a whole factor to just over the size shown, and the browser smooths
  // away the rest. So every pixel is sharp and of one size, at any width.
  #paint() {
    const [canvas, picture] = [this.#canvas, this.#picture];
    const own = picture?.width ?? MASTER_WIDTH;
    const factor = Math.max(1, Math.ceil((canvas.clientWidth * devicePixelRatio) / own));
    canvas.width = own * factor;
    canvas.height = (canvas.width * this.#state.mode * MASTER_ROW) / MASTER_WIDTH;
    const context = canvas.getContext("2d");
    if (!picture || !context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(picture, 0, 0, picture.width * factor, picture.height * factor);
  }
}
