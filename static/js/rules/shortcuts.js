// What one gesture stands for: where a tap sends cards, and the single moves of a mixed sequence.
/** @import { Flags, Move, Position } from "../shared/types.js" */
import { COLUMNS, groupSize, moveText, rankOf, sequenceSize } from "./cards.js";
import { targetsOf } from "./judge.js";

/**
 * Where a tap sends cards: onto the longest run of their suit, else onto the shortest of another, else to an
 * empty column. Ties go to the next column on the right, so repeated taps try each in turn.
 * @type {(flags: Flags, position: Position, from: number, count: number) => number | undefined}
 */
export function bestTarget(flags, position, from, count) {
  const { hidden, cards } = position.columns[from];
  const [[, suit]] = cards.slice(-count);
  const preference = (/** @type {number} */ to) => {
    const onto = position.columns[to].cards;
    return onto.length ? sequenceSize(onto) * (onto[onto.length - 1][1] === suit ? 1 : -1) : -100;
  };
  const distance = (/** @type {number} */ to) => (to - from + COLUMNS) % COLUMNS;
  const wholeColumn = !hidden && count === cards.length;
  return targetsOf(flags, position, from, count)
    .filter((to) => position.columns[to].cards.length || !wholeColumn)
    .sort((a, b) => preference(b) - preference(a) || distance(a) - distance(b))[0];
}

/**
 * The fewest moves that carry a sequence over, parking its parts in empty columns. Null if there is no way.
 * @type {(flags: Flags, position: Position, move: Move) => string[] | null}
 */
export function movesFor(flags, { columns }, { from, to, count }) {
  const { cards } = columns[from];
  const onto = columns[to].cards.at(-1);
  if (from === to || !count || count > sequenceSize(cards, true)) return null;
  if (onto && rankOf(onto) !== rankOf(cards[cards.length - count]) + 1) return null;
  const groups = [];
  for (let rest = cards.slice(-count); rest.length; rest = rest.slice(0, -groupSize(flags, rest))) {
    groups.push(groupSize(flags, rest));
  }
  const spare = [...columns.keys()].filter((column) => column !== to && !columns[column].cards.length);
  return carry(groups, from, to, spare)?.map(moveText) ?? null;
}

/**
 * Park the upper groups, carry the lower ones, and fetch the upper. Those move twice, so they are at most half.
 * @type {(groups: number[], from: number, to: number, spare: number[]) => Move[] | null} groups: top first
 */
function carry(groups, from, to, [park, ...others]) {
  if (groups.length === 1) return [{ from, to, count: groups[0] }];
  if (park === undefined || groups.length > 2 ** (others.length + 1)) return null;
  let best = null;
  for (let parked = 1; parked <= groups.length / 2; parked++) {
    const [upper, lower] = [groups.slice(0, parked), groups.slice(parked)];
    const legs = [carry(upper, from, park, others), carry(lower, from, to, others), carry(upper, park, to, others)];
    const moves = legs.includes(null) ? null : /** @type {Move[]} */ (legs.flat());
    if (moves && (!best || moves.length < best.length)) best = moves;
  }
  return best;
}
