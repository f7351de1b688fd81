// Shows a game's positions as the server sent them, so only what its player saw, and lines that branch from them.
/** @import { Graph } from "../report/graph.js" */
/** @import { Decision } from "../report/parts.js" */
/** @import { Position, Replay, Schemas } from "../shared/types.js" */
import { parseMove } from "../rules/cards.js";
import { advance, layoutSeenIn } from "../rules/steps.js";
import { byId, setText } from "../shared/dom.js";
import { duration } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { Table } from "../table/table.js";
import { describeAction, describeAdvice, spoken } from "../table/words.js";
import { load, playTo } from "./transport.js";

const table = new Table(byId("table"));
const banner = byId("banner");
const rest = byId("banner-rest");

export class Viewer {
  /** @type {Graph | undefined} */
  graph;
  /** The move on show, or the one at which the line on show branches. */
  at = 0;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    byId("banner-close").addEventListener("click", () => {
      this.goTo(this.at);
      byId("toggle").focus();
    });
  }

  /** @param {number} moves */
  goTo(moves, pointingUntil = 0) {
    const { frames } = this.replay;
    banner.hidden = true;
    load(
      frames.length - 1,
      (step, playing) => {
        const frame = frames[step];
        const caption = frame.action ? describeAction(frame.action, frames[step - 1], frame) : _("The opening deal.");
        this.#stand(step);
        this.#draw(frame, caption, playing, step >= moves && step < pointingUntil ? frames[step + 1]?.action : null);
      },
      moves,
    );
  }

  /** @type {(from: number, to: number) => void} */
  showPlayed(from, to) {
    this.goTo(from, to);
    playTo(to);
  }

  /**
   * Plays up to the key move, and marks it beside the move that was played. What follows it is left for "The rest".
   * A card that the player had not seen by then stays face down.
   * @type {(decision: Decision, line: string[]) => void}
   */
  showBetter({ after: from, key_move: key = null, steps = [], played }, line) {
    const { frames } = this.replay;
    const layout = layoutSeenIn(frames.slice(0, from + 1));
    /** @type {Position[]} */
    const positions = [frames[from]];
    for (const play of line) positions.push(advance(layout, positions[positions.length - 1], play));

    /** @type {(total: number, first: number) => void} */
    const show = (total, first) => {
      rest.hidden = total === line.length;
      load(
        total,
        (step, playing) => {
          const [position, next] = [positions[step], step < total ? line[step] : null];
          const counted = _("The better line: %(done)s of %(total)s", { done: step, total });
          setText(byId("banner-text"), step === key ? _("Key move") : counted);
          const caption = next ? (steps[step]?.text ?? describeAdvice(next, position)) : _("The line ends here.");
          this.#draw(position, next || rest.hidden ? caption : _("That is the idea."), playing, next);
          if (step === key && played) table.mark("played", nodesOfPlayed(played, position));
        },
        first,
      );
    };
    const cut = key === null ? line.length : key + 1;
    rest.onclick = () => {
      byId("toggle").focus();
      show(line.length, cut - 1);
      playTo();
    };
    this.#stand(from);
    banner.hidden = false;
    show(cut, 0);
    if (key !== 0) playTo(key ?? cut);
  }

  /** @param {number} moves */
  #stand(moves) {
    const { frames } = this.replay;
    this.at = moves;
    this.graph?.pointAt(moves);
    setText(byId("moves"), `${moves}/${frames.length - 1}`);
    setText(byId("score"), frames[moves].score);
    setText(byId("time"), this.replay.timed ? duration(frames[moves].elapsed_ms) : "–");
  }

  /** @type {(position: Position, caption: string, playing: boolean, next?: string | null) => void} */
  #draw(position, caption, playing, next) {
    table.show(position, this.replay.flags);
    table.pointOut(next);
    table.mark("played", []);
    setText(byId("caption"), caption);
    // While it plays, the words would come faster than they can be spoken.
    if (!playing) setText(byId("announcements"), spoken(caption));
  }
}

/**
 * The cards that the player moved instead, while they still lie there, or the stock for a deal.
 * @type {(played: Schemas["PlayedView"], position: Position) => Element[]}
 */
function nodesOfPlayed({ action, card }, { columns }) {
  const move = parseMove(action);
  if (!move) return [table.stock];
  return columns[move.from].cards.at(-move.count) === card ? table.nodesOf(move.from, move.count) : [];
}
