// Keeps a contest's summary true for as long as its ending is on show.
/** @import { Schemas } from "../shared/types.js" */
import { api, asProblem, pause, retrying } from "../shared/api.js";
import { follow } from "../shared/events.js";

/** The larger the leaderboard, the later a change is asked about, so that a crowd does not all ask at once. */
const DELAY_MS_AN_ENTRY = 30;
const LONGEST_DELAY_MS = 60_000;
const TICK_MS = 5000;

/**
 * `show` is called after each change, and every few seconds with the time left of the day, by the server's clock.
 * @param {string} contest
 * @param {(summary: Schemas["Summary"], dayLeftMs: number) => void} show
 * @param {AbortSignal} gone
 */
export async function followSummary(contest, show, gone) {
  const ask = () => api("GET", "/api/v1/contests/{contest_id}/summary", { path: { contest_id: contest } });
  let summary = await retrying(ask, gone);
  let [receivedAt, isStale, asking] = [Date.now(), false, false];
  if (gone.aborted) return;
  const dayLeftMs = () => Date.parse(summary.next_day_at) - Date.parse(summary.now) - (Date.now() - receivedAt);

  async function askAgain() {
    isStale = true;
    if (asking) return;
    asking = true;
    while (isStale && !gone.aborted) {
      await pause(Math.random() * Math.min(LONGEST_DELAY_MS, summary.total * DELAY_MS_AN_ENTRY));
      isStale = false;
      try {
        summary = await retrying(ask, gone);
        receivedAt = Date.now();
      } catch (error) {
        asProblem(error);
      }
      if (!gone.aborted) show(summary, dayLeftMs());
    }
    asking = false;
  }

  show(summary, dayLeftMs());
  const ticking = setInterval(() => (dayLeftMs() > 0 ? show(summary, dayLeftMs()) : askAgain()), TICK_MS);
  let [greeted, playing] = [false, summary.race?.playing];
  const stop = follow(contest, {
    leaderboard({ total, house }) {
      // The first event mostly repeats what was just fetched.
      if (greeted || total !== summary.total || house.length !== summary.house.length) askAgain();
      greeted = true;
    },
    progress({ entrants }) {
      const before = playing;
      playing = entrants.filter((entrant) => entrant.elapsed_ms === null).length;
      if (summary.race && playing !== before) askAgain();
    },
    contest({ kind, state, open_rematch: rematch }) {
      if (state !== summary.contest.state || rematch?.id !== summary.contest.open_rematch?.id) askAgain();
      // A challenge may still get a rematch.
      if (state === "final" && kind !== "challenge") stop();
    },
  });
  gone.addEventListener("abort", () => {
    stop();
    clearInterval(ticking);
  });
}
