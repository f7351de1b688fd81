// In a challenge, how far the others have got. Loaded only for ranked games.
/** @import { Contest, Game, Player, Status } from "../shared/types.js" */
import { api, plural } from "./untyped.js";
import { asProblem } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { follow } from "../shared/events.js";
import { persist } from "./network.js";

/** @typedef {{player: Player, status: Status, runs: number, hidden: number, moves: number}} Entrant */

/** The strip shows the leaders that fit on one line, which is never more than this. */
const MOST_SHOWN = 8;
const strip = byId("race");
let followed = "";
let stop = () => {};

/** @param {Game} game */
export async function followRace({ id, ranked, contest }) {
  if (id === followed) return;
  followed = id;
  stop();
  strip.hidden = true;
  if (!ranked) return;
  try {
    /** @type {Contest} */
    const { kind } = await persist(() => api("GET", `/contests/${contest}`));
    if (kind !== "challenge") return;
    /** @type {Player} */
    const me = await persist(() => api("GET", "/me"));
    if (id !== followed) return;
    // Shown from the start, so that the cards do not shift when someone joins.
    draw([]);
    stop = follow(contest ?? "", {
      progress: (/** @type {{entrants: Entrant[]}} */ { entrants }) =>
        draw(entrants.filter(({ player }) => player.id !== me.id)),
    });
  } catch (error) {
    // The game is whole without the strip.
    asProblem(error);
  }
}

/** @param {Entrant[]} others the furthest first */
function draw(others) {
  const items = others
    .slice(0, MOST_SHOWN)
    .map((entrant) => element("li", {}, element("bdi", {}, entrant.player.name), ` ${progressOf(entrant)}`));
  strip.replaceChildren(...(items.length ? items : [element("li", {}, "Nobody else has started yet")]));
  strip.hidden = false;
}

/** @param {Entrant} entrant */
function progressOf({ status, runs, hidden, moves }) {
  if (status === "won") return `won in ${plural(moves, "move")}`;
  if (status === "resigned" || status === "expired") return `${status} with ${plural(runs, "run")}`;
  return `${plural(runs, "run")} · ${hidden} face down · ${plural(moves, "move")}`;
}
