// Plays a solution on the board, action by action. Any move of the player's own takes over.
/** @import { Action } from "./timeline.js" */
import { byId, setText } from "../shared/dom.js";
import { isSaved, onChange, play } from "./session.js";
import { parseMove } from "./table/cards.js";

const bar = byId("autoplay");
const pauseButton = byId("autoplay-pause");

/** @type {{actions: string[], done: number, pace: number, paused: boolean} | null} */
let script = null;
let timer = 0;
let ownInput = false;

/** @type {(actions: string[], pace: number) => void} */
export function autoplay(actions, pace) {
  script = { actions, done: 0, pace, paused: false };
  schedule();
  pauseButton.focus();
}

function step() {
  if (!script) return;
  const action = script.actions[script.done++];
  ownInput = true;
  play(parseMove(action) ?? /** @type {Action} */ (action));
  ownInput = false;
  if (script.done === script.actions.length) script = null;
  schedule();
}

function schedule() {
  clearTimeout(timer);
  bar.hidden = !script;
  if (!script) return;
  setText(byId("autoplay-count"), `${script.done} of ${script.actions.length}`);
  setText(pauseButton, script.paused ? "Play" : "Pause");
  // Waiting for each answer keeps the next card to move face up.
  if (!script.paused) timer = setTimeout(() => (isSaved() ? step() : schedule()), script.pace);
}

function stop() {
  script = null;
  schedule();
}

export function listenToAutoplay() {
  onChange((_, cause) => script && cause !== "answer" && !ownInput && stop());
  byId("autoplay-stop").addEventListener("click", stop);
  pauseButton.addEventListener("click", () => {
    if (script) script.paused = !script.paused;
    schedule();
  });
  byId("autoplay-step").addEventListener("click", () => {
    if (script) script.paused = true;
    step();
  });
}
