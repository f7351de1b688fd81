// A roster in the console: what the server understood of the file, and then the sheet to print.
/** @import { Row } from "./roster-rows.js" */
import { addressOf } from "../shared/addresses.js";
import { asProblem } from "../shared/api.js";
import { byId, element, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { requestAsShown } from "./acting.js";
import { RosterRow, choice } from "./roster-rows.js";
import { say } from "./status.js";

/** @typedef {{encoding: string, samples: string[], columns: number[], rows: Row[]}} Preview */
/** @typedef {{player: string, name: string, plays_as: string, link: string, qr_code: string}} Slip */
/** @typedef {{slips: Slip[], league: string | null, days: number}} Sheet */

/** @type {RosterRow[]} */
let shown = [];
/** @type {number[]} */
let chosen = [];
/** @type {Blob | undefined} The file, or a typed name as one. */
let list;
let latest = 0;
let unprinted = false;

export function enableRoster() {
  if (!document.getElementById("roster")) return;
  const [form, encoding] = [byId("roster-form", HTMLFormElement), byId("roster-encoding", HTMLSelectElement)];
  const [file, typed] = [byId("roster-file", HTMLInputElement), byId("roster-typed", HTMLFormElement)];
  file.addEventListener("change", () => {
    list = file.files?.[0];
    preview({});
  });
  typed.addEventListener("submit", (event) => {
    event.preventDefault();
    // Under a heading and in quotes, so that it is taken for one person whatever it holds.
    list = new Blob([`sep=;\nName\n"${String(new FormData(typed).get("name")).replaceAll('"', '""')}"`]);
    file.value = "";
    preview({ encoding: "utf-8" });
  });
  encoding.addEventListener("change", () => preview({ encoding: encoding.value }));
  byId("roster-columns").addEventListener("change", () => {
    // In the order chosen, so that a given name stays before the family's.
    const ticked = new FormData(form).getAll("column").map(Number);
    const columns = [...new Set([...chosen, ...ticked])].filter((column) => ticked.includes(column)).join();
    if (columns) preview({ encoding: encoding.value, columns });
  });
  byId("roster-rows").addEventListener("input", count);
  byId("roster-renew").addEventListener("click", () => {
    for (const row of shown) if (row.chosen && row.canBeTaken) row.tick.checked = true;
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

/** @param {Record<string, string>} query */
async function preview(query) {
  const [input, mine] = [byId("roster-file", HTMLInputElement), ++latest];
  if (!list) return;
  say(byId("roster-status"), "success");
  try {
    const answer = await requestAsShown("POST", `/admin/rosters/preview?${new URLSearchParams(query)}`, list);
    if (mine === latest) show(answer);
  } catch (error) {
    if (mine !== latest) return;
    const problem = asProblem(error);
    say(byId("roster-status"), "danger", problem.message);
    byId("roster-form").hidden = true;
    byId("roster-encodings").hidden = !["roster_encoding", "roster_not_text"].includes(problem.reason ?? "");
    byId("roster-encoding", HTMLSelectElement).value = query.encoding ?? "";
    // Emptied, so that choosing the same file again fires `change`.
    input.value = "";
  }
}

/** @param {Preview} answer */
function show({ encoding, samples, columns, rows }) {
  byId("roster-encoding", HTMLSelectElement).value = encoding;
  byId("roster-columns").replaceChildren(
    ...samples.flatMap((sample, column) =>
      sample
        ? choice({ type: "checkbox", name: "column", value: String(column) }, columns.includes(column), sample).label
        : [],
    ),
  );
  [shown, chosen] = [rows.map((row) => new RosterRow(row)), columns];
  byId("roster-rows").replaceChildren(...shown.map(({ node }) => node));
  byId("roster-renew").hidden = !shown.some((row) => row.chosen && row.canBeTaken);
  byId("roster-form").hidden = byId("roster-encodings").hidden = false;
  count();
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
  setText(byId("roster-undecided"), undecided ? reminder : "");
  byId("roster-make").toggleAttribute("disabled", !ticked);
}

/** @param {HTMLFormElement} form */
async function make(form) {
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  const fields = new FormData(form);
  const people = shown.filter(({ tick }) => tick.checked).map(({ person }) => person);
  try {
    const league = String(fields.get("league")).trim() || null;
    const body = { people, league, reason: fields.get("reason"), fixed: fields.has("fixed") };
    showSheet(await requestAsShown("POST", "/admin/rosters", body));
    byId("roster-typed", HTMLFormElement).reset();
    form.hidden = byId("roster-encodings").hidden = true;
    byId("roster-file", HTMLInputElement).value = "";
  } catch (error) {
    say(byId("roster-status"), "danger", asProblem(error).message);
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
  say(byId("roster-status"), "success", _("Done. Print or save the sheet now, as its links are shown only once."));
  byId("roster-tournament", HTMLAnchorElement).href = addressOf(`/tournaments/new${league ? `?league=${league}` : ""}`);
  byId("roster-done").hidden = false;
}
