// Starts the page.

import { notify } from "./dom.js";
import { connectButtons, followKeyboard, followTheme } from "./frame.js";
import { Game } from "./game.js";
import { Machine } from "./machine.js";
import { Store } from "./store.js";
import { fillInWords, words } from "./words.js";

fillInWords();
followTheme();
followKeyboard();
const { ifid = "", seed } = document.body.dataset;
Machine.load(Number(seed)).then(
  (machine) => {
    const game = new Game(machine, new Store(ifid));
    connectButtons(game);
    game.start();
  },
  (error) => notify(`${words.oldBrowser} (${error})`),
);
