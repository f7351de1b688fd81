// The top of the leaderboard and the race are drawn straight from their events. The rest of the page is read
// again, and the larger the leaderboard the later, so that a crowd of watchers does not all ask at once.
/** @import { Schemas } from "../shared/types.js" */
import { byId, element } from "../shared/dom.js";
import { crowdDelay, follow } from "../shared/events.js";
import { duration, statusName } from "../shared/format.js";
import { _, ngettext } from "../shared/language.js";
import { morphChildren } from "./morph.js";
import { refresh, shownPlayer } from "./refresh.js";

/** A page whose rows are not drawn from the events waits only this share of a crowd's delay. */
const STALE_SHARE = 0.1;

let [followed, stop] = ["", () => {}];

/** Follow the stream that the page now names, which a change of view may have changed. */
export function followContest() {
  const settings = document.getElementById("live")?.dataset;
  const wanted = settings ? `${settings.contest} ${settings.kind}` : "";
  // A challenge's page goes on listening once it is final, as it may still get its rematch.
  if (wanted === followed || !wanted) return;
  stop();
  followed = wanted;
  if (settings?.contest) listen(settings.contest, settings);
}

/** @type {(contest: string, settings: DOMStringMap) => void} */
function listen(contest, settings) {
  let [total, due, greeted] = [Number(settings.total ?? NaN), false, false];

  function refreshSoon() {
    if (due) return;
    due = true;
    const delay = crowdDelay(document.querySelector("[data-top]") ? total : total * STALE_SHARE);
    setTimeout(() => {
      due = false;
      refresh();
    }, delay);
  }

  stop = follow(`/contests/${contest}/events?kind=${settings.kind ?? "human"}`, {
    leaderboard(leaderboard) {
      // The first event mostly repeats what the page was sent with.
      const isNews = greeted || leaderboard.total !== total;
      [total, greeted] = [leaderboard.total, true];
      if (!isNews) return;
      if (document.querySelector("[data-top]")) drawTop(leaderboard);
      refreshSoon();
    },
    progress(race) {
      if (document.getElementById("racers")) drawRace(race.entrants);
    },
    contest({ kind, state, open_rematch: rematch, house }) {
      const shown = document.getElementById("contest")?.dataset;
      if (shown && (shown.state !== state || shown.rematch !== (rematch?.id ?? ""))) refreshSoon();
      if (house.length && !document.querySelector("[data-house]")) refreshSoon();
      // A challenge may still get a rematch, and another when that has ended.
      if (state === "final" && kind !== "challenge") stop();
    },
  });
}

/** @param {Schemas["Leaderboard"]} leaderboard */
function drawTop({ entries, house, total, next }) {
  // A house player stands above every entry that has not beaten it, as in app/web/pages/rows.py.
  const results = [...[...house].reverse(), ...entries];
  results.sort((a, b) => b.runs - a.runs || a.hidden - b.hidden || a.moves - b.moves);
  // Those below the last entry belong to a later page.
  while (next && "level" in results[results.length - 1]) results.pop();
  const rows = results.map((result) => {
    const fields = { ...result, runs: result.won ? _("Won") : result.runs };
    if ("level" in result) return row(`house-row-${result.level}`, fields);
    const made = row("entry-row", { ...fields, time: duration(result.elapsed_ms) }, result.player);
    made.querySelector("[data-mark]")?.toggleAttribute("hidden", !result.marked);
    return made;
  });
  showRows("entries", rows);
  byId("no-entries").hidden = entries.length > 0;
  byId("total").textContent = ngettext("%(count)s result", "%(count)s results", total);
}

/** @param {Schemas["Entrant"][]} entrants */
function drawRace(entrants) {
  const rows = entrants.map((entrant) => {
    const time = entrant.elapsed_ms === null ? "" : duration(entrant.elapsed_ms);
    const made = row("racer-row", { ...entrant, time, status: statusName(entrant.status) }, entrant.player);
    made.querySelector("progress")?.setAttribute("value", String(entrant.runs));
    return made;
  });
  showRows("racers", rows);
  byId("no-racers").hidden = rows.length > 0;
}

/**
 * @param {string} templateId
 * @param {Record<string, unknown>} fields
 * @param {Schemas["PublicPlayer"]} [player]
 */
function row(templateId, fields, player) {
  const made = /** @type {HTMLElement} */ (byId(templateId, HTMLTemplateElement).content.children[0].cloneNode(true));
  if (player) made.dataset.player = player.id;
  if (player?.id === shownPlayer()) made.setAttribute("aria-current", "true");
  for (const cell of made.querySelectorAll("[data-field]")) {
    const field = cell.getAttribute("data-field") ?? "";
    cell.textContent = String(field === "name" ? player?.name : fields[field]);
    if (field === "name" && player?.kind === "bot") cell.after(" ", element("span", { class: "badge" }, _("bot")));
  }
  return made;
}

/**
 * @param {string} tableId
 * @param {HTMLElement[]} rows
 */
function showRows(tableId, rows) {
  const table = byId(tableId, HTMLTableElement);
  morphChildren(table.tBodies[0], rows);
  table.hidden = !rows.length;
}
