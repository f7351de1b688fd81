// The page that the service worker shows while the server cannot be reached: what this device keeps.
/** @import { KeptGame } from "./kept.js" */
import { RUNS_TO_WIN } from "../rules/cards.js";
import { stateAfter } from "../rules/history.js";
import { addressOf } from "../shared/addresses.js";
import { asksForLogin, pause } from "../shared/api.js";
import { byId, element } from "../shared/dom.js";
import { modeTitle } from "../shared/format.js";
import { _, ngettext } from "../shared/language.js";
import { recall } from "../shared/storage.js";
import { isOver, keptGames } from "./kept.js";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS, PATIENCE_MS] = [500, 15_000, 30_000];

/** @param {KeptGame} kept */
function summaryOf({ game, layout, actions }) {
  const played = actions.filter((action) => action !== "resign");
  const runs = stateAfter(game.flags, layout, played).position.completed.length;
  return {
    runs,
    moves: played.length,
    isOpen: !isOver(game) && played.length === actions.length && runs < RUNS_TO_WIN,
  };
}

/** @type {(path: string, title: string, detail: string) => HTMLElement} */
const item = (path, title, detail) =>
  element("li", {}, element("a", { href: addressOf(path) }, title), element("span", { class: "muted small" }, detail));

function listGames() {
  const games = keptGames().map((kept) => ({
    ...summaryOf(kept),
    path: `/games/${kept.key}`,
    title: modeTitle(kept.game),
  }));
  const resumable = games.find(({ isOpen }) => isOpen);
  byId("resume").hidden = !resumable;
  byId("resume").setAttribute("href", addressOf(resumable?.path ?? "/"));
  byId("new-game").classList.toggle("primary", !resumable);
  byId("kept-games").hidden = !games.length;
  byId("games").replaceChildren(
    ...games.map(({ path, title, moves, runs, isOpen }) =>
      item(
        path,
        title,
        isOpen ? ngettext("%(count)s move", "%(count)s moves", moves) : _("%(runs)s of 8 runs", { runs }),
      ),
    ),
  );
}

function listPuzzles() {
  /** @type {import("./pack.js").KeptPack | null} */
  const pack = recall("puzzles.pack");
  const left = pack?.puzzles.length ?? 0;
  byId("puzzles").prepend(
    pack && Date.now() < pack.keptUntil
      ? item("/puzzles/daily", _("Daily puzzle"), pack.daily_solved ? _("Solved") : "")
      : "",
    left ? item("/puzzles", _("Puzzles"), ngettext("%(count)s kept", "%(count)s kept", left)) : "",
  );
}

/** Show the page that was asked for as soon as it, or a proxy's sign-in, can be had. */
async function waitForServer() {
  for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(wait * 1.5, LONGEST_PAUSE_MS)) {
    await pause(wait);
    const asking = { cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(location.href, /** @type {RequestInit} */ (asking)).catch(() => null);
    if (response && (response.ok || response.headers.has("Spider-Error") || asksForLogin(response)))
      return location.reload();
  }
}

listGames();
listPuzzles();
if (document.body.hasAttribute("data-kept")) waitForServer();
