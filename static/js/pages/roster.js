// A roster in the console: what the server understood of the file, and then the sheet to print.
/** @import { Row } from "./roster-rows.js" */
import { addressOf } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { byId, element, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { requestAsShown } from "./acting.js";
import { controlIn, explain } from "./faults.js";
import { refresh } from "./refresh.js";
import { RosterRow, choice } from "./roster-rows.js";
import { say } from "./status.js";

/**
 * @typedef {object} Preview
 * @property {string | null} encoding
 * @property {string[]} sheets
 * @property {number | null} sheet
 * @property {string[]} samples
 * @property {number[]} columns
 * @property {Row[]} rows
 */
/** @typedef {{player: string, name: string, plays_as: string, link: string, qr_code: string}} Slip */
/** @typedef {{slips: Slip[], league: string | null, days: number}} Sheet */

/** @type {RosterRow[]} */
let shown = [];
/** @type {number[]} */
let chosen = [];
/** @type {Blob | undefined} The file, or pasted cells as one. */
let list;
/** @type {Record<string, string>} What the organiser has chosen about reading it. */
let options = {};
let latest = 0;
let unprinted = false;

export function enableRoster() {
  if (!document.getElementById("roster")) return;
  const [form, encoding] = [byId("roster-form", HTMLFormElement), byId("roster-encoding", HTMLSelectElement)];
  const [file, typed] = [byId("roster-file", HTMLInputElement), byId("roster-typed", HTMLFormElement)];
  file.addEventListener("change", () => begin(file.files?.[0], {}));
  typed.addEventListener("submit", (event) => {
    event.preventDefault();
    file.value = "";
    begin(new Blob([String(new FormData(typed).get("cells"))]), { pasted: "true" });
  });
  const [sheet, idColumn] = [byId("roster-sheet", HTMLSelectElement), byId("roster-id", HTMLSelectElement)];
  sheet.addEventListener("change", () => begin(list, { sheet: sheet.value }));
  encoding.addEventListener("change", () => preview({ encoding: encoding.value }));
  idColumn.addEventListener("change", () => preview({ id_column: idColumn.value }));
  byId("roster-columns").addEventListener("change", () => {
    // In the order chosen, so that a given name stays before the family's.
    const ticked = new FormData(form).getAll("column").map(Number);
    chosen = [...new Set([...chosen, ...ticked])].filter((column) => ticked.includes(column));
    if (chosen.length) preview({ columns: chosen.join() });
  });
  byId("roster-rows").addEventListener("input", count);
  byId("roster-renew").addEventListener("click", () => {
    for (const row of shown) if (row.chosen && row.canBeTaken) row.take(true);
    count();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    make(form);
  });
  byId("roster-print").addEventListener("click", () => print());
  addEventListener("beforeprint", () => (unprinted = false));
  // The links are stored only as hashes, so the sheet cannot be shown again.
  addEventListener("beforeunload", (event) => unprinted && event.preventDefault());
}

/**
 * Another list, to which no earlier choice or edit applies.
 * @type {(file: Blob | undefined, first: Record<string, string>) => void}
 */
function begin(file, first) {
  [list, options, shown] = [file, {}, []];
  byId("roster-form").hidden = true;
  preview(first);
}

/** @param {Record<string, string>} changes to `options`, where an empty one is taken back */
async function preview(changes) {
  const [input, mine] = [byId("roster-file", HTMLInputElement), ++latest];
  if (!list) return;
  options = Object.fromEntries(Object.entries({ ...options, ...changes }).filter(([, value]) => value));
  say(byId("roster-status"), "success");
  try {
    const answer = await requestAsShown("POST", `/admin/rosters/preview?${new URLSearchParams(options)}`, list);
    if (mine === latest) show(answer);
  } catch (error) {
    if (mine !== latest) return;
    const problem = asProblem(error);
    say(byId("roster-status"), "danger", problem.message);
    byId("roster-form").hidden = true;
    byId("roster-sheets").hidden = !options.sheet;
    byId("roster-encodings").hidden = !["roster_encoding", "roster_not_text"].includes(problem.reason ?? "");
    byId("roster-encoding", HTMLSelectElement).value = options.encoding ?? "";
    // Emptied, so that choosing the same file again fires `change`.
    input.value = "";
  }
}

/** @param {Preview} answer */
function show(answer) {
  const { columns, rows } = answer;
  showChoices(answer);
  const earlier = new Map(shown.map((row) => [row.row.line, row]));
  [shown, chosen] = [rows.map((row) => new RosterRow(row, earlier.get(row.line)?.edits)), columns];
  byId("roster-rows").replaceChildren(...shown.map(({ node }) => node));
  byId("roster-renew").hidden = !shown.some((row) => row.chosen && row.canBeTaken);
  setText(byId("roster-question"), columns.length ? "" : _("Which columns hold the names? Tick them above."));
  byId("roster-form").hidden = !rows.length;
  byId("roster-print").classList.toggle("primary", !rows.length);
  if (!rows.length) say(byId("roster-status"), "gold", _("Choose the sheet that has the names."));
  count();
}

/** @param {Preview} answer */
function showChoices({ encoding, sheets, sheet, samples, columns }) {
  byId("roster-encoding", HTMLSelectElement).value = encoding ?? "";
  byId("roster-encodings").hidden = !encoding;
  byId("roster-sheet").replaceChildren(...sheets.map((name, place) => new Option(name, String(place))));
  byId("roster-sheet", HTMLSelectElement).selectedIndex = sheet ?? -1;
  byId("roster-sheets").hidden = sheets.length < 2;
  const filled = [...samples.entries()].filter(([, sample]) => sample);
  byId("roster-columns").replaceChildren(
    ...filled.map(
      ([column, sample]) =>
        choice({ type: "checkbox", name: "column", value: String(column) }, columns.includes(column), sample).label,
    ),
  );
  byId("roster-name-columns").hidden = filled.length === 1 && columns.length === 1;
  const ids = filled.map(([column, sample]) => new Option(sample, String(column)));
  byId("roster-id").replaceChildren(new Option(_("Keep no id"), ""), ...ids);
  byId("roster-id", HTMLSelectElement).value = options.id_column ?? "";
  byId("roster-ids").hidden = filled.length < 2;
}

function count() {
  for (const { tick, name } of shown) name.required = tick.checked;
  const ticked = shown.filter(({ tick }) => tick.checked).length;
  setText(byId("roster-make"), ngettext("Invite %(count)s person", "Invite %(count)s people", ticked));
  const undecided = shown.filter(({ isUndecided }) => isUndecided).length;
  const reminder = ngettext(
    "%(count)s line is left out until you choose who it is.",
    "%(count)s lines are left out until you choose who they are.",
    undecided,
  );
  const unclear = shown.filter(({ isUnclear }) => isUnclear).length;
  const doubt = ngettext(
    "%(count)s line is unlike the rest, and is left out unless you tick it.",
    "%(count)s lines are unlike the rest, and are left out unless you tick them.",
    unclear,
  );
  setText(byId("roster-undecided"), [undecided && reminder, unclear && doubt].filter(Boolean).join(" "));
  byId("roster-make").toggleAttribute("disabled", !ticked);
}

/** @param {HTMLFormElement} form */
async function make(form) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const fields = new FormData(form);
  const ticked = shown.filter(({ tick }) => tick.checked);
  const people = ticked.map(({ person }) => person);
  try {
    const league = String(fields.get("league")).trim() || null;
    const body = { people, league, reason: fields.get("reason"), fixed: fields.has("fixed") };
    showSheet(await requestAsShown("POST", "/admin/rosters", body));
    byId("roster-typed", HTMLFormElement).reset();
    form.hidden = byId("roster-encodings").hidden = byId("roster-sheets").hidden = true;
    byId("roster-file", HTMLInputElement).value = "";
    refresh();
  } catch (error) {
    /** @param {string} field such as `people.3.name` */
    const controlOf = (field) => ticked[Number(field.split(".")[1])]?.name ?? controlIn(form, field);
    say(byId("roster-status"), "danger", explain(asProblem(error), controlOf));
  }
  byId("roster-status").focus();
  form.removeAttribute("aria-busy");
}

