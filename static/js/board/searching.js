import { asProblem, pause } from "../shared/api.js";

const TIMEOUT_MS = 90_000;
let current = new AbortController();

/**
 * Ask the solver. A player has one search at a time, so this drops the last; the server may take a moment to see it.
 * @template T
 * @param {(options: {signal: AbortSignal, timeoutMs: number}) => Promise<T>} request
 * @param {AbortSignal} unwanted
 */
export async function search(request, unwanted) {
  current.abort();
  const own = (current = new AbortController());
  if (unwanted.aborted) own.abort();
  unwanted.addEventListener("abort", () => own.abort());
  for (let tries = 1; ; tries++) {
    try {
      return await request({ signal: own.signal, timeoutMs: TIMEOUT_MS });
    } catch (error) {
      if (asProblem(error).reason !== "one_search_at_a_time" || tries > 3) throw error;
      await pause(200 * tries);
    }
  }
}
