// Every way into a game: an address, a new deal, a contest, a restart.
/** @import { Contest, Game, Mode } from "../shared/types.js" */
import { api } from "./untyped.js";
import { asProblem } from "../shared/api.js";
import { ensurePlayer } from "../shared/player.js";
import { byId } from "../shared/dom.js";
import { modeTitle } from "../shared/format.js";
import { recall, remember } from "../shared/storage.js";
import { ask, showDialog } from "./dialogs.js";
import { announce, clearMessage, tell } from "./messages.js";
import { fetchGame, persist } from "./network.js";
import { open, savedGame, shown } from "./session.js";
import { isOver } from "./timeline.js";

const form = byId("new-form", HTMLFormElement);
const startButton = byId("start");
const HOME = { label: "Today’s deals", href: "/" };
const SLOW_MS = 1500;
let starting = false;

/** Do what the address asks. */
export function start() {
  const query = new URLSearchParams(location.search);
  const id = /^\/games\/([^/]+)/.exec(location.pathname)?.[1];
  const contest = query.get("contest");
  if (id) return attempt(async () => begin(await persist(() => fetchGame(id))));
  if (contest) return attempt(() => approach(`/contests/${encodeURIComponent(contest)}`));

  const named = ["variant", "suits", "seed"].some((name) => query.get(name));
  const mode = named
    ? { variant: query.get("variant") || "spider", suits: Number(query.get("suits") || 4) }
    : recall("mode");
  if (!mode) return welcome(null);
  return attempt(async () => {
    const isNew = !recall("mode");
    const game = await deal(mode, query.get("seed"), query.get("winnable") !== "false");
    if (isNew) welcome(game);
  });
}

export function offerNewGame() {
  const { variant, suits } = shown ?? recall("mode") ?? { variant: "spider", suits: 1 };
  const modes = /** @type {RadioNodeList} */ (form.elements.namedItem("mode"));
  modes.value = `${suits > 1 ? variant : "spider"} ${suits}`;
  byId("new-seed", HTMLInputElement).value = "";
  byId("new-ranked").hidden = !shown?.deadline || isOver(shown);
  showDialog("new");
}

/**
 * Play the same cards again, from after the first `moves` actions.
 * @type {(game: Game, moves: number) => Promise<void>}
 */
export async function branch(game, moves) {
  await savedGame();
  const path = game.secret ? `/contests/${game.contest}/games` : `/games/${game.id}/branch`;
  begin(await api("POST", path, game.secret ? undefined : { moves }));
}

/**
 * Run one start at a time, since a double click must not deal twice, and explain a failure.
 * @param {() => Promise<unknown>} task
 */
export async function attempt(task) {
  if (starting) return;
  starting = true;
  startButton.hidden = true;
  const slow = setTimeout(() => tell("One moment…"), SLOW_MS);
  try {
    await task();
  } catch (error) {
    const { status, message, retryable } = asProblem(error);
    const foreign = location.pathname.startsWith("/games/") && (status === 401 || status === 404);
    clearMessage();
    if (shown) tell(message);
    else if (foreign) {
      ask("This game is not here", "It belongs to another player, or the address is wrong. If it is yours, sign in.", [
        HOME,
        { label: "Sign in", href: "/account" },
      ]);
    } else {
      const next = retryable
        ? { label: "Try again", act: () => attempt(task) }
        : { label: "New game", act: offerNewGame };
      ask("No game was dealt", message, [{ ...next, style: "primary" }, HOME]);
    }
  } finally {
    starting = false;
    clearTimeout(slow);
  }
}

/** @type {(mode: Mode, seed: string | null, winnable: boolean) => Promise<Game>} */
async function deal(mode, seed, winnable) {
  if (shown) await savedGame();
  await ensurePlayer();
  try {
    return begin(await api("POST", "/games", { ...mode, ...(seed ? { seed } : winnable && { winnable }) }));
  } catch (error) {
    if (seed || !winnable || asProblem(error).code !== "not_ready") throw error;
    const game = begin(await api("POST", "/games", mode));
    tell("The solver is not ready, so this is a plain shuffle, not proven winnable.");
    return game;
  }
}

/** @param {string} path a contest's */
async function approach(path) {
  /** @type {Contest} */
  const contest = await api("GET", path);
  const enter = async () => {
    await ensurePlayer();
    begin(await api("POST", `${path}/games`));
  };
  if (contest.state !== "open" || contest.entry) return enter();
  byId("mode").textContent = byId("entry-title").textContent = contest.title;
  byId("entry-kind").textContent = `${contest.kind === "daily" ? "Daily deal" : "Challenge"} · par ${contest.par}`;
  byId("entry-lesson").hidden = Boolean(recall("mode"));
  byId("entry-start").onclick = () => {
    byId("entry", HTMLDialogElement).close();
    attempt(enter);
  };
  showDialog("entry");
}

/** @param {Game | null} game already dealt */
function welcome(game) {
  byId("welcome-continue").hidden = !game;
  if (game) byId("welcome-continue").textContent = `Play ${modeTitle(game)}`;
  showDialog("welcome");
}

/** @param {Game} game */
function begin(game) {
  history[shown ? "pushState" : "replaceState"](null, "", `/games/${game.id}`);
  remember("mode", { variant: game.variant, suits: game.suits });
  open(game);
  announce(`${modeTitle(game)}. Press the question mark for the keys.`);
  return game;
}

export function listenForStarts() {
  // Each of these forms closes its dialog, and names a mode with a radio button or with the button pressed.
  for (const chooser of [form, byId("welcome-form", HTMLFormElement)]) {
    chooser.addEventListener("submit", ({ submitter }) => {
      const fields = new FormData(chooser, submitter);
      const [variant, suits] = String(fields.get("mode")).split(" ");
      const mode = /** @type {Mode} */ ({ variant, suits: Number(suits) });
      attempt(() => deal(mode, String(fields.get("seed") ?? "").trim(), fields.has("winnable")));
    });
  }
  // Closing a dialog before any game is dealt must not leave a dead table.
  document.addEventListener(
    "close",
    () => {
      startButton.hidden = Boolean(shown || starting || document.querySelector("dialog[open]"));
    },
    true,
  );
  startButton.addEventListener("click", start);
  addEventListener("popstate", () => location.reload());
}
