/** @import { Flags, Game, Mode } from "../shared/types.js" */
/** @import { KeptGame } from "./kept.js" */
import { stateAfter, summaryOf } from "../rules/history.js";
import { cardsFor } from "../rules/seeds.js";
import { storedPlayer } from "../shared/player.js";
import { randomText } from "../shared/repeating.js";

/**
 * A free game that the server will hear of later. Its key is that of the request that could not deal it.
 * @type {(mode: Mode, flags: Flags, key: string, seed?: string) => KeptGame}
 */
export function dealOffline({ variant, suits, rules }, flags, key, seed = randomText(6)) {
  const layout = cardsFor(seed, suits);
  const owner = storedPlayer() ?? "";
  /** @type {Game} */
  const game = {
    ...{ id: key, owner, variant, suits, rules, flags, seed, origin: "dealt", started_at: new Date().toISOString() },
    ...summaryOf(flags, stateAfter(flags, layout, [])),
    ...{ version: 0, elapsed_ms: 0, idle_ms: 0, legal_moves: [], last_action: null },
    ...{ contest: null, par: null, deadline: null, ranked: false, secret: false, assisted: false },
  };
  return { key, game, receivedAt: 0, layout, actions: [], revision: 0, touchedAt: Date.now() };
}
