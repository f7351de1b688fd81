// Draws a position, for the board and the replay alike. It knows nothing of input or of the server.
/** @import { Position, Variant } from "../../shared/types.js" */
/** @import { Spot } from "./layout.js" */
import { plural } from "../untyped.js";
import { byId, setAttribute, setText } from "../../shared/dom.js";
import { Card } from "./card.js";
import { RUNS_TO_WIN, groupSize } from "./cards.js";
import { COLUMNS, measure, spread } from "./layout.js";
import { RUNS, STOCK, facesOf, rearrange } from "./piles.js";
import { webSpot } from "./web.js";
import { describeColumn } from "./words.js";

const RUN_LENGTH = 13;
const PICTURE_WIDTH = 62;

export const surface = byId("table");
export const columnNodes = /** @type {HTMLElement[]} */ ([...byId("columns").children]);
export const stockNode = byId("stock");
const runNodes = /** @type {HTMLElement[]} */ ([...byId("runs").children]);

/** @type {Card[][]} */
const piles = Array.from({ length: RUNS + 1 }, () => []);
piles[STOCK] = Array.from({ length: RUNS_TO_WIN * RUN_LENGTH }, () => new Card());

export let layout = measure(surface.clientWidth, surface.clientHeight);
/** @type {Position & {variant: Variant} | null} */
let position = null;
let celebrating = false;
/** @type {Record<string, Element[]>} */
const marked = {};

/** @param {Position & {variant: Variant}} next */
export function show(next) {
  const before = position?.variant === next.variant ? position.columns : [];
  position = next;
  celebrating &&= next.completed.length === RUNS_TO_WIN;
  surface.classList.toggle("celebrating", celebrating);
  const faces = facesOf(next);
  const heights = piles.map((pile) => pile.length);
  const origins = rearrange(piles, faces);
  // A move leaves most piles as they were, and passing over those keeps it within a frame on a slow phone.
  const changed = piles.map((pile, index) =>
    index < COLUMNS
      ? next.columns[index].cards !== before[index]?.cards
      : pile.length !== heights[index] || pile.some((card) => origins.has(card)),
  );
  place(origins, changed);
  piles.forEach((pile, index) => {
    if (!changed[index]) return;
    if (index < COLUMNS) setAttribute(columnNodes[index], "aria-label", describeColumn(next.columns[index], index));
    const lifted = index < COLUMNS ? groupSize(next.variant, next.columns[index].cards) : Infinity;
    pile.forEach((card, depth) => {
      if (origins.has(card)) card.raise();
      card.turn(faces[index][depth]);
      card.shade(depth < pile.length - lifted, depth < pile.length - lifted - 1);
    });
  });

  setAttribute(stockNode, "aria-label", `Stock: ${plural(next.stock_rows, "deal")} left`);
  setAttribute(byId("runs"), "aria-label", `${next.completed.length} of ${RUNS_TO_WIN} runs removed`);
  setText(byId("stock-rows"), next.stock_rows || "");
}

export function celebrate() {
  if (celebrating) return;
  celebrating = true;
  surface.classList.add("celebrating");
  place();
}

/** @type {(column: number, count: number) => Card[]} */
export const topCards = (column, count) => (count ? piles[column].slice(-count) : []);

/**
 * The column nearest to a point across the table, and how many pitches away its middle is.
 * @param {number} x
 */
export function nearestColumn(x) {
  const exact = (x - layout.columnX(0) - layout.cardWidth / 2) / layout.pitch;
  const column = Math.max(0, Math.min(COLUMNS - 1, Math.round(exact)));
  return { column, offset: exact - column };
}

/**
 * How many cards lie from the one at height `y` to the top of its column; 0 on bare felt.
 * @type {(column: number, y: number) => number}
 */
export function countAt(column, y) {
  const pile = piles[column];
  const depth = pile.findLastIndex(({ spot }) => spot.y <= y);
  return depth < 0 || y > pile[depth].spot.y + layout.cardHeight ? 0 : pile.length - depth;
}

/**
 * What stands for a column when it is marked: its top cards, or its empty place.
 * @param {number} column
 */
