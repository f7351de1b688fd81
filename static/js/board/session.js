// The game being played. Every input is either shown and kept, or refused with a word.
/** @import { KeptGame } from "../offline/kept.js" */
/** @import { State } from "../rules/history.js" */
/** @import { Game, Position } from "../shared/types.js" */
/** @import { Cause } from "./subject.js" */
import { catchUp, deliver, onRefusal } from "../offline/delivery.js";
import { isDelivered, isOver, isStartOf, keep, keptGame, onKept } from "../offline/kept.js";
import { parseMove } from "../rules/cards.js";
import { act, stateAfter, summaryOf, whyNot } from "../rules/history.js";
import { showsUnknown, touchesUnknown } from "../rules/steps.js";
import { afterPaint } from "../shared/dom.js";
import { _, word } from "../shared/language.js";
import { describeAction, describeChanges } from "../table/words.js";
import { announce, refuse, tell } from "./messages.js";

/** How long another tab is left to deliver its own moves. */
const OTHER_TAB_MS = 2000;

/** @type {Game | null} The game as the player sees it, ahead of the server. */
export let shown = null;
/** @type {KeptGame} */
export let kept;
/** @type {State} */
let state;
/** @type {string[] | null} What the input being handled should make of the actions. */
let entering = null;
/** @type {((game: Game, cause: Cause) => void)[]} */
const listeners = [];

/** @param {(typeof listeners)[number]} listener */
export const onChange = (listener) => listeners.push(listener);

export const isSaved = () => isDelivered(kept);

/** Changes with every action, and with the game. */
export const moment = () => `${kept.key} ${kept.revision} ${kept.actions.length}`;

/** The game, once the server has every action. Rejects if it cannot be reached now. */
export async function savedGame() {
  const problem = await deliver(kept.key);
  if (problem) throw problem;
  return kept.game;
}

/** @param {KeptGame} next */
export function open(next) {
  shown = null;
  publish(keep({ ...next, touchedAt: Date.now() }), "reset");
  if (!isSaved()) deliver(kept.key);
}

/** Catch up with the server, either way. */
export function synchronise() {
  return isSaved() ? catchUp(kept) : savedGame();
}

/**
 * Show actions at once and keep them for the server, or refuse them all.
 * @param {...string} actions
 */
export function play(...actions) {
  if (!shown) return;
  let after = state;
  /** @type {Position[]} */
  const positions = [state.position];
  for (const action of actions) {
    if (isOver(shown)) return refuse(_("This game is over."));
    if (action === "resign") break;
    if (touchesUnknown(after.position, parseMove(action) ?? action)) return refuseUnknown();
    const refusal = whyNot(shown.flags, after, action);
    if (refusal) return refuse(word(refusal), refusal.columns);
    after = act(kept.layout, after, action);
    positions.push(after.position);
  }
  const { key } = kept;
  const stored = keptGame(key) ?? kept;
  // Another tab may have stored a move whose storage event has not arrived yet.
  if (stored.actions.join() !== kept.actions.join()) {
    publish(stored, "reset");
    return tell(_("This game was played on elsewhere. Here is where it stands now."));
  }
  entering = [...kept.actions, ...actions];
  const times = entering.map((_action, index) =>
    index < kept.actions.length ? (stored.times?.[index] ?? null) : Date.now(),
  );
  keep({ ...stored, actions: entering, times, touchedAt: Date.now() });
  positions
    .slice(1)
    .forEach((position, index) => announce(() => describeAction(actions[index], positions[index], position)));
  afterPaint(() => deliver(key));
}

export const refuseUnknown = () => refuse(_("That has to wait until the server has turned the new card."));

/** @type {(next: KeptGame, cause: Cause) => void} */
function publish(next, cause) {
  const { game, layout, actions } = next;
  const goesOn = cause !== "reset" && layout.join() === kept.layout.join();
  state = goesOn
    ? stateAfter(game.flags, layout, actions.slice(kept.actions.length), state)
    : stateAfter(game.flags, layout, actions);
  kept = next;
  const status = isOver(game) ? game.status : actions.at(-1) === "resign" ? "resigned" : null;
  const over = status && { status, can_deal: false, can_undo: false, can_redo: false };
  shown = { ...game, ...summaryOf(game.flags, state), ...over };
  for (const listener of listeners) listener(shown, cause);
}

onKept((next, fromOtherTab) => {
  const { key, actions } = next;
  if (fromOtherTab && !isDelivered(next)) setTimeout(deliver, OTHER_TAB_MS, key);
  if (!shown || key !== kept.key) return;
  const [before, own, wasSaved] = [shown, entering, isSaved()];
  entering = null;
  const goesOn = isStartOf(own ?? kept.actions, actions);
  const added = actions.length > kept.actions.length;
  publish(next, goesOn && own ? "input" : goesOn && !added ? "answer" : "reset");
  if (!goesOn && next.game.status === "expired") tell(_("The contest ended before your last move arrived."));
  else if (!goesOn || (added && !own && !wasSaved && !fromOtherTab)) {
    tell(_("This game was played on elsewhere. Here is where it stands now."));
  } else if (added && !own) announce(_("Caught up with moves made elsewhere."));
  else if (!own && showsUnknown(before) && describeChanges(before, shown)) announce(describeChanges(before, shown));
});

onRefusal((key, detail) => key === kept?.key && tell(detail));
