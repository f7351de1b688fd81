// In a challenge, how far the others have got. Loaded only for ranked games.
/** @import { Game, Schemas } from "../shared/types.js" */
import { api, asProblem } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { briefEvents, follow } from "../shared/events.js";
import { _, ngettext } from "../shared/language.js";
import { refresh } from "./connection.js";

/** The strip shows the leaders that fit on one line, which is never more than this. */
const MOST_SHOWN = 8;
const RETRY_MS = 3000;
const strip = byId("race");
let followed = "";
let stop = () => {};

/** @param {Game} game */
export function followRace({ id, ranked, contest }) {
  if (id === followed) return;
  followed = id;
  stop();
  strip.hidden = true;
  if (ranked && contest) connect(id, contest);
}

/** @type {(game: string, contest: string) => Promise<void>} */
async function connect(game, contest) {
  try {
    let known = await api("GET", "/api/v1/contests/{contest_id}", { path: { contest_id: contest } });
    if (known.kind === "daily") return;
    const me = await api("GET", "/api/v1/me");
    if (game !== followed) return;
    // Shown from the start, so that the cards do not shift when someone joins.
    draw([]);
    stop();
    stop = follow(briefEvents(contest), {
      progress: ({ entrants }) => draw(entrants.filter(({ player }) => player.id !== me.id)),
      // An organiser may lengthen a round, or end it early.
      contest(latest) {
        if (latest.final_at !== known.final_at || latest.state !== known.state) refresh();
        known = latest;
      },
    });
  } catch (error) {
    // The strip is optional, so a failure is not shown to the player.
    if (asProblem(error).retryable && game === followed) setTimeout(connect, RETRY_MS, game, contest);
  }
}

/** @param {Schemas["Entrant"][]} others the furthest first */
function draw(others) {
  const items = others
    .slice(0, MOST_SHOWN)
    .map((entrant) => element("li", {}, element("bdi", {}, entrant.player.name), ` ${progressOf(entrant)}`));
  strip.replaceChildren(...(items.length ? items : [element("li", {}, _("Nobody else has started yet"))]));
  strip.hidden = false;
}

/** @param {Schemas["Entrant"]} entrant */
function progressOf({ status, runs, hidden, moves }) {
  if (status === "won") return ngettext("won in %(count)s move", "won in %(count)s moves", moves);
  if (status === "resigned") return ngettext("resigned with %(count)s run", "resigned with %(count)s runs", runs);
  if (status === "expired") return ngettext("out of time with %(count)s run", "out of time with %(count)s runs", runs);
  return [
    ngettext("%(count)s run", "%(count)s runs", runs),
    ngettext("%(count)s face down", "%(count)s face down", hidden),
    ngettext("%(count)s move", "%(count)s moves", moves),
  ].join(" · ");
}
