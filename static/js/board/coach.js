// The solver's help: hints, "Can I still win?", the review of a lost game, and finishing.
/** @import { Analysis, Game, Review } from "../shared/types.js" */
/** @import { Choice } from "./dialogs.js" */
import { api, plural } from "./untyped.js";
import { asProblem } from "../shared/api.js";
import { autoplay } from "./autoplay.js";
import { ask, closeDialogs } from "./dialogs.js";
import { tell } from "./messages.js";
import { adopt, savedGame, shown } from "./session.js";
import { attempt, branch } from "./start.js";
import { parseMove } from "./table/cards.js";
import { mark, nodesOf, stockNode } from "./table/table.js";
import { describeGroup } from "./table/words.js";

const SHOW_PACE_MS = 650;
const FINISH_PACE_MS = 130;
const CLOSE = { label: "Close" };

/** @param {Game} game */
const isCurrent = (game) => shown?.id === game.id && shown.moves === game.moves;

export async function hint() {
  const game = await savedGame();
  const { action } = await api("GET", `/games/${game.id}/hint`);
  if (!isCurrent(game)) return;
  if (!action) {
    const otherwise = game.secret ? "" : ", or ask “Can I still win?” in the menu";
    return tell(`No hint: the face-up cards show no way forward. Undo${otherwise}.`);
  }
  const move = parseMove(action);
  if (!move) {
    tell("Deal a new row from the stock.");
    return mark("hinted", [stockNode]);
  }
  const group = describeGroup(game.columns[move.from].cards.slice(-move.count));
  tell(`Move ${group} from column ${move.from + 1} to column ${move.to + 1}.`);
  mark("hinted", [...nodesOf(move.from, move.count), ...nodesOf(move.to)]);
}

export function analyse() {
  return consult("analysis", (game, /** @type {Analysis} */ analysis) => {
    const { solution } = analysis;
    if (!solution) return explainNoWin(analysis);
    const show = async () => {
      adopt(await api("POST", `/games/${game.id}/assist`));
      if (isCurrent(game)) autoplay(solution, SHOW_PACE_MS);
    };
    ask(
      "Yes, you can still win",
      `The solver, which sees every card, wins from here in ${plural(solution.length, "move")}. ` +
        "Watching it marks this game as assisted.",
      [
        { label: "Keep playing", style: "primary" },
        { label: "Show me", act: () => attempt(show) },
      ],
    );
  });
}

export function finish() {
  return consult("analysis", (game, /** @type {Analysis} */ analysis) => {
    if (!analysis.solution) return explainNoWin(analysis);
    closeDialogs();
    if (isCurrent(game)) autoplay(analysis.solution, FINISH_PACE_MS);
  });
}

export function review() {
  return consult("review", (game, /** @type {Review} */ found) => {
    const { last_winnable: moves, solution, afterwards, next_action } = found;
    if (moves === null || !solution) {
      const text = "The solver found no win for this deal in the time it has. There may still be one.";
      return ask("No win found", text, [CLOSE]);
    }
    const show = async () => {
      await branch(game, moves);
      adopt(await api("POST", `/games/${shown?.id}/assist`));
      autoplay(solution, SHOW_PACE_MS);
    };
    const next = `After move ${moves + 1}, ${inWords(next_action ?? "")},`;
    const verdict =
      afterwards === "unwinnable"
        ? ` ${next} it could no longer be won.`
        : ` ${next} it found none, though there may be one.`;
    const earlier = moves ? `Winnable after move ${moves}` : "Winnable from the deal";
    ask(
      afterwards ? earlier : "Still winnable as it stands",
      `The solver wins from there in ${plural(solution.length, "move")}.${afterwards ? verdict : ""} ` +
        "Playing on makes a new, unranked game.",
      [
        { label: "Play on from there", style: "primary", act: () => attempt(() => branch(game, moves)) },
        { label: "Show me", act: () => attempt(show) },
        CLOSE,
      ],
    );
  });
}

/** @param {string} action */
function inWords(action) {
  const move = parseMove(action);
  return move ? `${plural(move.count, "card")} from column ${move.from + 1} to ${move.to + 1}` : `the ${action}`;
}

/** @param {Analysis} analysis */
function explainNoWin({ verdict }) {
  /** @type {Choice[]} */
  const choices = [{ label: "Find the last winnable move", style: "primary", act: review }, CLOSE];
  if (verdict === "unwinnable") {
    ask("Not from here", "The solver tried every way on, and none wins. Undo may help.", choices);
  } else {
    ask("The solver cannot tell", "It found no win in the time it has. There may still be one.", choices);
  }
}

/**
 * Ask the solver behind a dialog. Closing the dialog discards the answer.
 * @template T
 * @param {"analysis" | "review"} route
 * @param {(game: Game, answer: T) => void} present
 */
async function consult(route, present) {
  const text = "The solver is looking for a win. This can take several seconds.";
  const isWanted = ask("Thinking…", text, [{ label: "Cancel" }]);
  const game = await savedGame();
  try {
    const answer = await api("POST", `/games/${game.id}/${route}`, undefined, { timeoutMs: 90_000 });
    if (isWanted()) present(game, answer);
  } catch (error) {
    const { message } = asProblem(error);
    if (isWanted()) ask("No answer", message, [{ label: "Try again", act: () => consult(route, present) }, CLOSE]);
  }
}
