// Brings kept actions to the server, however long that takes. Every request here is safe to repeat.
/** @import { Problem } from "../shared/api.js" */
/** @import { Position } from "../shared/types.js" */
/** @import { KeptGame } from "./kept.js" */
import { act, stateAfter } from "../rules/history.js";
import { layoutSeenIn, showsUnknown } from "../rules/steps.js";
import { api, asProblem } from "../shared/api.js";
import { ensurePlayer } from "../shared/player.js";
import { keysUnder, recall, remember } from "../shared/storage.js";
import { TIMEOUT_MS, download, fetchGame, received } from "./download.js";
import { isDelivered, isStartOf, keep, keptGame, keptGames } from "./kept.js";
import { deliverLateMoves } from "./late-moves.js";
import { ageOfDeal, timingOf } from "./timing.js";

const MAX_BATCH = 500;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;

/** @type {Map<string, {attempt: Promise<Problem | null> | null, retry: number, pause: number}>} by game */
const couriers = new Map();
/** @type {((key: string, problem: Problem | null) => void)[]} */
const listeners = [];

/** @param {(typeof listeners)[number]} listener hears how each attempt went */
export const onAttempt = (listener) => listeners.push(listener);

/** @type {(key: string, detail: string) => void} */
let sayRefused = () => {};

/** @param {typeof sayRefused} listener */
export const onRefusal = (listener) => (sayRefused = listener);

/**
 * Try now, and again later if that may help.
 * @param {string} key
 * @returns {Promise<Problem | null>} what stopped this attempt, if anything
 */
export function deliver(key) {
  const courier = couriers.get(key) ?? { attempt: null, retry: 0, pause: FIRST_PAUSE_MS };
  couriers.set(key, courier);
  clearTimeout(courier.retry);
  return (courier.attempt ??= sendAll(key)
    .then(() => null, asProblem)
    .then((problem) => {
      courier.attempt = null;
      if (problem?.retryable)
        courier.retry = setTimeout(deliver, Math.max(courier.pause, problem.retryAfter * 1000), key);
      courier.pause = problem ? Math.min(courier.pause * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
      for (const listener of listeners) listener(key, problem);
      return problem;
    }));
}

/** Also what closed tabs and earlier releases have left. */
export async function deliverAll() {
  const waiting = keptGames().filter(({ actions, game }) => actions.length > game.version);
  await Promise.all([...waiting.map(({ key }) => deliver(key)), deliverOldQueues()]);
  await deliverLateMoves();
  if (keysUnder("attempt.").length)
    await import("./attempts.js").then(
      ({ deliverAttempts }) => deliverAttempts(),
      () => {},
    );
}

export async function deliverOldQueues() {
  if (!keysUnder("unsent.").length) return;
  await import("./old-queues.js").then(
    ({ sendOldQueues }) => sendOldQueues(),
    () => {},
  );
}

/**
 * Catch up with what another device, or a deadline, has done to the game.
 * @param {KeptGame} kept
 */
export async function catchUp(kept) {
  const game = await fetchGame(kept.game.id);
  const news = game.version === kept.game.version ? { ...kept, ...received(game) } : await download(game);
  keep({ ...news, key: kept.key, revision: kept.revision });
}

/** @param {string} key */
async function sendAll(key) {
  for (let kept; (kept = keptGame(key)) && !isDelivered(kept);) {
    try {
      await (kept.receivedAt ? sendActions(kept) : sendDeal(kept));
    } catch (error) {
      const problem = asProblem(error);
      const isNobodys = !kept.receivedAt && !kept.game.owner && !recall("player");
      if (problem.status === 401 && isNobodys) remember("player", (await ensurePlayer()).id);
      else if (problem.status === 409 && kept.receivedAt) await startOver(kept, true);
      else throw problem;
    }
  }
}

/** @param {KeptGame} kept */
async function sendDeal(kept) {
  const { variant, suits, rules, seed, owner } = kept.game;
  const body = {
    variant,
    suits,
    rules,
    seed,
    offline_id: kept.key,
    offline_owner: owner || null,
    offline_age_ms: ageOfDeal(kept),
  };
  const game = await api("POST", "/api/v1/games", { body, timeoutMs: TIMEOUT_MS });
  // The server's idle time lacks the time that the request took, which would be lost from the first move.
  const told = received({ ...game, idle_ms: Date.now() - Date.parse(kept.game.started_at) });
  // Another tab may have sent actions after it.
  keep({ ...(game.version ? await download(game) : { ...kept, ...told }), key: kept.key });
}

/** @param {KeptGame} kept */
async function sendActions(kept) {
  const { id, version } = kept.game;
  const options = { path: { game_id: id }, timeoutMs: TIMEOUT_MS };
  if (kept.actions[version] === "resign") {
    keep({
      ...kept,
      ...received(
        await api("POST", "/api/v1/games/{game_id}/resign", {
          ...options,
          body: { version, timing: timingOf(kept, 1) },
        }),
      ),
    });
    return;
  }
  const { actions, beforeLast } = nextBatch(kept);
  const answer = await api("POST", "/api/v1/games/{game_id}/actions", {
    ...options,
    body: { actions, version, timing: timingOf(kept, actions.length) },
  });
  if (answer.refusal) {
    await startOver(kept, false);
    sayRefused(kept.key, answer.refusal.detail);
  } else {
    keep({ ...kept, ...received(answer), layout: layoutSeenIn([beforeLast, answer], kept.layout) });
  }
}

/**
 * A batch ends where a card is first seen, since an answer shows only the last position.
 * @type {(kept: KeptGame) => {actions: string[], beforeLast: Position}}
 */
function nextBatch({ game: { flags, version }, layout, actions: all }) {
  let state = stateAfter(flags, layout, all.slice(0, version));
  let beforeLast = state.position;
  const actions = [];
  for (const action of all.slice(version, version + MAX_BATCH)) {
    if (action === "resign") break;
    actions.push(action);
    beforeLast = state.position;
    state = act(layout, state, action);
    if (showsUnknown(state.position)) break;
  }
  return { actions, beforeLast };
}

/**
 * Replace the kept copy by the server's record.
 * @param {KeptGame} kept
 * @param {boolean} goOn whether to keep unsent actions that continue that record
 */
async function startOver(kept, goOn) {
  const truth = await download(await fetchGame(kept.game.id));
  const { key, actions, revision } = keptGame(kept.key) ?? kept;
  const fits = goOn && truth.game.version !== kept.game.version && isStartOf(truth.actions, actions);
  // Usually another tab has delivered them. The revision then stays, or that tab's next actions would be dropped.
  const routine = fits && truth.game.version > kept.game.version;
  keep({ ...truth, key, actions: fits ? actions : truth.actions, revision: revision + Number(!routine) });
}
