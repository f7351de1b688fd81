// Keeping a challenge or a tournament whose link was opened, so that it can be found again. Until the visitor is a player,
// the browser does.
import { asProblem } from "../shared/api.js";
import { recall, remember } from "../shared/storage.js";
import { becomeSomeone, requestAsShown } from "./acting.js";
import { refresh, shownPlayer } from "./refresh.js";

const MOST_WAITING = 50;
const TOURNAMENT = "tournament ";

export async function keepOpenedChallenges() {
  const heading = document.querySelector("[data-invited]");
  const opened = heading && (heading.id === "tournament" ? TOURNAMENT : "") + heading.getAttribute("data-id");
  if (opened) remember("visits", [...new Set([...(recall("visits") ?? []), opened])].slice(-MOST_WAITING));
  const waiting = /** @type {string[]} */ (recall("visits") ?? []);
  if (!waiting.length || !(shownPlayer() || document.querySelector("#all-challenges, #all-tournaments"))) return;
  try {
    await becomeSomeone();
    for (const id of waiting) await keep(id);
    remember("visits", null);
    if (!opened) await refresh();
  } catch (error) {
    // The next page tries again.
    asProblem(error);
  }
}

/** @param {string} id */
async function keep(id) {
  try {
    const list = id.startsWith(TOURNAMENT) ? "tournaments" : "challenges";
    await requestAsShown("PUT", `/me/${list}/${encodeURIComponent(id.replace(TOURNAMENT, ""))}`);
  } catch (error) {
    if (asProblem(error).code !== "not_found") throw error;
  }
}
