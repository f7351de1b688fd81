// For each puzzle and line on standard input: every move that the browser then allows, and whether it reaches the goal.
import { readFileSync } from "node:fs";
import { moveText } from "../../static/js/rules/cards.js";
import { legalMoves } from "../../static/js/rules/judge.js";
import { FACE_DOWN, reaches } from "../../static/js/rules/puzzles.js";
import { advance, touchesUnknown } from "../../static/js/rules/steps.js";

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ columns, flags, goal, actions }) => {
  const start = { columns, stock_rows: 0, completed: [] };
  const table = actions.reduce((position, action) => advance(FACE_DOWN, position, action), start);
  const moves = [...legalMoves(flags, table)].filter((move) => !touchesUnknown(table, move)).map(moveText);
  return Object.fromEntries(moves.map((move) => [move, reaches(goal, start, advance(FACE_DOWN, table, move))]));
});
console.log(JSON.stringify(answers));
