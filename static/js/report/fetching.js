// Waiting for a game's report. The server makes those that are waited for first, so a hidden tab stops asking.
import { api, retrying } from "../shared/api.js";

const WAIT_SECONDS = 25;
const LONG_MS = 10_000;

/** @returns {Promise<unknown>} */
const untilVisible = async () =>
  document.hidden && new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/**
 * @param {string} id
 * @param {() => void} onLongWait
 * @param {{unwanted?: AbortSignal, unfinished?: boolean}} how `unfinished` is for a record that is not over
 */
export async function fetchReport(id, onLongWait, { unwanted, unfinished }) {
  const saying = setTimeout(() => unwanted?.aborted || onLongWait(), LONG_MS);
  const query = { wait: WAIT_SECONDS, ...(unfinished && { unfinished }) };
  const asked = { path: { game_id: id }, query, signal: unwanted, timeoutMs: 45_000 };
  try {
    return await retrying(
      () => untilVisible().then(() => api("GET", "/api/v1/games/{game_id}/report", asked)),
      unwanted,
    );
  } finally {
    clearTimeout(saying);
  }
}
