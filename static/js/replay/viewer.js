// Shows a game's positions as the server sent them, so only what its player saw, and lines that branch from them.
/** @import { Graph } from "../report/graph.js" */
/** @import { Position, Replay } from "../shared/types.js" */
import { advance, layoutSeenIn } from "../rules/steps.js";
import { byId, setText } from "../shared/dom.js";
import { duration } from "../shared/format.js";
import { _ } from "../shared/language.js";
import { Table } from "../table/table.js";
import { describeAction, describeAdvice, spoken } from "../table/words.js";
import { load, playTo } from "./transport.js";

const table = new Table(byId("table"));
const banner = byId("banner");

export class Viewer {
  /** @type {Graph | undefined} */
  graph;
  /** The move on show, or the one at which the line on show branches. */
  at = 0;

  /**
   * @param {Replay} replay
   * @param {boolean} timed
   */
  constructor(replay, timed) {
    this.replay = replay;
    this.timed = timed;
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
   * A card that the player had not seen by then stays face down.
   * @type {(from: number, line: string[]) => void}
   */
  showBetter(from, line) {
    const { frames } = this.replay;
    const layout = layoutSeenIn(frames.slice(0, from + 1));
    /** @type {Position[]} */
    const positions = [frames[from]];
    for (const play of line) positions.push(advance(layout, positions[positions.length - 1], play));
    this.#stand(from);
    banner.hidden = false;
    load(line.length, (step, playing) => {
      setText(byId("banner-text"), _("The better line: %(done)s of %(total)s", { done: step, total: line.length }));
      const caption = step
        ? describeAction(line[step - 1], positions[step - 1], positions[step])
        : describeAdvice(line[0], positions[0]);
      this.#draw(positions[step], caption, playing, line[step]);
    });
    playTo();
  }

  /** @param {number} moves */
  #stand(moves) {
    const { frames } = this.replay;
    this.at = moves;
    this.graph?.pointAt(moves);
    setText(byId("moves"), `${moves}/${frames.length - 1}`);
    setText(byId("score"), frames[moves].score);
    setText(byId("time"), this.timed ? duration(frames[moves].elapsed_ms) : "–");
  }

  /** @type {(position: Position, caption: string, playing: boolean, next?: string | null) => void} */
  #draw(position, caption, playing, next) {
    table.show(position, this.replay.flags);
    table.pointOut(next);
    setText(byId("caption"), caption);
    // While it plays, the words would come faster than they can be spoken.
    if (!playing) setText(byId("announcements"), spoken(caption));
  }
}
