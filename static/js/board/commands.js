// What buttons and keys can ask for. A button names its command in `data-command`, and shows while it applies.
/** @import { Game } from "../shared/types.js" */
import { isOver } from "../offline/kept.js";
import { addressOf } from "../shared/addresses.js";
import { api } from "../shared/api.js";
import { element, setAttribute } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { queryFor } from "../shared/modes.js";
import { ask, closeDialogs, showDialog } from "./dialogs.js";
import { showEnding } from "./ending.js";
import { explainFailure } from "./failures.js";
import { hint, nextIdea } from "./hints.js";
import { tell } from "./messages.js";
import { offerNewGame } from "./new-game.js";
import { onDemand } from "./on-demand.js";
import { onChange, play, savedGame, shown } from "./session.js";
import { share } from "./sharing.js";
import { attempt, branch, earlierGame, goBack } from "./start.js";
import { setVisible } from "./surface.js";

/** @type {Record<string, () => void>} These need no game. */
const DIALOGS = {
  new: offerNewGame,
  menu: () => showDialog("menu"),
  options: () => showDialog("options"),
  help: () => showDialog("help"),
};

/** @param {Game} game */
const inPlay = (game) => !isOver(game);

const solver = () => onDemand(() => import("./solver.js"));

/**
 * @typedef {object} Command
 * @property {(game: Game) => unknown} [applies]
 * @property {(game: Game) => unknown} [act]
 * @property {(game: Game) => string} [path] for a link, in place of `act`
 */

/** @type {Record<string, Command>} */
const COMMANDS = {
  deal: { act: () => play("deal") },
  undo: { applies: (game) => game.flags.undo, act: () => play("undo") },
  redo: { applies: (game) => game.flags.undo, act: () => play("redo") },
  hint: {
    applies: (game) => !game.ranked,
    act: (game) =>
      game.ranked
        ? tell(_("A ranked game is played without help."))
        : inPlay(game)
          ? hint()
          : tell(_("This game is over.")),
  },
  idea: { act: nextIdea },
  analyse: { applies: (game) => inPlay(game) && !game.secret, act: async () => (await solver()).analyse() },
  review: {
    applies: (game) => game.status !== "won" && (game.moves || isOver(game)) && !game.secret,
    act: async () => (await solver()).review(),
  },
  result: { act: showEnding },
  restart: { applies: (game) => !game.ranked || isOver(game), act: () => attempt(() => branch(0)) },
  back: { applies: earlierGame, act: goBack },
  resign: { applies: inPlay, act: resign },
  // For a game that can get no further, where there is nothing to lose by it.
  end: { act: () => play("resign") },
  link: { applies: (game) => game.contest ?? game.seed, act: shareLink },
  record: { applies: (game) => !game.secret, act: download },
  replay: { applies: (game) => game.moves, act: () => watchReplay("") },
  report: { applies: (game) => game.moves, act: () => watchReplay("?report") },
  leaderboard: { applies: (game) => game.contest, path: (game) => `/contests/${game.contest}` },
};

/** @param {string} name */
export async function run(name) {
  if (name in DIALOGS) return DIALOGS[name]();
  closeDialogs();
  try {
    if (shown) await COMMANDS[name].act?.(shown);
    else tell(_("Start a game first."));
  } catch (error) {
    explainFailure(error);
  }
}

/** @param {string} query */
async function watchReplay(query) {
  location.assign(addressOf(`/games/${(await savedGame()).id}/replay${query}`));
}

/** @param {Game} game */
function shareLink(game) {
  const query = queryFor(game);
  query.set("seed", game.seed ?? "");
  return share(
    location.origin + addressOf(game.contest ? `/contests/${game.contest}` : `/play?${query}`),
    _("Link copied."),
  );
}

/** @param {Game} game */
function resign(game) {
  if (!game.ranked && !game.moves) return play("resign");
  const [question, cost] = game.ranked
    ? [
        _("Resign your ranked game?"),
        _("It is your one attempt at this deal. It goes on the leaderboard as it stands."),
      ]
    : [
        _("Resign this game?"),
        _("It ends here. To start another and come back to this one later, choose New instead."),
      ];
  ask(question, cost, [
    { label: _("Keep playing"), style: "primary" },
    { label: _("Resign"), style: "danger", act: () => play("resign") },
  ]);
}

async function download() {
  const { id } = await savedGame();
  const record = JSON.stringify(await api("GET", "/api/v1/games/{game_id}/record", { path: { game_id: id } }));
  element("a", { href: `data:application/json,${encodeURIComponent(record)}`, download: `spider-${id}.json` }).click();
}

export function listenToCommands() {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-command]"))) {
    const name = button.dataset.command ?? "";
    const { applies, path } = COMMANDS[name] ?? {};
    button.addEventListener("click", () => run(name));
    if (applies) button.hidden = true;
    onChange((game) => {
      if (applies) setVisible(button, Boolean(applies(game)));
      if (path) setAttribute(button, "href", addressOf(path(game)));
      // Not `disabled`, which would drop the focus and the explanation.
      if (name === "undo" || name === "redo") setAttribute(button, "aria-disabled", !game[`can_${name}`]);
    });
  }
}