export function nodesOf(column, count = 1) {
  return piles[column].length ? topCards(column, count).map((card) => card.node) : [columnNodes[column]];
}

/**
 * Give the class `name` to these nodes and to no others.
 * @param {"target" | "aimed" | "picked" | "hinted" | "refused"} name
 * @param {Element[]} nodes
 */
export function mark(name, nodes) {
  for (const node of marked[name] ?? []) if (!nodes.includes(node)) node.classList.remove(name);
  for (const node of nodes) node.classList.toggle(name, true);
  marked[name] = nodes;
}

/**
 * @param {Map<Card, number>} [origins] the pile that each moved card came from
 * @param {boolean[]} [changed] which piles to lay out
 */
function place(origins = new Map(), changed = piles.map(() => true)) {
  const wholeDeal = [...origins.values()].filter((pile) => pile === STOCK).length > COLUMNS;
  position?.columns.forEach(({ hidden, cards }, column) => {
    if (!changed[column]) return;
    const { tops, strip } = spread(layout, hidden, cards.length);
    piles[column].forEach((card, depth) => {
      const delay = origins.get(card) === STOCK ? 1 + column * 26 + (wholeDeal ? Math.min(depth, 6) * 80 : 0) : 0;
      card.flyTo({ x: layout.columnX(column), y: tops[depth] }, delay);
      card.squeeze(strip < layout.strip ? strip : 0);
      card.bury(false);
    });
  });
  if (changed[STOCK]) placeStock();
  if (changed[RUNS]) placeRuns((card) => origins.has(card) && !wholeDeal);
}

function placeStock() {
  piles[STOCK].forEach((card, depth) => {
    card.flyTo(layout.stockSpot(Math.floor(depth / COLUMNS)));
    card.bury(depth % COLUMNS < COLUMNS - 1 && depth < piles[STOCK].length - 1);
  });
}

/** @param {(card: Card) => boolean} justRemoved */
function placeRuns(justRemoved) {
  /** @type {Spot | undefined} */
  let joined;
  piles[RUNS].forEach((card, index) => {
    const [run, depth] = [Math.floor(index / RUN_LENGTH), index % RUN_LENGTH];
    // The cards that complete a run first join it in its column; then all leave, ace first.
    const joins = joined && depth && card.spot.x !== joined.x;
    joined = joined && joins ? { x: joined.x, y: joined.y + layout.strip } : card.spot;
    if (celebrating) card.flyTo(webSpot(layout, run, depth), 700 + (RUN_LENGTH - depth) * 55 + run * 20);
    else card.flyTo(layout.runSpot(run), justRemoved(card) ? 240 + (RUN_LENGTH - depth) * 22 : 0, joined);
    card.squeeze(0);
    card.bury(depth < RUN_LENGTH - 1 && !celebrating);
  });
}

function fit() {
  const { cardWidth, cardHeight, strip, top, bottom } = layout;
  for (const [name, pixels] of Object.entries({ width: cardWidth, height: cardHeight, strip, top, bottom })) {
    surface.style.setProperty(`--card-${name}`, `${pixels}px`);
  }
  surface.classList.toggle("pictures", cardWidth >= PICTURE_WIDTH);
  surface.classList.toggle("rail", layout.wide);
  columnNodes.forEach((node, column) => putAt(node, { x: layout.columnX(column), y: 0 }));
  runNodes.forEach((node, run) => putAt(node, layout.runSpot(run)));
  const [first, last] = [layout.stockSpot(0), layout.stockSpot(4)];
  putAt(stockNode, { x: last.x, y: first.y });
  stockNode.style.width = `${cardWidth + first.x - last.x}px`;
  stockNode.style.height = `${cardHeight + last.y - first.y}px`;
  place();
}

/** @type {(node: HTMLElement, spot: Spot) => void} */
function putAt({ style }, { x, y, scale = 1 }) {
  Object.assign(style, { left: `${x}px`, top: `${y}px`, scale: scale === 1 ? "" : scale });
}

fit();
byId("cards").append(...piles[STOCK].map((card) => card.node));
surface.classList.add("ready");
new ResizeObserver(() => {
  layout = measure(surface.clientWidth, surface.clientHeight);
  fit();
}).observe(surface);
