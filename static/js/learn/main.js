// The page of the lessons, the puzzles and second tries. The address says which.
import { listenToKeyboard } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { keepSelectionCurrent } from "../board/selection.js";
import { deliverAttempts } from "../offline/attempts.js";
import { onForgottenElsewhere } from "../offline/forgetting.js";
import { keepBoardOffline } from "../offline/install.js";
import { currentPath } from "../shared/addresses.js";
import { giveLesson } from "./lesson.js";
import { showMistake } from "./mistake.js";
import { showDaily, showNext, showPuzzleWithId } from "./serving.js";

function start() {
  const [, section, name, , after] = currentPath().split("/");
  if (section === "games") return showMistake(name, Number(after));
  if (section === "learn" && name) return giveLesson(name === "black-widow" ? name : "first");
  if (name) return name === "daily" ? showDaily() : showPuzzleWithId(name);
  return showNext();
}

keepSelectionCurrent();
listenToPointer();
listenToKeyboard();
addEventListener("online", deliverAttempts);
onForgottenElsewhere(() => location.reload());
start();
keepBoardOffline();
