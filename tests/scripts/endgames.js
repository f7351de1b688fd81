// For each table on standard input: whether the browser calls it a dead end, and its win by joins.
import { stdin, stdout } from "node:process";
import { json } from "node:stream/consumers";
import { isDeadEnd, winByJoins } from "../../static/js/rules/endgames.js";

function verdicts({ flags, position }) {
  const steps = isDeadEnd(flags, position);
  let step = steps.next();
  while (!step.done) step = steps.next();
  return [step.value, winByJoins(position)];
}

stdout.write(JSON.stringify((await json(stdin)).map(verdicts)));
