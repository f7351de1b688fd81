// How a ranked game went, what it adds up to, and what to do next.
/** @import { Schemas } from "../shared/types.js" */
import { addressOf } from "../shared/addresses.js";
import { byId, setAttribute, setText } from "../shared/dom.js";
import { houseName, isolated, modeTitle } from "../shared/format.js";
import { _, ngettext } from "../shared/language.js";
import { setEndingTitle } from "./ending.js";
import { badgeIcon, goalText, medalIcon, medalName } from "./medals.js";
import { announce } from "./messages.js";
import { raceVerdict, showRaceTable, showRematch } from "./race-result.js";
import { share } from "./sharing.js";
import { setVisible } from "./surface.js";

/** @typedef {Schemas["Summary"]} Summary */

/** The ending has room for no more. The leagues' own pages have the rest. */
const MOST_LEAGUES = 2;

/** @type {(summary: Summary, dayLeftMs: number) => void} */
export function showStanding(summary, dayLeftMs) {
  const { contest, entry, race } = summary;
  const [title, verdict] = !entry
    ? ["", contest.entry?.struck ? _("Your result here was struck by the person who runs the server.") : ""]
    : race
      ? raceVerdict(race, entry, contest)
      : [titleOf(entry, contest.medal), verdictOf(summary, entry)];
  if (title && title + verdict !== byId("ending-title").textContent + byId("ending-verdict").textContent) {
    announce(`${title}. ${verdict}`);
  }
  if (title) setEndingTitle(title);
  say("ending-verdict", verdict);
  byId("ending-medal").replaceChildren(contest.medal ? medalIcon(contest.medal) : "");
  byId("ending-medal").hidden = !contest.medal;
  showRaceTable(race, entry);
  say("ending-rank", ranksOf(summary));
  showDays(summary, dayLeftMs);
  showActions(summary);
}

/** @type {(id: string, text: string) => void} */
function say(id, text) {
  setText(byId(id), text);
  byId(id).hidden = !text;
}

/** @type {(entry: Schemas["LeaderboardEntry"], medal: Schemas["Goal"]["medal"] | null) => string} */
function titleOf({ won, runs, moves }, medal) {
  const result = won
    ? ngettext("Won in %(count)s move", "Won in %(count)s moves", moves)
    : _("%(runs)s of 8 runs", { runs });
  return medal ? `${result}: ${medalName(medal)}` : result;
}

/**
 * The best house player that was beaten or matched, and what the next medal took.
 * @type {(summary: Summary, entry: Schemas["LeaderboardEntry"]) => string}
 */
function verdictOf({ contest: { goals, medal }, house }, { runs, hidden, moves }) {
  const best = [...house]
    .sort((a, b) => b.runs - a.runs || a.hidden - b.hidden || a.moves - b.moves || b.level - a.level)
    .find((each) => each.beaten || (each.runs === runs && each.hidden === hidden && each.moves === moves));
  const name = best ? houseName(best.level) : "";
  const sentences = [];
  if (best) sentences.push(best.beaten ? _("You beat %(name)s.", { name }) : _("You matched %(name)s.", { name }));
  const missed = goals[goals.findIndex((goal) => goal.medal === medal) + 1];
  if (missed) sentences.push(missedGoal(missed));
  return sentences.join(" ");
}

/** @param {Schemas["Goal"]} missed */
function missedGoal(missed) {
  const text = goalText(missed);
  const goal = text[0].toLowerCase() + text.slice(1);
  if (missed.medal === "bronze") return _("For bronze: %(goal)s.", { goal });
  return missed.medal === "silver" ? _("For silver: %(goal)s.", { goal }) : _("For gold: %(goal)s.", { goal });
}

/**
 * Only where there is someone to rank against. A race of two has its table.
 * @param {Summary} summary
 */
function ranksOf({ rank, total, race, leagues, tournament, unnamed, entry }) {
  const hasRivals = total > (race ? 2 : 1);
  const parts = rank && hasRivals ? [_("Rank %(rank)s of %(total)s", { rank, total })] : [];
  const groups = [...leagues, ...(tournament ? [tournament] : [])].filter((group) => group.rank && group.total > 1);
  for (const group of groups.slice(0, MOST_LEAGUES)) {
    const values = { rank: group.rank ?? 0, total: group.total, league: isolated(group.name) };
    parts.push(_("%(rank)s of %(total)s in %(league)s", values));
  }
  if (parts.length && unnamed && entry) parts.push(_("as %(name)s", { name: isolated(entry.player.name) }));
  return parts.join(" · ");
}

/** @type {(summary: Summary, dayLeftMs: number) => void} */
function showDays({ month, streaks }, dayLeftMs) {
  byId("ending-days").hidden = !month;
  if (!month) return;
  const sums = [
    streaks.played && ngettext("%(count)s day in a row", "%(count)s days in a row", streaks.played),
    month.total && ngettext("%(count)s medal this month", "%(count)s medals this month", month.total),
  ];
  byId("ending-streak").replaceChildren(
    sums.filter(Boolean).join(" · "),
    " ",
    month.badge ? badgeIcon(month.badge) : "",
  );
  const minutesLeft = Math.max(0, Math.ceil(dayLeftMs / 60_000));
  const time = _("%(hours)s h %(minutes)s min", { hours: Math.floor(minutesLeft / 60), minutes: minutesLeft % 60 });
  setText(byId("ending-countdown"), _("New deals in %(time)s", { time }));
}

/**
 * The main one is the rematch, the tournament or the next daily. Where there is none of those, it is to share.
 * @param {Summary} summary
 */
function showActions({ contest, entry, race, tournament, next, share: text }) {
  const hasRematch = showRematch(contest, race, entry);
  const daily = contest.kind === "daily" && next;
  const link = byId("ending-next");
  const [path, label] = tournament
    ? [`/tournaments/${tournament.id}`, _("Back to the tournament")]
    : daily
      ? [`/play?contest=${daily.id}`, _("Next daily: %(mode)s", { mode: modeTitle(daily) })]
      : ["", ""];
  setAttribute(link, "href", addressOf(path));
  setText(link, label);
  setVisible(link, Boolean(path));
  const button = byId("ending-share");
  setVisible(button, Boolean(text));
  button.classList.toggle("primary", !path && !hasRematch);
  button.onclick = () => share(text ?? "", _("Result copied."));
}
