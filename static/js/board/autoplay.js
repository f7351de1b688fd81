// Plays a solution on the board, action by action. Any move of the player's own takes over.
import { api } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _, pgettext } from "../shared/language.js";
import { isDialogOpen } from "./dialogs.js";
import { onChange, play, savedGame } from "./session.js";
import { setVisible } from "./surface.js";

const bar = byId("autoplay");
const pauseButton = byId("autoplay-pause");

/** @type {{actions: string[], done: number, pace: number, paused: boolean} | null} */
let script = null;
let timer = 0;
let ownInput = false;

export const isAutoplaying = () => Boolean(script);

/**
 * The server is told first, so that the game's report does not take these moves for the player's.
 * @param {string[]} actions
 */
export async function declareSolverLine(actions) {
  const { id, version } = await savedGame();
  await api("PUT", "/api/v1/games/{game_id}/solver-line", { path: { game_id: id }, body: { version, actions } });
}

/** @type {(actions: string[], pace: number) => void} */
export function autoplay(actions, pace) {
  script = actions.length ? { actions, done: 0, pace, paused: false } : null;
  schedule();
  pauseButton.focus();
}

function step() {
  if (!script) return;
  const playing = script;
  ownInput = true;
  play(playing.actions[playing.done++]);
  ownInput = false;
  if (playing.done === playing.actions.length) script = null;
  schedule();
}

function schedule() {
  clearTimeout(timer);
  setVisible(bar, Boolean(script));
  if (!script) return;
  setText(byId("autoplay-count"), _("%(done)s of %(total)s", { done: script.done, total: script.actions.length }));
  setText(pauseButton, script.paused ? pgettext("replay", "Play") : _("Pause"));
  if (!script.paused) timer = setTimeout(() => (isDialogOpen() || document.hidden ? schedule() : step()), script.pace);
}

function stop() {
  script = null;
  schedule();
}

onChange((_game, cause) => script && (cause === "reset" || (cause === "input" && !ownInput)) && stop());
byId("autoplay-stop").addEventListener("click", stop);
pauseButton.addEventListener("click", () => {
  if (script) script.paused = !script.paused;
  schedule();
});
byId("autoplay-step").addEventListener("click", () => {
  if (script) script.paused = true;
  step();
});
