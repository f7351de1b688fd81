/** @import { Game } from "../shared/types.js" */
/** @import { Action } from "./timeline.js" */
import { api } from "./untyped.js";
import { asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";

const TIMEOUT_MS = 8000;
const LONGEST_PAUSE_MS = 3000;

/**
 * Repeat a request until the server answers it. Only for requests that are safe to repeat.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function persist(request) {
  const notice = byId("connection");
  try {
    for (let pause = 250; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      try {
        return await request();
      } catch (error) {
        const problem = asProblem(error);
        if (!problem.retryable) throw problem;
        setText(notice, problem.status === 429 ? "Waiting for the server…" : "Reconnecting… Your moves are kept.");
        await new Promise((resolve) => setTimeout(resolve, Math.max(pause, problem.retryAfter * 1000)));
      }
    }
  } finally {
    setText(notice, "");
  }
}

/** @type {(id: string) => Promise<Game>} */
export const fetchGame = (id) => api("GET", `/games/${id}`, undefined, { timeoutMs: TIMEOUT_MS });

/**
 * The version makes this safe to repeat: the server plays an action once however often it arrives.
 * @type {(game: Game, action: Action) => Promise<Game>}
 */
export function sendAction({ id, version }, action) {
  const [route, fields] = typeof action === "string" ? [action.replace("deal", "deal-stock"), {}] : ["move", action];
  return persist(() => api("POST", `/games/${id}/${route}`, { ...fields, version }, { timeoutMs: TIMEOUT_MS }));
}
