// The game being played: what the server has confirmed, the actions on their way, and what they lead to.
/** @import { Game } from "../shared/types.js" */
/** @import { Action, Timeline } from "./timeline.js" */
import { asProblem } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { announce, refuse, tell } from "./messages.js";
import { fetchGame, persist, sendAction } from "./network.js";
import { parseMove } from "./table/cards.js";
import { describeAction } from "./table/words.js";
import { extend, foresee } from "./timeline.js";

/** @typedef {"input" | "answer" | "reset"} Cause */

/** @type {Game | null} The game as the player sees it, ahead of the server. */
export let shown = null;
/** @type {Timeline} */
let confirmed;
/** @type {Timeline | null} Null while some queued action's outcome is only the server's to know. */
let foreseen = null;
/** @type {Action[]} */
let queue = [];
let sending = Promise.resolve();
/** @type {((game: Game, cause: Cause) => void)[]} */
const listeners = [];
const otherTabs = new BroadcastChannel("spider.games");

/** @param {(typeof listeners)[number]} listener */
export const onChange = (listener) => listeners.push(listener);

export const confirmedGame = () => confirmed.game;

export const isSaved = () => !queue.length;

/** The game, once the server has answered every action. */
export async function savedGame() {
  while (queue.length) await sending;
  return confirmed.game;
}

/**
 * Begin showing a game, with any actions that a closed page had not delivered.
 * @param {Game} game
 */
export function open(game) {
  const unsent = recall(`unsent.${game.id}`);
  const arrived = unsent ? game.version - unsent.version : -1;
  const resumes = arrived === 0 || (arrived === 1 && isLastAction(game, unsent.queue[0]));
  reset(game, resumes ? unsent.queue.slice(arrived) : []);
  if (queue.length) sending = sendQueue();
}

/**
 * Show an action at once and queue it for the server, or refuse it.
 * @param {Action} action
 */
export function play(action) {
  if (!shown) return;
  const refusal = foreseen && foresee(foreseen, action).refusal;
  if (refusal) return refuse(refusal);
  queue.push(action);
  if (queue.length === 1) sending = sendQueue();
  publish("input");
}

/** Catch up with what another device, or a deadline, has done to the game. */
export async function refresh() {
  if (!shown || queue.length) return;
  await fetchGame(shown.id).then(adopt, asProblem);
}

/** @param {Game} game */
export function adopt(game) {
  if (game.id !== shown?.id || queue.length || game.version < confirmed.game.version) return;
  if (game.version > confirmed.game.version) announce("Caught up with moves made elsewhere.");
  const fields = /** @type {const} */ (["version", "status", "assisted", "secret"]);
  if (fields.some((field) => game[field] !== confirmed.game[field])) reset(game);
}

async function sendQueue() {
  // Let the move be painted before any time goes to the network.
  await new Promise((resolve) => setTimeout(resolve));
  while (queue.length) {
    const [before, [action]] = [confirmed.game, queue];
    try {
      const game = await sendAction(before, action);
      queue.shift();
      confirmed = extend(confirmed, action, game);
      announce(describeAction(game.last_action ?? "", before, game));
      otherTabs.postMessage(game);
      publish("answer");
    } catch (error) {
      return recover(asProblem(error));
    }
  }
}

/**
 * Whatever was queued behind a refused action was meant for a position that never came, so it is dropped.
 * @param {import("../shared/api.js").Problem} problem
 */
async function recover(problem) {
  const { game } = confirmed;
  reset(await persist(() => fetchGame(game.id)).catch(() => game));
  if (problem.code === "stale_version") tell("This game was played on elsewhere. Here is where it stands now.");
  else tell(problem.message);
}

/** @type {(game: Game, actions?: Action[]) => void} */
function reset(game, actions = []) {
  confirmed = { game, past: null, future: null };
  queue = actions;
  publish("reset");
}

/** @param {Cause} cause */
function publish(cause) {
  foreseen = confirmed;
  shown = confirmed.game;
  for (const action of queue) {
    /** @type {Game | undefined} */
    const game = foresee(foreseen, action).game;
    foreseen = game ? extend(foreseen, action, game) : null;
    shown = game ?? shown;
    if (!foreseen) break;
  }
  const { id, version } = confirmed.game;
  const unsent = queue.length ? { version, queue: [...queue] } : null;
  setTimeout(() => remember(`unsent.${id}`, unsent));
  for (const listener of listeners) listener(shown, cause);
}

/** @type {(game: Game, action: Action) => boolean} */
function isLastAction({ last_action }, action) {
  if (typeof action === "string") return action === last_action;
  const move = parseMove(last_action ?? "");
  return move?.from === action.from && move.to === action.to && move.count === (action.count ?? move.count);
}

otherTabs.addEventListener("message", ({ data }) => adopt(data));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
