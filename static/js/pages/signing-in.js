// What signing in did, and what a reset link or an invitation would do.
/** @import { Schemas } from "../shared/types.js" */
import { api, asProblem } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { modeTitle } from "../shared/format.js";
import { _, locale, ngettext } from "../shared/language.js";
import { refresh } from "./refresh.js";

const DAY = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short", timeZone: "UTC" });
/** More entries than this that simply came along are only counted. */
const MOST_LISTED = 8;

/** @param {Schemas["SignedIn"]} answer */
export function describeSignIn({ name, merged_games: games, merged_entries: entries }) {
  if (!games) return _("Signed in as %(name)s.", { name });
  const plain = entries.filter(({ fate }) => fate === "entry");
  const listed = plain.length > MOST_LISTED ? entries.filter(({ fate }) => fate !== "entry") : entries;
  const lines = [
    ngettext(
      "Signed in as %(name)s. %(count)s game came along from this browser.",
      "Signed in as %(name)s. %(count)s games came along from this browser.",
      games,
      { name },
    ),
    ...listed.map(describeEntry),
  ];
  if (listed.length < entries.length) {
    lines.push(ngettext("%(count)s ranked game is now yours.", "%(count)s ranked games are now yours.", plain.length));
  }
  return lines.join("\n");
}

/** @param {Schemas["MergedEntry"]} entry */
function describeEntry(entry) {
  const mode = modeTitle(entry);
  const contest = entry.day
    ? _("%(mode)s, %(day)s", { mode, day: DAY.format(Date.parse(entry.day)) })
    : _("A challenge: %(mode)s", { mode });
  return {
    entry: _("%(contest)s: this browser’s game is your ranked one.", { contest }),
    replaced: _("%(contest)s: this browser’s game is your ranked one, in place of one with no move or begun later.", {
      contest,
    }),
    practice: _("%(contest)s: your account’s game stands, and this browser’s is kept as practice.", { contest }),
    guest_name: _(
      "%(contest)s: your account’s game stands, and this browser’s stays on the leaderboard under the guest’s name.",
      { contest },
    ),
  }[entry.fate];
}

/** The form shows only once the link is known to work, and the page has said whose it is. */
export function previewLink() {
  if (!document.getElementById("link-form")) return;
  addEventListener("hashchange", checkLink);
  addEventListener("online", checkLink);
  document.addEventListener("visibilitychange", () => document.hidden || checkLink());
  document.addEventListener("spider:other-player", checkLink);
  checkLink();
}

async function checkLink() {
  if (location.hash.length < 2) {
    byId("link-preview").textContent = _("This address is not whole. Give all of it, with what follows the # sign.");
    return;
  }
  try {
    const body = { code: location.hash.slice(1) };
    const text = await (document.getElementById("reset") ? checkReset(body) : checkWelcome(body));
    await refresh();
    byId("link-preview").textContent = text;
    byId("link-form").hidden = false;
  } catch (error) {
    byId("link-preview").textContent = asProblem(error).message;
    byId("link-form").hidden = true;
  }
}

/** @param {{code: string}} body */
async function checkReset(body) {
  const preview = await api("POST", "/api/v1/password-reset/preview", { body });
  byId("reset-name", HTMLInputElement).value = preview.name;
  return describeReset(preview);
}

/** @param {{code: string}} body */
async function checkWelcome(body) {
  const preview = await api("POST", "/api/v1/welcome/preview", { body });
  const naming = byId("welcome-name", HTMLFieldSetElement);
  naming.hidden = naming.disabled = Boolean(preview.name);
  return describeLink(preview);
}

/** @param {Schemas["WelcomePreview"]} preview */
export function describeLink({ name, caller, merged_games: games }) {
  if (!name) return _("You are invited.");
  if (!caller) return _("This link signs you in as %(name)s.", { name });
  if (games === null && isGuest(caller)) {
    return _(
      "This link signs you in as %(name)s, and signs %(other)s out, who has no password and would need a new link to come back. To spare them that, open it in a private window.",
      { name, other: caller.name },
    );
  }
  if (games === null) {
    return _("This link signs you in as %(name)s, and signs %(other)s out of this browser.", {
      name,
      other: caller.name,
    });
  }
  return ngettext(
    "This link signs you in as %(name)s. This browser’s guest, %(guest)s, moves into that account with %(count)s game and any leagues. If the guest is someone else, open the link in a private window instead.",
    "This link signs you in as %(name)s. This browser’s guest, %(guest)s, moves into that account with %(count)s games and any leagues. If the guest is someone else, open the link in a private window instead.",
    games,
    { name, guest: caller.name },
  );
}

/** @param {Schemas["Player"]} player */
const isGuest = (player) => !player.has_password && !player.sso && !player.invited && player.kind === "human";

/** @param {Schemas["ResetPreview"]} preview */
function describeReset({ name, caller, merged_games: games }) {
  if (!caller) return _("This link sets the password of %(name)s.", { name });
  if (!isGuest(caller)) {
    return _("This link sets the password of %(name)s, and signs %(other)s out of this browser.", {
      name,
      other: caller.name,
    });
  }
  return ngettext(
    "This link sets the password of %(name)s. This browser’s guest, %(guest)s, moves into that account with %(count)s game and any leagues. If the guest is someone else, open the link in a private window instead.",
    "This link sets the password of %(name)s. This browser’s guest, %(guest)s, moves into that account with %(count)s games and any leagues. If the guest is someone else, open the link in a private window instead.",
    games,
    { name, guest: caller.name },
  );
}
