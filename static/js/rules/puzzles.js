// A puzzle's goals. A face-down card that is uncovered stays `UNKNOWN`: nothing goes on it, and its column is not empty.
/** @import { Position, Schemas } from "../shared/types.js" */
import { DECK_SIZE, UNKNOWN } from "./cards.js";
import { showsUnknown } from "./steps.js";

/** The layout of a table on which no card is turned. */
export const FACE_DOWN = Array(DECK_SIZE).fill(UNKNOWN);

/** @param {Position} position */
const emptyColumns = ({ columns }) => columns.filter(({ cards }) => !cards.length).length;

/** @type {(goal: Schemas["PuzzleGoal"]["kind"], start: Position, position: Position) => boolean} */
export function reaches(goal, start, position) {
  if (goal === "run") return position.completed.length > start.completed.length;
  const gained = emptyColumns(position) - emptyColumns(start);
  return goal === "empty_column" ? gained > 0 : gained >= 0 && showsUnknown(position);
}
