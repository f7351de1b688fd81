// A tournament's page is read again after each event, with a delay that grows with the number of players.
// One that has ended is followed too, as a ban, a strike or a round with a new time still changes it.
import { follow } from "../shared/events.js";
import { refresh } from "./refresh.js";

const DELAY_MS_A_PLAYER = 20;
const LONGEST_DELAY_MS = 60_000;

let [followed, stop] = ["", () => {}];

export function followTournament() {
  const { id = "", kind } = document.getElementById("tournament")?.dataset ?? {};
  const wanted = id && `${id} ${kind}`;
  if (wanted === followed) return;
  stop();
  followed = wanted;
  if (!wanted) return;
  let [players, due] = [0, false];

  function refreshSoon() {
    if (due) return;
    due = true;
    setTimeout(
      () => {
        due = false;
        refresh();
      },
      Math.random() * Math.min(LONGEST_DELAY_MS, players * DELAY_MS_A_PLAYER),
    );
  }

  /** @param {{total: number}} standings */
  function onStandings({ total }) {
    players = total;
    refreshSoon();
  }

  stop = follow(id, { standings: onStandings, tournament: refreshSoon }, kind, "tournaments");
}
