// Where everything lies on a table of a given size. Arithmetic only.
import { COLUMNS } from "../rules/cards.js";

/**
 * @typedef {{x: number, y: number, scale?: number, angle?: number}} Spot a card's top left corner, before scaling
 * @typedef {ReturnType<typeof measure>} Layout
 */

const STOCK_ROWS = 5;
const MAX_PITCH = 168;

/**
 * A wide table has the stock and the runs in a rail at its side; a tall one, in a row under the thumb.
 * @param {number} width
 * @param {number} height
 * @param {{stock: string, largeIndex: boolean}} options
 * @param {number} [columns] a lesson has fewer
 */
export function measure(width, height, { stock, largeIndex }, columns = COLUMNS) {
  const wide = width > height * 1.15;
  const across = wide ? columns + 1.2 : columns;
  const margin = width < 500 ? 1 : width * 0.01;
  const pitch = Math.min((width - 2 * margin) / across, height / 5.6, MAX_PITCH);
  const cardWidth = Math.round(pitch * (pitch < 45 ? 0.95 : 0.9));
  const cardHeight = Math.round(cardWidth * (pitch < 45 ? 1.5 : 1.4));
  const edge = (width - across * pitch + pitch - cardWidth) / 2;
  const stockOnLeft = stock === "auto" ? wide : stock === "left";
  const left = edge + (stockOnLeft ? (across - columns) * pitch : 0);
  const top = height < 400 ? 15 : 24;
  const trayTop = height - cardHeight - 10;
  const strip = Math.round(
    largeIndex ? Math.min(cardWidth * 0.66, 15 + cardWidth * 0.27) : Math.min(cardWidth * 0.47, 11 + cardWidth * 0.18),
  );
  const fan = Math.round(cardWidth * (wide ? 0.11 : 0.26));
  const runScale = wide ? 0.47 : 0.84;
  const [runWidth, runHeight] = [cardWidth * runScale, cardHeight * runScale];
  const runGap = cardWidth * 0.06;

  /** @type {(column: number) => number} */
  const columnX = (column) => Math.round(left + column * pitch);

  /** @type {(inset: number, size: number, onLeft: boolean) => number} */
  const fromSide = (inset, size, onLeft) => Math.round(onLeft ? edge + inset : width - edge - inset - size);

  /** @type {(row: number) => Spot} */
  const stockSpot = (row) => {
    const offset = Math.min(row, STOCK_ROWS - 1) * fan;
    return { x: fromSide(wide ? 0 : 4 + offset, cardWidth, stockOnLeft), y: wide ? top + offset : trayTop };
  };

  /** @type {(run: number) => Spot} */
  const runSpot = (run) => {
    const [slot, row] = wide ? [run % 2, Math.floor(run / 2)] : [run, 0];
    const y = wide ? top + cardHeight * 1.2 + 4 * fan + row * (runHeight + runGap) : trayTop + cardHeight - runHeight;
    const x = fromSide((wide ? 0 : 4) + slot * (runWidth + runGap), runWidth, wide === stockOnLeft);
    return { x: x - (cardWidth - runWidth) / 2, y: y - (cardHeight - runHeight) / 2, scale: runScale };
  };

  /** @param {number} x across the table. Gives the nearest column, and how many pitches away its middle is. */
  const nearestColumn = (x) => {
    const exact = (x - left - cardWidth / 2) / pitch;
    const column = Math.max(0, Math.min(columns - 1, Math.round(exact)));
    return { column, offset: exact - column };
  };

  const bottom = wide ? height - 4 : trayTop - 8;
  // Narrow cards overlap less than reading needs, so that each is large enough to touch.
  const roomyStep = pitch < 45 ? Math.round(cardWidth * 0.72) : strip + 1;
  return {
    width,
    height,
    wide,
    pitch,
    cardWidth,
    cardHeight,
    top,
    bottom,
    strip,
    roomyStep,
    columnX,
    stockSpot,
    runSpot,
    nearestColumn,
  };
}

/**
 * The top edge of each card of a column, and the strip left for an index. A long column first squeezes its
 * face-down cards, then its indexes; before those get small, its last card runs off a wide table's edge.
 * @param {Layout} layout
 * @param {number} hidden
 * @param {number} faceUp
 */
export function spread({ wide, top, bottom, cardWidth, cardHeight, strip, roomyStep }, hidden, faceUp) {
  const covered = Math.max(faceUp - 1, 0);
  const room = bottom - top - cardHeight;
  const roomyDown = Math.max(7, cardWidth * 0.11);
  const tightDown = Math.max(wide ? 2 : 3, cardWidth * 0.04);
  const down = Math.min(roomyDown, Math.max(tightDown, (room - covered * roomyStep) / (hidden || 1)));
  const fitting = (/** @type {number} */ space) => (space - hidden * down) / (covered || 1);
  const overhang = wide ? cardHeight - strip * 0.85 : 0;
  const step = Math.min(roomyStep, Math.max(fitting(room), Math.min(strip * 0.85, fitting(room + overhang))));
  const tops = Array.from({ length: hidden + faceUp }, (_, index) =>
    Math.round(top + Math.min(index, hidden) * down + Math.max(index - hidden, 0) * step),
  );
  return { tops, strip: Math.min(strip, Math.floor(step)) };
}
