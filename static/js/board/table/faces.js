import { element, svgElement } from "../../shared/dom.js";
import { rankLabel, rankOf } from "./cards.js";

// Heights of the pips in an 80 by 96 picture, for 2 to 10: those in pairs, then those down the middle.
const PIPS = [
  [[], [18, 78]],
  [[], [15, 48, 81]],
  [[16, 80], []],
  [[16, 80], [48]],
  [[14, 48, 82], []],
  [[14, 48, 82], [31]],
  [[14, 48, 82], [31, 65]],
  [[12, 36, 60, 84], [48]],
  [[12, 36, 60, 84], [24, 72]],
];

/**
 * A card's index, its picture for large cards and its one big suit for small ones.
 * @param {string} card
 */
export function drawFace(card) {
  const suit = (/** @type {string} */ name) =>
    svgElement("svg", { class: name }, svgElement("use", { href: `#suit-${card[1]}` }));
  return [
    element("b", {}, rankLabel(card)),
    suit("index-suit"),
    suit("emblem"),
    svgElement("svg", { class: "picture", viewBox: "0 0 80 96" }, ...picture(card)),
  ];
}

/** @param {string} card */
function picture(card) {
  const rank = rankOf(card);
  /** @type {(x: number, y: number, size: number, extra?: Record<string, string>) => SVGElement} */
  const pip = (x, y, size, extra = {}) =>
    svgElement("use", { href: `#suit-${card[1]}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...extra });

  if (rank === 1) return [svgElement("use", { href: "#ace" }), pip(40, 45, 42)];
  if (rank > 10) return [svgElement("use", { href: `#court-${card[0]}` }), pip(40, 87, 12, { fill: "#fff" })];
  const [pairs, middle] = PIPS[rank - 2];
  return [...pairs.flatMap((y) => [[17, y], [63, y]]), ...middle.map((y) => [40, y])].map(([x, y]) =>
    pip(x, y, rank > 8 ? 20 : 23, y > 48 ? { transform: `rotate(180 ${x} ${y})` } : {}));
}
