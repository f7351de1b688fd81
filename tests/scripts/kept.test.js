import assert from "node:assert/strict";
import test from "node:test";
import { merge } from "../../static/js/offline/kept.js";

/** `actions` are letters, and those before the bar are the ones that the server has. */
function copy(actions, { status = "playing", ...others } = {}) {
  const game = { version: actions.indexOf("|"), status };
  return {
    key: "k",
    game,
    receivedAt: 1,
    layout: ["??", "??"],
    actions: [...actions.replace("|", "")],
    revision: 0,
    touchedAt: 1,
    ...others,
  };
}

function merged(one, other) {
  const both = merge(one, other);
  assert.deepEqual(merge(other, one), both, "two tabs must come to the same copy");
  return both.actions.toSpliced(both.game.version, 0, "|").join("");
}

test("an answer that one tab stores does not erase what another has played meanwhile", () => {
  assert.equal(merged(copy("ab|"), copy("a|bcd")), "ab|cd");
});

test("where copies part ways, what the server has holds", () => {
  assert.equal(merged(copy("ax|"), copy("a|bcd")), "ax|");
  assert.match(merged(copy("a|x"), copy("a|b")), /^a\|[xb]$/);
});

test("actions that were refused do not come back from an older copy", () => {
  assert.equal(merged(copy("a|", { revision: 1 }), copy("a|bc")), "a|");
});

test("nothing waits to be sent to a game that is over", () => {
  assert.equal(merged(copy("a|", { status: "expired", receivedAt: 2 }), copy("a|bc")), "a|");
});

test("cards that either copy has seen stay known", () => {
  assert.deepEqual(merge(copy("|", { layout: ["AS", "??"] }), copy("|", { layout: ["??", "2H"] })).layout, [
    "AS",
    "2H",
  ]);
});
