// A tournament's page is read again after each event, with a delay that grows with the number of players.
// One that has ended is followed too, as a ban, a strike or a round with a new time still changes it.
/** @import { Schemas } from "../shared/types.js" */
import { crowdDelay, follow } from "../shared/events.js";
import { refresh } from "./refresh.js";

/** Those who wait for a round to open are spread out less. */
const LONGEST_ROUND_DELAY_MS = 5000;

let [followed, stop] = ["", () => {}];

export function followTournament() {
  const { id = "", kind, total, states } = document.getElementById("tournament")?.dataset ?? {};
  const wanted = id && `/tournaments/${id}/events?kind=${kind}`;
  if (wanted === followed) return;
  stop();
  followed = wanted;
  if (!wanted) return;
  let [players, dueAt, timer] = [Number(total), Infinity, 0];
  // The first events mostly repeat what the page was sent with.
  const greeted = { standings: false, tournament: false };

  /** @param {number} delay */
  function refreshWithin(delay) {
    if (Date.now() + delay >= dueAt) return;
    dueAt = Date.now() + delay;
    clearTimeout(timer);
    timer = setTimeout(() => {
      dueAt = Infinity;
      refresh();
    }, delay);
  }

  /** @param {Schemas["TournamentStandings"]} standings */
  function onStandings(standings) {
    const isNews = greeted.standings || standings.total !== players;
    [players, greeted.standings] = [standings.total, true];
    if (isNews && dueAt === Infinity) refreshWithin(crowdDelay(players));
  }

  /** @param {Schemas["Tournament"]} tournament */
  function onTournament({ rounds }) {
    const isNews = greeted.tournament || rounds.map(({ state }) => state).join(" ") !== states;
    greeted.tournament = true;
    if (isNews) refreshWithin(crowdDelay(players) % LONGEST_ROUND_DELAY_MS);
  }

  stop = follow(wanted, { standings: onStandings, tournament: onTournament });
}
