// For each source on standard input: a hash of its syntax tree, and its calls of the message functions.
import { createHash } from "node:crypto";
import { stdin, stdout } from "node:process";
import { json } from "node:stream/consumers";
// ESLint's parser.
import { parse } from "espree";

const MESSAGE_FUNCTIONS = ["_", "ngettext", "pgettext", "reason"];

function describe(source) {
  const calls = [];
  const tree = JSON.stringify(parse(source, { ecmaVersion: "latest", sourceType: "module" }), (key, value) => {
    if (value?.type === "CallExpression" && MESSAGE_FUNCTIONS.includes(value.callee.name)) {
      calls.push([value.callee.name, value.arguments[0].value]);
    }
    if (key === "start" || key === "end") return undefined;
    return typeof value === "bigint" ? String(value) : value;
  });
  return { tree: createHash("sha256").update(tree).digest("hex"), calls };
}

stdout.write(JSON.stringify((await json(stdin)).map(describe)));
