// From the server's game to all that the browser needs to play it on its own.
/** @import { Frame, Game } from "../shared/types.js" */
/** @import { KeptGame } from "./kept.js" */
import { COLUMNS } from "../rules/cards.js";
import { layoutSeenIn } from "../rules/steps.js";
import { api } from "../shared/api.js";
import { remember } from "../shared/storage.js";

export const TIMEOUT_MS = 8000;

/** @param {string} id */
export const fetchGame = (id) =>
  api("GET", "/api/v1/games/{game_id}", { path: { game_id: id }, timeoutMs: TIMEOUT_MS });

/**
 * The game as the server has just told it.
 * @param {Game} game
 */
export const received = (game) => ({
  game: { ...game, legal_moves: [], deadline: deadlineOnThisDevice(game) },
  receivedAt: Date.now(),
});

/**
 * The device's clock may be far from the server's, so the deadline is kept as what that clock will show then.
 * @param {Game} game
 */
function deadlineOnThisDevice({ deadline, ranked, started_at: startedAt, elapsed_ms: elapsedMs }) {
  if (!deadline || !ranked) return deadline;
  const left = Date.parse(deadline) - Date.parse(startedAt) - elapsedMs;
  return new Date(Date.now() + left).toISOString();
}

/** @type {(game: Game) => Promise<KeptGame>} */
export async function download(game) {
  const told = received(game);
  const { layout, actions } = await (game.secret ? seenSoFar(game) : wholeRecord(game));
  remember("player", game.owner);
  // Another device may have played on meanwhile, which the next answer will show.
  const log = [...actions.slice(0, game.moves), ...(game.status === "resigned" ? ["resign"] : [])];
  return { key: game.id, ...told, layout, actions: log, revision: 0, touchedAt: Date.now() };
}

/** @param {Game} game */
async function wholeRecord({ id }) {
  const { layout, actions } = await api("GET", "/api/v1/games/{game_id}/record", {
    path: { game_id: id },
    timeoutMs: TIMEOUT_MS,
  });
  const dealt = Array.from({ length: 54 }, (_, index) => layout.columns[index % COLUMNS][Math.floor(index / COLUMNS)]);
  return { layout: [...dealt, ...layout.stock], actions };
}

/** @param {Game} game */
async function seenSoFar(game) {
  if (!game.moves) return { layout: layoutSeenIn([game]), actions: [] };
  /** @type {Frame[]} */
  const frames = [];
  while (frames.length <= game.moves) {
    const page = await api("GET", "/api/v1/games/{game_id}/replay", {
      path: { game_id: game.id },
      query: { start: frames.length },
    });
    frames.push(...page.frames);
    if (page.next === null) break;
  }
  return { layout: layoutSeenIn(frames), actions: frames.flatMap(({ action }) => action ?? []) };
}
