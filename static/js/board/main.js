import { listenToAutoplay } from "./autoplay.js";
import { listenToCommands } from "./commands.js";
import { watchForEnding } from "./ending.js";
import { listenToKeyboard } from "./keyboard.js";
import { clearMessage } from "./messages.js";
import { listenToPointer } from "./pointer.js";
import { keepScore } from "./scoreboard.js";
import { keepSelectionCurrent } from "./selection.js";
import { isSaved, onChange } from "./session.js";
import { listenForStarts, start } from "./start.js";
import { show, surface } from "./table/table.js";

/** @type {typeof import("./race.js") | undefined} */
let race;

// First, so that every later listener finds the cards in place.
onChange((game, cause) => {
  if (cause !== "answer") clearMessage();
  show(game);
  surface.dataset.saved = String(isSaved());
});
onChange(async (game, cause) => {
  if (cause !== "reset" || !(game.ranked || race)) return;
  race ??= await import("./race.js");
  race.followRace(game);
});
keepSelectionCurrent();
keepScore();
listenToCommands();
watchForEnding();
listenToPointer();
listenToKeyboard();
listenToAutoplay();
listenForStarts();
start();
