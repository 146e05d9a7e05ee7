// What surrounds the story: the theme, the buttons, and the room that a phone's keyboard leaves.

import { download, part } from "./dom.js";
import { Store } from "./store.js";

/** @import {Game} from "./game.js" */

/** The theme follows the system's until the reader chooses the other one, for every story. */
export function followTheme() {
  const settings = new Store("reader");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const usual = () => (system.matches ? "dark" : "light");
  const apply = () => (dataset.theme = settings.get("theme") ?? usual());
  system.addEventListener("change", apply);
  part("switch-theme").addEventListener("click", () => {
    const other = dataset.theme === "dark" ? "light" : "dark";
    if (other === usual()) settings.delete("theme");
    else settings.set("theme", other);
    apply();
  });
  apply();
}

/** Safari lays its keyboard over the page, where other browsers make the page shorter. */
export function followKeyboard() {
  const viewport = visualViewport;
  if (!viewport) return;
  const fit = () => {
    const isCovered = viewport.scale === 1 && viewport.height < innerHeight - 1;
    part("frame").style.height = isCovered ? `${viewport.height}px` : "";
    part("frame").style.top = isCovered ? `${viewport.offsetTop}px` : "";
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
}

/** @param {Game} game */
export function connectButtons(game) {
  const question = part("over", HTMLDialogElement);
  question.addEventListener("close", () => game.returnToStory());
  /** @type {Record<string, () => void>} */
  const actions = {
    cover: () => game.leaveCover(),
    dismiss: () => (part("notice").hidden = true),
    "open-saves": () => game.showSaves(),
    "get-transcript": () => download(`${document.title}.txt`, game.transcript),
    "switch-theme": () => {},
    "ask-over": () => question.showModal(),
    "over-no": () => question.close(),
    "over-yes": () => {
      question.close();
      game.startOver();
    },
    "play-again": () => game.startOver(),
  };
  for (const [id, act] of Object.entries(actions)) {
    part(id).addEventListener("click", () => {
      act();
      if (!document.querySelector("dialog[open]")) game.returnToStory();
    });
  }
}
