// What buttons and keys can ask for. A button names its command in `data-command`, and shows while it applies.
/** @import { Game } from "../shared/types.js" */
import { api } from "./untyped.js";
import { asProblem } from "../shared/api.js";
import { copyText } from "../shared/clipboard.js";
import { element, setAttribute } from "../shared/dom.js";
import { analyse, finish, hint, review } from "./coach.js";
import { ask, closeDialogs, showDialog } from "./dialogs.js";
import { tell } from "./messages.js";
import { onChange, play, savedGame, shown } from "./session.js";
import { attempt, branch, offerNewGame } from "./start.js";
import { isOver } from "./timeline.js";

/** @type {Record<string, () => void>} These need no game. */
const DIALOGS = { new: offerNewGame, menu: () => showDialog("menu"), help: () => showDialog("help") };

/** @param {Game} game */
const inPlay = (game) => !isOver(game);

/** @param {Game} game */
const allFaceUp = (game) => !game.stock_rows && game.columns.every(({ hidden }) => !hidden);

/**
 * @typedef {object} Command
 * @property {(game: Game) => unknown} [applies]
 * @property {(game: Game) => unknown} [act]
 * @property {(game: Game) => string} [href] for a link, in place of `act`
 */

/** @type {Record<string, Command>} */
const COMMANDS = {
  deal: { act: () => play("deal") },
  undo: { act: () => play("undo") },
  redo: { act: () => play("redo") },
  hint: {
    applies: (game) => !game.ranked,
    act: (game) => (game.ranked ? tell("A ranked game is played without help.") : inPlay(game) && hint()),
  },
  analyse: { applies: (game) => inPlay(game) && !game.secret, act: analyse },
  review: { applies: (game) => game.status !== "won" && (game.moves || isOver(game)) && !game.secret, act: review },
  finish: { applies: (game) => game.status === "playing" && !game.secret && allFaceUp(game), act: finish },
  restart: { applies: (game) => !game.ranked || isOver(game), act: (game) => attempt(() => branch(game, 0)) },
  resign: { applies: inPlay, act: resign },
  link: { applies: (game) => game.contest ?? game.seed, act: copyLink },
  record: { applies: (game) => !game.secret, act: download },
  replay: { applies: (game) => game.moves, href: (game) => `/games/${game.id}/replay` },
  leaderboard: { applies: (game) => game.contest, href: (game) => `/contests/${game.contest}` },
};

/** @param {string} name */
export async function run(name) {
  if (name in DIALOGS) return DIALOGS[name]();
  closeDialogs();
  try {
    if (shown) await COMMANDS[name].act?.(shown);
  } catch (error) {
    tell(asProblem(error).message);
  }
}

/**
 * Copy text, or show it where the browser will not let us.
 * @type {(text: string, what: string) => Promise<void>}
 */
export async function copy(text, what) {
  if (await copyText(text)) tell(`${what} copied.`);
  else ask("Copy this", text, [{ label: "Close" }]);
}

/** @param {Game} game */
function copyLink({ contest, variant, suits, seed }) {
  const query = new URLSearchParams({ variant, suits: String(suits), seed: seed ?? "" });
  return copy(location.origin + (contest ? `/contests/${contest}` : `/play?${query}`), "Link");
}

/** @param {Game} game */
function resign(game) {
  if (!game.ranked && !game.moves) return play("resign");
  const [question, cost] = game.ranked
    ? ["Resign your ranked game?", "It is your one attempt at this deal. It goes on the leaderboard as it stands."]
    : ["Resign this game?", "It ends here. To start another and come back to this one later, choose New instead."];
  ask(question, cost, [
    { label: "Keep playing", style: "primary" },
    { label: "Resign", style: "danger", act: () => play("resign") },
  ]);
}

async function download() {
  const { id } = await savedGame();
  const record = JSON.stringify(await api("GET", `/games/${id}/record`));
  const href = `data:application/json,${encodeURIComponent(record)}`;
  element("a", { href, download: `spider-${id}.json` }).click();
}

export function listenToCommands() {
  const buttons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-command]"));
  for (const button of buttons) {
    const name = button.dataset.command ?? "";
    button.addEventListener("click", () => run(name));
    const { applies, href } = COMMANDS[name] ?? {};
    if (applies) button.hidden = true;
    onChange((game) => {
      if (applies) button.toggleAttribute("hidden", !applies(game));
      if (href) setAttribute(button, "href", href(game));
      // Not `disabled`, which would drop the focus and the explanation.
      if (name === "undo" || name === "redo") {
        setAttribute(button, "aria-disabled", isOver(game) || !game[`can_${name}`]);
      }
    });
  }
}
