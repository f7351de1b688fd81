// The top of the leaderboard and the race are drawn straight from their events. The rest of the page is read
// again, and the larger the leaderboard the later, so that a crowd of watchers does not all ask at once.
/** @import { Schemas } from "../shared/types.js" */
import { byId, element } from "../shared/dom.js";
import { follow } from "../shared/events.js";
import { duration, statusName } from "../shared/format.js";
import { _, ngettext } from "../shared/language.js";
import { refresh } from "./refresh.js";

// A page whose rows are already drawn can wait longer for the rest.
const DELAY_MS_AN_ENTRY = { drawn: 10, stale: 1 };
const LONGEST_DELAY_MS = 60_000;

export function followContest() {
  const settings = document.getElementById("live")?.dataset;
  if (!settings?.contest) return;
  const me = settings.me ?? "";
  let [total, due, greeted] = [Number(settings.total ?? NaN), false, false];

  function refreshSoon() {
    if (due) return;
    due = true;
    const rows = document.querySelector("[data-top]") ? "drawn" : "stale";
    const delay = Math.random() * Math.min(LONGEST_DELAY_MS, total * DELAY_MS_AN_ENTRY[rows]);
    setTimeout(() => {
      due = false;
      refresh();
    }, delay);
  }

  const stop = follow(
    settings.contest,
    {
      leaderboard(leaderboard) {
        // The first event mostly repeats what the page was sent with.
        const isNews = greeted || leaderboard.total !== total;
        [total, greeted] = [leaderboard.total, true];
        if (!isNews) return;
        if (document.querySelector("[data-top]")) drawTop(leaderboard.entries, leaderboard.total, me);
        refreshSoon();
      },
      progress(race) {
        if (document.getElementById("racers")) drawRace(race.entrants, me);
      },
      contest({ kind, state, rematch }) {
        const shown = document.getElementById("contest")?.dataset;
        if (shown && (shown.state !== state || shown.rematch !== (rematch ?? ""))) refreshSoon();
        // A challenge may still get its rematch.
        if (state === "final" && (rematch || kind === "daily")) stop();
      },
    },
    settings.kind,
  );
}

/**
 * @param {Schemas["LeaderboardEntry"][]} entries
 * @param {number} total
 * @param {string} me
 */
function drawTop(entries, total, me) {
  const rows = entries.map((entry) =>
    row("entry-row", entry.player, me, {
      ...entry,
      runs: entry.won ? _("Won") : entry.runs,
      time: duration(entry.elapsed_ms),
    }),
  );
  showRows("entries", rows);
  byId("total").textContent = ngettext("%(count)s result", "%(count)s results", total);
}

/**
 * @param {Schemas["Entrant"][]} entrants
 * @param {string} me
 */
function drawRace(entrants, me) {
  const rows = entrants.map((entrant) => {
    const made = row("racer-row", entrant.player, me, { ...entrant, status: statusName(entrant.status) });
    made.querySelector("progress")?.setAttribute("value", String(entrant.runs));
    return made;
  });
  showRows("racers", rows);
}

/**
 * @param {string} templateId
 * @param {Schemas["PublicPlayer"]} player
 * @param {string} me
 * @param {Record<string, unknown>} fields
 */
function row(templateId, player, me, fields) {
  const made = /** @type {HTMLElement} */ (byId(templateId, HTMLTemplateElement).content.children[0].cloneNode(true));
  made.dataset.player = player.id;
  if (player.id === me) made.setAttribute("aria-current", "true");
  for (const cell of made.querySelectorAll("[data-field]")) {
    const field = cell.getAttribute("data-field") ?? "";
    cell.textContent = String(field === "name" ? player.name : fields[field]);
    if (field === "name" && player.kind === "bot") cell.after(" ", element("span", { class: "badge" }, _("bot")));
  }
  return made;
}

/**
 * @param {string} tableId
 * @param {HTMLElement[]} rows
 */
function showRows(tableId, rows) {
  const table = byId(tableId, HTMLTableElement);
  table.tBodies[0].replaceChildren(...rows);
  table.hidden = !rows.length;
  byId(`no-${tableId}`).hidden = rows.length > 0;
}
