// Draws a position in an element. It holds no game, and knows nothing of input or of the server.
/** @import { Flags, Position } from "../shared/types.js" */
/** @import { Spot } from "./layout.js" */
import { COLUMNS, DECK_SIZE, RUN_LENGTH, RUNS_TO_WIN, groupSize, parseMove, runOf } from "../rules/cards.js";
import { isSameColumn } from "../rules/steps.js";
import { element, setAttribute, setText } from "../shared/dom.js";
import { _, ngettext } from "../shared/language.js";
import { Card } from "./card.js";
import { facesFor, prepare } from "./faces.js";
import { measure, spread } from "./layout.js";
import { onOptions, options } from "./options.js";
import { AWAY, RUNS, STOCK, facesOf, rearrange } from "./piles.js";
import { webSpot } from "./web.js";
import { describeColumn } from "./words.js";

export class Table {
  /** @type {Card[][]} */
  #piles = Array.from({ length: AWAY + 1 }, () => []);
  /** @type {Position | null} */
  #position = null;
  /** @type {Flags | null} */
  #flags = null;
  #celebrating = false;
  /** A lesson has fewer than ten. */
  columnCount = COLUMNS;
  /** @type {Record<string, Element[]>} */
  #marked = {};
  #runs = element(
    "div",
    { class: "runs", role: "img", "aria-label": _("Removed runs") },
    ...Array.from({ length: RUNS_TO_WIN }, () => element("i")),
  );
  #rowsLeft = element("b");
  #faces = facesFor(options, 0);
  /** The suits whose faces are ready. */
  #prepared = "";

  /**
   * The cards are only a picture: columns, stock and runs carry the words.
   * @param {HTMLElement} root of class `table`
   * @param {{playable?: boolean}} [settings] whether columns and stock are buttons
   */
  constructor(root, { playable = false } = {}) {
    /** @type {(name: string, label: string) => HTMLElement} */
    const part = (name, label) =>
      element(playable ? "button" : "div", {
        class: name,
        "aria-label": label,
        ...(playable ? { type: "button" } : { role: "img" }),
      });
    this.root = root;
    this.columns = Array.from({ length: COLUMNS }, (_node, column) =>
      part("column", _("Column %(column)s", { column })),
    );
    this.stock = part("stock", _("Stock"));
    this.stock.append(this.#rowsLeft);
    this.#piles[STOCK] = Array.from({ length: DECK_SIZE }, () => new Card());
    this.layout = this.#measure();
    this.#fit();
    root.append(
      element(
        "div",
        { class: "columns", role: playable ? "toolbar" : "group", "aria-label": _("Columns") },
        ...this.columns,
      ),
      this.#runs,
      element("div", { class: "deck", "aria-hidden": "true" }, ...this.#piles[STOCK].map((card) => card.node)),
      this.stock,
    );
    const refit = () => {
      if (!root.clientWidth) return;
      this.layout = this.#measure();
      this.#fit();
    };
    new ResizeObserver(refit).observe(root);
    onOptions(refit);
  }

  /** @type {(position: Position, flags: Flags) => void} */
  show(given, flags) {
    if (given.columns.length !== this.columnCount) this.#keepColumns(given.columns.length);
    const unused = Array(COLUMNS - this.columnCount).fill({ hidden: 0, cards: [] });
    const position = { ...given, columns: [...given.columns, ...unused] };
    const before = this.#flags?.moves_mixed_groups === flags.moves_mixed_groups ? this.#position?.columns : [];
    const { columns, completed, stock_rows: rows } = position;
    [this.#position, this.#flags] = [position, flags];
    this.#celebrating = this.root.classList.toggle(
      "celebrating",
      this.#celebrating && completed.length === RUNS_TO_WIN,
    );
    const [piles, faces] = [this.#piles, facesOf(position)];
    const heights = piles.map((pile) => pile.length);
    const origins = rearrange(piles, faces);
    // A move leaves most piles as they were, and passing over those keeps it within a frame on a slow phone.
    const changed = piles.map((pile, index) =>
      index < COLUMNS
        ? !isSameColumn(columns[index], before?.[index])
        : pile.length !== heights[index] || pile.some((card) => origins.has(card)),
    );
    this.#place(origins, changed);
    piles.forEach((pile, index) => {
      if (!changed[index]) return;
      if (index < COLUMNS) setAttribute(this.columns[index], "aria-label", describeColumn(columns[index], index));
      const lifted = index < COLUMNS ? groupSize(flags, columns[index].cards) : Infinity;
      pile.forEach((card, depth) => {
        const resting = index === STOCK || depth < columns[index]?.hidden;
        if (origins.has(card)) card.node.hidden = index === AWAY;
        card.rest(resting, depth);
        if (origins.has(card) && !resting) card.raise();
        card.turn(faces[index][depth], this.#faces);
        card.block(depth < pile.length - lifted);
      });
    });
    setAttribute(this.stock, "aria-label", ngettext("Stock: %(count)s deal left", "Stock: %(count)s deals left", rows));
    setAttribute(this.#runs, "aria-label", _("%(runs)s of 8 runs removed", { runs: completed.length }));
    setText(this.#rowsLeft, rows || "");
    this.#prepareFaces();
  }

  /** @param {number} count */
  #keepColumns(count) {
    [this.columnCount, this.#position] = [count, null];
    this.columns.forEach((node, column) => (node.hidden = column >= count));
    this.layout = this.#measure();
    this.#fit();
  }

  #prepareFaces() {
    for (const { cards } of this.#position?.columns ?? []) {
      const suit = cards.at(-1)?.[1] ?? "?";
      if (suit === "?" || this.#prepared.includes(suit)) continue;
      this.#prepared += suit;
      setTimeout(prepare, 100, this.#faces, runOf(suit));
    }
  }

  celebrate() {
    if (this.#celebrating) return;
    this.#celebrating = this.root.classList.toggle("celebrating", true);
    this.#place();
  }

  /** @type {(column: number, count: number) => Card[]} */
  topCards(column, count) {
    return count ? this.#piles[column].slice(-count) : [];
  }

  /**
   * How many cards lie from the one at height `y` to the top of its column; 0 on bare felt.
   * @type {(column: number, y: number) => number}
   */
  countAt(column, y) {
    const pile = this.#piles[column];
    const depth = pile.findLastIndex(({ spot }) => spot.y <= y);
    return depth < 0 || y > pile[depth].spot.y + this.layout.cardHeight ? 0 : pile.length - depth;
  }

  /**
   * What stands for a column when it is marked: its top cards, or its empty place.
   * @param {number} column
   */
  nodesOf(column, count = 1) {
    return this.#piles[column].length ? this.topCards(column, count).map((card) => card.node) : [this.columns[column]];
  }

  /**
   * Give the class `name` to these nodes and to no others.
   * @type {(name: "target" | "aimed" | "picked" | "hinted" | "hinted-place" | "refused" | "played", nodes: Element[]) => void}
   */
  mark(name, nodes) {
    for (const node of this.#marked[name] ?? []) if (!nodes.includes(node)) node.classList.remove(name);
    for (const node of nodes) node.classList.toggle(name, true);
    this.#marked[name] = nodes;
  }

  /**
   * Mark the cards of a move and where they go, or the stock for a deal.
   * @param {string | null | undefined} action
   */
  pointOut(action) {
    const move = parseMove(action ?? "");
    this.mark("hinted", move ? this.nodesOf(move.from, move.count) : action === "deal" ? [this.stock] : []);
    this.mark("hinted-place", move ? this.nodesOf(move.to) : []);
  }

  #measure() {
    return measure(this.root.clientWidth, this.root.clientHeight, options, this.columnCount);
  }

  /**
   * @param {Map<Card, number>} [origins] the pile that each moved card came from
   * @param {boolean[]} [changed] which piles to lay out
   */
  #place(origins = new Map(), changed = this.#piles.map(() => true)) {
    const { layout } = this;
    const wholeDeal = [...origins.values()].filter((pile) => pile === STOCK).length > COLUMNS;
    this.#position?.columns.forEach(({ hidden, cards }, column) => {
      if (!changed[column]) return;
      const { tops, strip } = spread(layout, hidden, cards.length);
      this.#piles[column].forEach((card, depth) => {
        const delay = origins.get(card) === STOCK ? 1 + column * 26 + (wholeDeal ? Math.min(depth, 6) * 80 : 0) : 0;
        card.flyTo({ x: layout.columnX(column), y: tops[depth] }, delay);
        card.squeeze(strip < layout.strip && depth >= hidden ? strip : 0);
        card.bury(false);
      });
    });
    if (changed[STOCK]) this.#placeStock();
    if (changed[RUNS]) this.#placeRuns((card) => origins.has(card) && !wholeDeal);
  }

  #placeStock() {
    this.#piles[STOCK].forEach((card, depth, pile) => {
      card.flyTo(this.layout.stockSpot(Math.floor(depth / COLUMNS)));
      card.bury(depth % COLUMNS < COLUMNS - 1 && depth < pile.length - 1);
    });
  }

  /** @param {(card: Card) => boolean} justRemoved */
  #placeRuns(justRemoved) {
    const { layout } = this;
    /** @type {Spot | undefined} */
    let joined;
    this.#piles[RUNS].forEach((card, index) => {
      const [run, depth] = [Math.floor(index / RUN_LENGTH), index % RUN_LENGTH];
      // The cards that complete a run first join it in its column; then all leave, ace first.
      const joins = joined && depth && card.spot.x !== joined.x;
      joined = joined && joins ? { x: joined.x, y: joined.y + layout.strip } : card.spot;
      if (this.#celebrating) card.flyTo(webSpot(layout, run, depth), 700 + (RUN_LENGTH - depth) * 55 + run * 20);
      else card.flyTo(layout.runSpot(run), justRemoved(card) ? 240 + (RUN_LENGTH - depth) * 22 : 0, joined);
      card.squeeze(0);
      card.bury(depth < RUN_LENGTH - 1 && !this.#celebrating);
    });
  }

  #fit() {
    const { root, layout, stock } = this;
    const { cardWidth, cardHeight, strip, top, bottom } = layout;
    for (const [name, pixels] of Object.entries({ width: cardWidth, height: cardHeight, strip, top, bottom })) {
      root.style.setProperty(`--card-${name}`, `${pixels}px`);
    }
    this.#faces = facesFor(options, cardWidth);
    this.#prepared = "";
    root.dataset.faces = this.#faces.kind;
    root.classList.toggle("rail", layout.wide);
    this.columns.forEach((node, column) => putAt(node, { x: layout.columnX(column), y: 0 }));
    this.#runs.querySelectorAll("i").forEach((node, run) => putAt(node, layout.runSpot(run)));
    const [first, last] = [layout.stockSpot(0), layout.stockSpot(4)];
    putAt(stock, { x: Math.min(first.x, last.x), y: first.y });
    stock.style.width = `${cardWidth + Math.abs(first.x - last.x)}px`;
    stock.style.height = `${cardHeight + last.y - first.y}px`;
    for (const card of this.#piles.flat()) card.turn(card.face, this.#faces);
    this.#place();
  }
}

/** @type {(node: HTMLElement, spot: Spot) => void} */
function putAt({ style }, { x, y, scale = 1 }) {
  Object.assign(style, { left: `${x}px`, top: `${y}px`, scale: scale === 1 ? "" : scale });
}
