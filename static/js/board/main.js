import { deliverAll } from "../offline/delivery.js";
import { keepBoardOffline } from "../offline/install.js";
import { followOtherTabs } from "../offline/kept.js";
import { watchForSecondGames } from "../offline/late-moves.js";
import { hasShareSheet } from "../shared/clipboard.js";
import { byId } from "../shared/dom.js";
import { countAsTheServerDoes } from "../shared/field-limits.js";
import { editOptions } from "../table/options.js";
import { listenToCommands } from "./commands.js";
import { leaveDeletedGames, watchConnection } from "./connection.js";
import { watchForEnding } from "./ending.js";
import { loadExtras } from "./extras.js";
import { gameInput } from "./game-input.js";
import { listenToHints } from "./hints.js";
import { listenToKeyboard } from "./keyboard.js";
import { clearMessage, withdrawOffer } from "./messages.js";
import { listenToPointer } from "./pointer.js";
import { keepScore } from "./scoreboard.js";
import { keepSelectionCurrent } from "./selection.js";
import { onChange } from "./session.js";
import { listenForStarts, start } from "./start.js";
import { setSubject, showOnTable } from "./subject.js";

// First, so that every later listener finds the cards in place.
onChange((game, cause) => {
  if (cause !== "answer") {
    clearMessage();
    withdrawOffer();
  }
  showOnTable(game, cause);
});
setSubject(gameInput);
document.body.classList.toggle("has-share-sheet", hasShareSheet());
document.body.classList.toggle("can-vibrate", "vibrate" in navigator);
editOptions(byId("options-form", HTMLFormElement));
countAsTheServerDoes();
followOtherTabs();
watchConnection();
keepSelectionCurrent();
keepScore();
listenToCommands();
watchForEnding();
listenToHints();
listenToPointer();
listenToKeyboard();
listenForStarts();
loadExtras();
watchForSecondGames();
// Open the game before any background request, which matters on a slow connection.
Promise.resolve(start())
  .then(() => leaveDeletedGames())
  .then(deliverAll)
  .then(keepBoardOffline);
