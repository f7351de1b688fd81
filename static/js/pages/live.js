// The top of the board and the race are drawn straight from their events. The rest of the page is read
// again, and the larger the board the later, so that a crowd of watchers does not all ask at once.
import { byId, element } from "../shared/dom.js";
import { follow } from "../shared/events.js";
import { duration, plural } from "../shared/format.js";
import { refresh } from "./refresh.js";

/**
 * @typedef {{id: string, name: string, kind: string}} Named
 * @typedef {{player: Named, runs: number, hidden: number, moves: number}} Standing
 * @typedef {Standing & {rank: number, won: boolean, undos: number, elapsed_ms: number}} Entry
 * @typedef {Standing & {status: string}} Entrant
 */

// A page whose rows are already drawn can wait longer for the rest.
const DELAY_MS_AN_ENTRY = { drawn: 10, stale: 1 };
const LONGEST_DELAY_MS = 60_000;

export function followContest() {
  const settings = document.getElementById("live")?.dataset;
  if (!settings?.events) return;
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

  const stop = follow(settings.events, {
    /** @param {{total: number, entries: Entry[]}} board */
    leaderboard(board) {
      // The first event mostly repeats what the page was sent with.
      const isNews = greeted || board.total !== total;
      [total, greeted] = [board.total, true];
      if (!isNews) return;
      if (document.querySelector("[data-top]")) drawTop(board.entries, board.total, me);
      refreshSoon();
    },
    /** @param {{entrants: Entrant[]}} race */
    progress(race) {
      if (document.getElementById("racers")) drawRace(race.entrants, me);
    },
    /** @param {{kind: string, state: string, rematch: string | null}} contest */
    contest({ kind, state, rematch }) {
      const shown = document.getElementById("contest")?.dataset;
      if (shown && (shown.state !== state || shown.rematch !== (rematch ?? ""))) refreshSoon();
      // A challenge may still get its rematch.
      if (state === "final" && (rematch || kind === "daily")) stop();
    },
  });
}

/**
 * @param {Entry[]} entries
 * @param {number} total
 * @param {string} me
 */
function drawTop(entries, total, me) {
  const rows = entries.map((entry) =>
    row("entry-row", entry.player, me, { ...entry, runs: entry.won ? "Won" : entry.runs, time: duration(entry.elapsed_ms) }),
  );
  showRows("entries", rows);
  byId("total").textContent = plural(total, "result");
}

/**
 * @param {Entrant[]} entrants
 * @param {string} me
 */
function drawRace(entrants, me) {
  const rows = entrants.map((entrant) => {
    const made = row("racer-row", entrant.player, me, entrant);
    made.querySelector("progress")?.setAttribute("value", String(entrant.runs));
    return made;
  });
  showRows("racers", rows);
}

/**
 * @param {string} templateId
 * @param {Named} player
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
    if (field === "name" && player.kind === "bot") cell.after(" ", element("span", { class: "badge" }, "bot"));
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
