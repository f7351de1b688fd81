// Where a ranked game's result stands, for as long as its ending is on show.
/** @import { Schemas } from "../shared/types.js" */
import { addressOf } from "../shared/addresses.js";
import { api, asProblem, pause, retrying } from "../shared/api.js";
import { byId, element, setText } from "../shared/dom.js";
import { follow } from "../shared/events.js";
import { houseName, modeTitle } from "../shared/format.js";
import { _, ngettext } from "../shared/language.js";
import { announce } from "./messages.js";
import { share } from "./sharing.js";

/** The larger the leaderboard, the later a change is asked about, so that a crowd does not all ask at once. */
const DELAY_MS_AN_ENTRY = 30;
const LONGEST_DELAY_MS = 60_000;

/** @type {(contest: string, gone: AbortSignal) => Promise<void>} */
export async function followStanding(contest, gone) {
  const path = { contest_id: contest };
  let [seen, changes, asking] = ["", 0, false];

  async function ask() {
    const summary = await retrying(() => api("GET", "/api/v1/contests/{contest_id}/summary", { path }), gone);
    const { entry, total, house, unnamed } = summary;
    if (gone.aborted) return;
    seen ||= `${total} ${house.length}`;
    showSummary(summary, unnamed ? entry?.player.name : undefined);
    if (entry) showHouse(house, entry);
  }

  /** @param {Schemas["Leaderboard"]} leaderboard */
  async function onNews({ total, house }) {
    // The first event mostly repeats what was just fetched.
    if (!changes++ && seen === `${total} ${house.length}`) return;
    if (asking) return;
    asking = true;
    for (let known; known !== changes && !gone.aborted;) {
      await pause(Math.random() * Math.min(LONGEST_DELAY_MS, total * DELAY_MS_AN_ENTRY));
      known = changes;
      await ask().catch(asProblem);
    }
    asking = false;
  }

  await ask();
  if (gone.aborted) return;
  const stop = follow(contest, { leaderboard: onNews, contest: ({ state }) => state === "final" && stop() });
  gone.addEventListener("abort", stop);
}

/** @type {(summary: Schemas["Summary"], name?: string) => void} */
function showSummary({ rank, total, points, leagues, tournament, streaks, next, share: text }, name) {
  byId("ending-rank").hidden = !rank;
  if (rank) setText(byId("ending-rank"), _("Rank %(rank)s of %(total)s", { rank, total }));
  byId("ending-share").hidden = !text;
  byId("ending-share").onclick = () => share(text ?? "", _("Result copied."));

  const isDaily = points !== null;
  const gains = [
    isDaily && ngettext("%(count)s point", "%(count)s points", points),
    isDaily &&
      streaks.played &&
      ngettext("%(count)s day played in a row", "%(count)s days played in a row", streaks.played),
    isDaily && streaks.won && ngettext("%(count)s day won in a row", "%(count)s days won in a row", streaks.won),
  ];
  const lines = [
    gains.filter(Boolean).join(" · "),
    ...leagues.map((league) =>
      _("Rank %(rank)s of %(total)s in %(league)s", {
        rank: league.rank,
        total: league.total,
        league: isolated(league.name),
      }),
    ),
    tournament?.rank &&
      _("Rank %(rank)s of %(total)s in %(league)s", {
        rank: tournament.rank,
        total: tournament.total,
        league: isolated(tournament.name),
      }),
    name && _("You are %(name)s on the leaderboard, where you can choose a name.", { name: isolated(name) }),
  ];
  byId("ending-standing").replaceChildren(...lines.flatMap((line) => (line ? element("li", {}, line) : [])));
  byId("ending-standing").hidden = false;

  const link = byId("ending-next", HTMLAnchorElement);
  link.hidden = !(tournament || next);
  if (tournament) {
    link.href = addressOf(`/tournaments/${tournament.id}`);
    setText(link, _("Back to the tournament"));
  } else if (next) {
    link.href = addressOf(`/play?contest=${next.id}`);
    setText(link, _("Next daily: %(mode)s", { mode: modeTitle(next) }));
  }
}

/**
 * So that a name in a script that runs from the right does not turn its sentence round.
 * @param {string} name
 */
const isolated = (name) => `\u2068${name}\u2069`;

/** @type {(name: string, result: Schemas["HouseEntry"] | Schemas["LeaderboardEntry"], style: string) => HTMLElement} */
function resultRow(name, { won, runs, hidden, moves }, style) {
  const result = won
    ? ngettext("won in %(count)s move", "won in %(count)s moves", moves)
    : `${ngettext("%(count)s run", "%(count)s runs", runs)} · ${ngettext("%(count)s face down", "%(count)s face down", hidden)}`;
  return element("li", { class: style }, element("span", {}, name), " ", element("span", {}, result));
}

/** @type {(house: Schemas["HouseEntry"][], me: Schemas["LeaderboardEntry"]) => void} */
function showHouse(house, me) {
  if (!house.length) return;
  const names = house.filter(({ beaten }) => beaten).map(({ level }) => houseName(level));
  const verdict = names.length
    ? _("You beat %(names)s.", { names })
    : _("You beat none of the house players this time.");
  const rows = house.map((entry) => resultRow(houseName(entry.level), entry, entry.beaten ? "beaten" : ""));
  // A loss is ranked by figures that the ending shows nowhere else.
  if (!me.won) rows.unshift(resultRow(_("You"), me, ""));
  const section = byId("ending-house");
  if (section.hidden) announce(verdict);
  section.replaceChildren(element("p", {}, verdict), element("ul", {}, ...rows));
  section.hidden = false;
}
