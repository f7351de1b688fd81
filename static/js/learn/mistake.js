// A second try at a costly decision of the player's own game. The line stops where a new card would show.
/** @import { Choice } from "../board/dialogs.js" */
/** @import { Schemas } from "../shared/types.js" */
import { showsUnknown } from "../rules/steps.js";
import { addressOf } from "../shared/addresses.js";
import { api, asProblem } from "../shared/api.js";
import { modeTitle } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { withKey } from "../shared/repeating.js";
import { Line } from "./line.js";
import { setFailure, setHeading, setTask } from "./panel.js";
import { showSolution } from "./solution.js";

const LONGEST_LINE = 100;

/** @type {(game: string, after: number, onwards?: Choice) => Promise<void>} */
export async function showMistake(game, after, onwards) {
  try {
    const mistake = await api("GET", "/api/v1/games/{game_id}/mistakes/{after}", { path: { game_id: game, after } });
    history.replaceState(null, "", addressOf(`/games/${game}/mistakes/${after}`));
    setHeading(_("Your game, move %(move)s", { move: after + 1 }), modeTitle(mistake));
    /** @type {Choice} */
    const toReport = {
      label: _("Back to the report"),
      style: "primary",
      path: `/games/${game}/replay?played=${after}`,
    };
    playMistake(mistake, { game_id: game, after }, onwards ?? toReport);
  } catch (error) {
    setFailure(error, () => showMistake(game, after, onwards));
  }
}

/** @type {(mistake: Schemas["MistakeView"], path: {game_id: string, after: number}, onwards: Choice) => void} */
function playMistake(mistake, path, onwards) {
  const { columns, flags, stock_rows, completed, cost, steps, secret } = mistake;
  const start = { columns, flags, stock_rows, completed };
  let [judging, passed, branching] = [false, false, false];
  const undo = { label: _("Undo"), act: () => judging || line.undo() };
  /** @type {Line} */
  const line = new Line(start, {
    changed,
    whyNot: () => (line.actions.length < LONGEST_LINE ? null : _("That line is too long. Undo some of it.")),
    commands: { undo: undo.act },
  });
  const better = { label: _("Better line"), act: reveal };
  const playOn = secret ? [] : [{ label: _("Play on from here"), act: branch }];

  /** @param {string[]} actions */
  const send = (actions) =>
    api("POST", "/api/v1/games/{game_id}/mistakes/{after}/attempts", { path, body: { actions } });

  function changed() {
    line.isOpen = !showsUnknown(line.position) && line.position.completed.length === completed.length;
    if (!line.isOpen) return judge();
    setTask({
      text: _("Find a better line than the one you played."),
      note: _("Yours cost %(cost)s. Play until a card would turn, a row is dealt or a run is complete.", { cost }),
      choices: [undo, better],
    });
  }

  async function judge() {
    judging = true;
    setTask({ text: _("The expert is looking at your line…") });
    try {
      const verdict = await send(line.actions);
      passed ||= verdict.passed;
      /** @type {Choice} */
      const retry = { label: _("Try again"), style: "primary", act: restart };
      setTask({
        text: verdict.passed ? _("Well found!") : _("Not yet."),
        note: verdict.reason,
        good: verdict.passed,
        choices: verdict.passed ? [onwards, ...playOn] : [retry, undo, better],
      });
    } catch (error) {
      setFailure(error, judge);
    }
    judging = false;
  }

  function restart() {
    line.rewind(0);
    changed();
  }

  function reveal() {
    // Giving up is a miss, so the decision comes back.
    if (!passed) send([]).catch(asProblem);
    showSolution(start, steps, { text: _("That is the better line."), choices: [onwards, ...playOn] });
  }

  async function branch() {
    if (branching) return;
    branching = true;
    try {
      const body = { moves: path.after };
      const game = await withKey(path, (key) =>
        api("POST", "/api/v1/games/{game_id}/branch", { path: { game_id: path.game_id }, body, key }),
      );
      location.assign(addressOf(`/games/${game.id}?from=${path.game_id}`));
    } catch (error) {
      setFailure(error, branch);
    }
    branching = false;
  }

  changed();
}
