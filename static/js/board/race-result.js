// A challenge's part of the ending: who won, by what, and the rematch.
/** @import { Schemas } from "../shared/types.js" */
import { addressOf } from "../shared/addresses.js";
import { api } from "../shared/api.js";
import { byId, element, setText } from "../shared/dom.js";
import { duration, isolated } from "../shared/format.js";
import { _, ngettext } from "../shared/language.js";
import { explainFailure } from "./failures.js";
import { setVisible } from "./surface.js";

/** @typedef {Schemas["LeaderboardEntry"]} Entry */

const button = byId("ending-rematch", HTMLButtonElement);

/** @type {(race: Schemas["Race"], own: Entry, contest: Schemas["ContestView"]) => [title: string, verdict: string]} */
export function raceVerdict({ leaders, playing, winner }, own, { state }) {
  const [first, second] = leaders;
  const [leads, name] = [first.game === own.game, isolated(first.player.name)];
  if (winner) {
    const rival = leads ? second : own;
    const isLevel = first.runs === rival.runs && first.hidden === rival.hidden && first.moves === rival.moves;
    const title = leads ? _("You win the race") : _("%(name)s wins the race", { name });
    return [title, isLevel ? _("You were level, so time decided.") : ""];
  }
  if (playing) {
    const title = leads ? _("You lead the race") : _("%(name)s leads the race", { name });
    return [title, ngettext("%(count)s player is still playing.", "%(count)s players are still playing.", playing)];
  }
  const title = _("%(runs)s of 8 runs", { runs: own.runs });
  return [
    title,
    state === "final" ? _("Nobody else played.") : _("Nobody else has played yet. Share it to invite them."),
  ];
}

/**
 * The leader and the player, or the runner-up if the player leads.
 * @type {(race: Schemas["Race"] | null, own: Entry | null) => void}
 */
export function showRaceTable(race, own) {
  const table = byId("ending-race");
  const [first, second] = race?.leaders ?? [];
  table.hidden = !(own && second);
  if (!own || !second) return;
  const rows = [first, first.game === own.game ? second : own].map((entry) =>
    element(
      "tr",
      entry.game === own.game ? { "aria-current": "true" } : {},
      element("th", { scope: "row" }, element("bdi", {}, entry.game === own.game ? _("You") : entry.player.name)),
      element("td", {}, resultOf(entry)),
      element("td", { class: "number" }, duration(entry.elapsed_ms)),
    ),
  );
  table.replaceChildren(element("tbody", {}, ...rows));
}

/** @param {Entry} entry */
function resultOf({ won, runs, hidden, moves }) {
  const figures = [
    ngettext("%(count)s run", "%(count)s runs", runs),
    !won && ngettext("%(count)s face down", "%(count)s face down", hidden),
    ngettext("%(count)s move", "%(count)s moves", moves),
  ];
  // On a phone the line breaks, and a number must stay with its word.
  return figures.filter(Boolean).join(" · ").replace(/(\d) /g, "$1\u00a0");
}

/**
 * Says whether there is one to offer or to join.
 * @type {(contest: Schemas["ContestView"], race: Schemas["Race"] | null, own: Entry | null) => boolean}
 */
export function showRematch({ id, open_rematch: offer }, race, own) {
  const hasRival = race && race.leaders.length + race.playing > 1;
  const applies = Boolean(offer || hasRival);
  setVisible(button, applies);
  setText(button, labelOf(offer, own?.player.id));
  button.onclick = () => goToRematch(id);
  return applies;
}

/** @type {(offer: Schemas["RematchOffer"] | null, own?: string) => string} */
function labelOf(offer, own) {
  if (!offer) return _("Offer a rematch");
  if (!offer.host || offer.host.id === own) return _("Go to the rematch");
  return _("Accept the rematch from %(name)s", { name: isolated(offer.host.name) });
}

/**
 * Asking gives the rematch that is open, or a new one if that has ended meanwhile.
 * @param {string} contest
 */
async function goToRematch(contest) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    const { id } = await api("POST", "/api/v1/contests/{contest_id}/rematch", { path: { contest_id: contest } });
    location.assign(addressOf(`/play?contest=${id}`));
  } catch (error) {
    explainFailure(error);
  }
  button.ariaBusy = null;
}
