// Which node shows which card. Spider has twin cards, so a node is never looked up by its face alone:
// each pile keeps what is unchanged from its bottom up, and only the cards that left are handed out again.
/** @import { Position } from "../shared/types.js" */
/** @import { Card } from "./card.js" */
import { DECK_SIZE, UNKNOWN, runOf } from "../rules/cards.js";

/** Piles 0 to 9 are the columns. */
export const STOCK = 10;
export const RUNS = 11;
/** The cards that a puzzle or a lesson leaves out. */
export const AWAY = 12;

/**
 * Each pile's faces, bottom first; null is a card's back.
 * @param {Position} position
 * @returns {(string | null)[][]}
 */
export function facesOf({ columns, stock_rows, completed }) {
  const faces = [
    ...columns.map(({ hidden, cards }) => [
      ...Array(hidden).fill(null),
      ...cards.map((card) => (card === UNKNOWN ? null : card)),
    ]),
    Array(stock_rows * 10).fill(null),
    completed.flatMap(runOf),
  ];
  return [...faces, Array(DECK_SIZE - faces.reduce((sum, pile) => sum + pile.length, 0)).fill(null)];
}

/**
 * Rearrange `piles` in place to hold `faces`.
 * @param {Card[][]} piles
 * @param {(string | null)[][]} faces
 * @returns {Map<Card, number>} the pile that each moved card came from
 */
export function rearrange(piles, faces) {
  /** @type {Map<Card, number>} */
  const origins = new Map();
  piles.forEach((pile, index) => {
    const wanted = faces[index];
    const differs = pile.findIndex(
      ({ face }, depth) => depth >= wanted.length || (face && wanted[depth] && face !== wanted[depth]),
    );
    if (differs >= 0) for (const card of pile.splice(differs)) origins.set(card, index);
  });

  const loose = [...origins.keys()];
  for (const exact of [true, false]) {
    faces.forEach((wanted, index) =>
      wanted.forEach((face, depth) => {
        if (piles[index][depth]) return;
        const found = loose.findLastIndex((card) => !exact || card.face === face);
        if (found >= 0) [piles[index][depth]] = loose.splice(found, 1);
      }),
    );
  }
  return origins;
}
