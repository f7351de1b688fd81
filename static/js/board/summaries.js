// Keeps a contest's summary true for as long as its ending is on show.
/** @import { Schemas } from "../shared/types.js" */
import { api, asProblem, pause, retrying } from "../shared/api.js";
import { briefEvents, crowdDelay, follow } from "../shared/events.js";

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
  let [greeted, playing] = [false, summary.race?.playing];
  if (gone.aborted) return;
  const dayLeftMs = () => Date.parse(summary.next_day_at) - Date.parse(summary.now) - (Date.now() - receivedAt);

  async function askAgain() {
    isStale = true;
    if (asking) return;
    asking = true;
    while (isStale && !gone.aborted) {
      await pause(crowdDelay(summary.total));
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
  const stop = follow(briefEvents(contest), {
    leaderboard({ total, house }) {
      // The first event mostly repeats what was just fetched.
      if (greeted || total !== summary.total || house.length !== summary.house.length) askAgain();
      greeted = true;
    },
    progress({ playing: now }) {
      if (summary.race && now !== playing) askAgain();
      playing = now;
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
