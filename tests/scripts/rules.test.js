import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { crc32 } from "node:zlib";
import { UNKNOWN, moveText } from "../../static/js/rules/cards.js";
import { act, stateAfter, stateAt, summaryOf, whyNot } from "../../static/js/rules/history.js";
import { fullestCount, legalMoves } from "../../static/js/rules/judge.js";
import { cardsFor, plainSeed } from "../../static/js/rules/seeds.js";
import { bestTarget, movesFor } from "../../static/js/rules/shortcuts.js";
import { layoutSeenIn, opening } from "../../static/js/rules/steps.js";

const { games, seeds } = JSON.parse(readFileSync(new URL("games.json", import.meta.url), "utf8"));
const SPIDER = { undo: true, deal_on_empty: false, moves_mixed_groups: false };

function positionFrom(text) {
  const [head, ...drawn] = text.split("|");
  const columns = drawn.map((column) => ({ hidden: Number(column[0]), cards: column.slice(1).match(/\w\w/g) ?? [] }));
  return { columns, stock_rows: Number(head[0]), completed: [...head.slice(1)] };
}

/** Columns that are not drawn hold a king. */
const table = (...drawn) => positionFrom(["0", ...drawn, ...Array(10 - drawn.length).fill("0KD")].join("|"));

function summary(flags, state) {
  const game = summaryOf(flags, state);
  const text = [
    game.stock_rows + game.completed.join(""),
    ...game.columns.map(({ hidden, cards }) => hidden + cards.join(" ")),
  ];
  const ends = [...game.columns.keys()];
  const fullest = ends.flatMap((from) => ends.map((to) => ({ from, to, count: fullestCount(flags, game, from, to) })));
  const checksum = crc32([...[...legalMoves(flags, game)].map(moveText).sort(), ...fullest.map(moveText)].join(" "));
  const can = "d".repeat(game.can_deal) + "u".repeat(game.can_undo) + "r".repeat(game.can_redo);
  return `${text.join("|")} ; ${game.moves} ${game.undos} ${game.score} ${game.status} [${can}] ${checksum}`;
}

for (const [number, { mode, flags, layout: text, start, steps }] of games.entries()) {
  const layout = text.split(" ");

  test(`fixture game ${number}, ${mode}, goes as by the Python rules`, () => {
    let state = stateAt(start ? positionFrom(start) : opening(layout));
    for (const [action, expected] of steps) {
      const refusal = whyNot(flags, state, action);
      if (!refusal) state = act(layout, state, action);
      assert.deepEqual(refusal ?? summary(flags, state), expected, action);
    }
  });

  if (start) continue;
  test(`fixture game ${number} can be followed from the cards that it showed`, () => {
    const played = steps.filter(([, outcome]) => typeof outcome === "string");
    const positions = [opening(layout), ...played.map(([, outcome]) => positionFrom(outcome.split(" ; ")[0]))];
    const seen = layoutSeenIn(positions);
    assert.deepEqual(
      seen.map((card, index) => (card === UNKNOWN ? layout[index] : card)),
      layout,
    );
    assert.deepEqual(
      stateAfter(
        flags,
        seen,
        played.map(([action]) => action),
      ).position,
      positions.at(-1),
    );
  });
}

test("the fixture games meet every refusal that the browser can word", () => {
  const source = ["judge", "history"].map((name) =>
    readFileSync(new URL(`../../static/js/rules/${name}.js`, import.meta.url)),
  );
  const met = new Set(games.flatMap(({ steps }) => steps.map(([, outcome]) => outcome.reason)));
  assert.deepEqual(
    [...source.join().matchAll(/reason\("(\w+)"\)/g)].map(([, name]) => name).filter((name) => !met.has(name)),
    [],
  );
});

test("a seed deals what it deals on the server", () => {
  for (const [seed, cards] of Object.entries(seeds)) assert.equal(cardsFor(seed, 4).join(""), cards);
});

test("a seed is trimmed and normalised, and one that the server alone can judge is left to it", () => {
  assert.equal(plainSeed(" ha\u0308ma\u0308 \n"), "hämä");
  assert.deepEqual([" ", "a\u0001", "\ud800", "x".repeat(129), "pysol:1"].map(plainSeed), Array(5).fill(null));
});

test("a tap prefers the same suit, then any card, then an empty column", () => {
  assert.equal(bestTarget(SPIDER, table("16H", "0", "07S", "07H"), 0, 1), 3);
  assert.equal(bestTarget(SPIDER, table("16H", "0", "07S"), 0, 1), 2);
  assert.equal(bestTarget(SPIDER, table("16H", "0"), 0, 1), 1);
  assert.equal(bestTarget(SPIDER, table("06H", "0"), 0, 1), undefined);
});

test("a mixed sequence takes the fewest single moves that its empty columns allow", () => {
  const cards = ["9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"];
  for (const [groups, empty, cost] of [
    [1, 0, 1],
    [2, 0, null],
    [2, 1, 3],
    [3, 1, null],
    [3, 2, 5],
    [4, 2, 9],
    [4, 3, 7],
    [5, 2, null],
    [8, 3, 27],
  ]) {
    const position = table(`0${cards.slice(0, groups).join(" ")}`, "0TS", ...Array(empty).fill("0"));
    const moves = movesFor(SPIDER, position, { from: 0, to: 1, count: groups });
    assert.equal(moves?.length ?? null, cost, `${groups} groups, ${empty} empty`);
    if (!moves) continue;
    const after = stateAfter(SPIDER, [], moves, stateAt(position));
    assert.deepEqual([after.moves, after.position.columns[1].cards], [cost, ["TS", ...cards.slice(0, groups)]]);
  }
});

test("the column that takes a mixed sequence is no place to park it, and a broken sequence never moves", () => {
  assert.equal(movesFor(SPIDER, table("09S 8H", "0"), { from: 0, to: 1, count: 2 }), null);
  assert.equal(movesFor(SPIDER, table("09S 7H", "0TS", "0", "0"), { from: 0, to: 1, count: 2 }), null);
  assert.equal(movesFor(SPIDER, table("09S", "0TS"), { from: 0, to: 1, count: 0 }), null);
  const widow = { ...SPIDER, moves_mixed_groups: true };
  assert.deepEqual(movesFor(widow, table("09S 8H", "0TS"), { from: 0, to: 1, count: 2 }), ["0>1:2"]);
});
