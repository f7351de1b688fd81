// Waiting for a game's report. The server makes those that are waited for first, so a hidden tab stops asking.
import { api, retrying } from "../shared/api.js";
import { _ } from "../shared/language.js";

const WAIT_SECONDS = 25;
const LONG_MS = 10_000;

/** @returns {Promise<unknown>} */
const untilVisible = async () =>
  document.hidden && new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/**
 * @param {string} id
 * @param {(text: string) => void} [say] is told if the wait is long
 * @param {AbortSignal} [unwanted]
 * @param {boolean} [unfinished] for a game that was opened from a record, and is not over
 */
export async function fetchReport(id, say, unwanted, unfinished = false) {
  const text = _("The coach is busy. You can wait here, or find the report later under My games.");
  const saying = setTimeout(() => unwanted?.aborted || say?.(text), LONG_MS);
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