/** @param {Sheet} sheet */
function showSheet({ slips, league, days }) {
  const advice = ngettext(
    "Your own way into %(site)s, for %(count)s day. Do not pass it on.",
    "Your own way into %(site)s, for %(count)s days. Do not pass it on.",
    days,
    { site: byId("sheet").dataset.site ?? "" },
  );
  for (const { player, name, plays_as: playsAs, link, qr_code: picture } of slips) {
    const text = [
      element("h3", {}, element("bdi", {}, name)),
      playsAs === name ? "" : element("p", {}, _("Plays as %(name)s.", { name: playsAs })),
      element("p", {}, advice),
      element("code", {}, link),
    ];
    const code = element("img", { src: picture, alt: _("The QR code of %(name)s", { name }) });
    // This person's earlier slip no longer works.
    document.getElementById(`slip-${player}`)?.remove();
    byId("sheet").append(
      element("article", { class: "slip", id: `slip-${player}` }, code, element("div", {}, ...text)),
    );
  }
  unprinted = true;
  say(byId("roster-status"), "success", _("Done. Print or save the slips now, as they are shown only once."));
  byId("roster-tournament", HTMLAnchorElement).href = addressOf(`/tournaments/new${league ? `?league=${league}` : ""}`);
  byId("roster-print").classList.add("primary");
  byId("roster-done").hidden = false;
}
