// The parts of the board that load by themselves, once a game or an option calls for them.
/** @import { Game } from "../shared/types.js" */
import { asProblem } from "../shared/api.js";
import { onOptions, options } from "../table/options.js";
import { onRefused } from "./messages.js";
import { onDemand } from "./on-demand.js";
import { onChange, shown } from "./session.js";

/**
 * Gives a function that runs `use` with the module: at once if it is loaded, else only if it is `wanted`.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {(wanted: boolean, use: (module: T) => void) => void}
 */
function lazy(load) {
  /** @type {T | undefined} */
  let module;
  /** @type {((module: T) => void) | null} */
  let waiting = null;
  return (wanted, use) => {
    if (module) return use(module);
    if (wanted && !waiting)
      onDemand(load)
        .then((loaded) => waiting?.((module = loaded)), asProblem)
        .finally(() => (waiting = null));
    if (wanted || waiting) waiting = use;
  };
}

const withRace = lazy(() => import("./race.js"));
const withFinishing = lazy(() => import("./finishing.js"));
const withEffects = lazy(() => import("./effects.js"));
const wantsEffects = () => options.sound || options.vibration;

/** @param {Game} game */
const hiddenIn = ({ columns }) => columns.reduce((sum, { hidden }) => sum + hidden, 0);

/** @type {(before: Game, after: Game) => import("./effects.js").Effect} */
function effectOf(before, after) {
  if (after.completed.length > before.completed.length) return after.status === "won" ? "win" : "run";
  if (after.stock_rows < before.stock_rows) return "deal";
  return hiddenIn(after) < hiddenIn(before) ? "turn" : "move";
}

export function loadExtras() {
  let last = shown;
  onChange((game, cause) => {
    const mayBeOver = game.status === "playing" && !game.can_deal;
    withRace(game.ranked, ({ followRace }) => followRace(game));
    withFinishing(mayBeOver, ({ considerFinishing }) => considerFinishing(game, mayBeOver));
    const effect = cause === "input" && last && effectOf(last, game);
    withEffects(wantsEffects(), ({ playEffect }) => effect && playEffect(effect));
    last = game;
  });
  onRefused(() => withEffects(false, ({ playEffect }) => playEffect("refusal")));
  let wanted = `${options.sound} ${options.vibration}`;
  onOptions(() => {
    const sample = wanted !== (wanted = `${options.sound} ${options.vibration}`);
    withEffects(wantsEffects(), ({ playEffect }) => sample && playEffect("turn"));
  });
}
