// For each table on standard input: every play that the browser's rules allow, with the columns after it.
import { stdin, stdout } from "node:process";
import { json } from "node:stream/consumers";
import { moveText } from "../../static/js/rules/cards.js";
import { legalMoves, whyNotDealt } from "../../static/js/rules/judge.js";
import { advance } from "../../static/js/rules/steps.js";

function outcomes({ flags, layout, position }) {
  const plays = [...legalMoves(flags, position)].map(moveText).concat(whyNotDealt(flags, position) ? [] : ["deal"]);
  return plays.map((play) => [play, advance(layout, position, play).columns]);
}

stdout.write(JSON.stringify((await json(stdin)).map(outcomes)));
