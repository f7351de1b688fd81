import { svgElement } from "../../shared/dom.js";
import { rankOf } from "./cards.js";

// Ranks are strokes on a grid 20 high, not text: a font's "10" is too wide and its "J" hangs below the strip.
const RANK_STROKES = [
  "M2.4 16.5l5-13 5 13M4 12.9h6.8",
  "M2.9 6.8c.3-4.6 8.5-4.6 8.5.1 0 3.5-6 5.6-8.5 9.6h8.8",
  "M3.1 5.7c1.4-3.3 7.9-3 7.9.9 0 2.2-2.1 3.1-4.1 3.1 2.5 0 4.5 1.1 4.5 3.4 0 4.3-7.3 4.6-8.7 1.1",
  "M10 16.5v-13l-7.6 9.7h10",
  "M11 3.5H4.2l-.8 6.2c3-2.3 8-1.4 8 2.7 0 4.8-7 5.4-8.6 2",
  "M10.6 4.5C6.4 1.8 2.7 4.5 2.7 11.5c0 7 8.9 6.6 8.9 1 0-4.9-7.7-5.2-8.9-.7",
  "M2.6 3.5h9l-6 13",
  "M7.1 9.6a3.8 3.1 0 1 1 .1 0 4.4 3.5 0 1 1-.1 0z",
  "M3.7 15.5c4.2 2.7 7.9 0 7.9-7 0-7-8.9-6.6-8.9-1 0 4.9 7.7 5.2 8.9.7",
  "M1.8 5.3l2.6-1.8v13M9 10c0-8.8 8-8.8 8 0s-8 8.8-8 0z",
  "M10.4 3.5v8.8c0 5.6-7.4 5.6-7.7.9",
  "M2.6 10c0-8.8 10.4-8.8 10.4 0S2.6 18.8 2.6 10zm6.2 2.3 4.8 4.6",
  "M3.1 3.5v13m8.5-13-8.3 8.2m3.3-2.9 5.5 7.7",
];

// Heights of the pips in an 80 by 96 picture, for 2 to 10: those in pairs, then those down the middle.
const PIPS = [
  [[], [18, 78]],
  [[], [15, 48, 81]],
  [[16, 80], []],
  [[16, 80], [48]],
  [[14, 48, 82], []],
  [[14, 48, 82], [31]],
  [
    [14, 48, 82],
    [31, 65],
  ],
  [[12, 36, 60, 84], [48]],
  [
    [12, 36, 60, 84],
    [24, 72],
  ],
];

/**
 * A card's index, and below it a picture on a large card or one big suit on a small one.
 * @param {string} card
 */
export function drawFace(card) {
  const [, suit] = card;
  const rank = rankOf(card);
  const stroke = svgElement("path", { class: "rank", d: RANK_STROKES[rank - 1] });
  const beside = pips(suit, 14.5, [[rank === 10 ? 28.5 : 26.5, 10]]);
  return [
    svgElement("svg", { class: "index", viewBox: "0 0 37 20" }, stroke, beside),
    svgElement("svg", { class: "emblem", viewBox: "0 0 100 100" }, pips(suit, 100, [[50, 50]])),
    svgElement("svg", { class: "picture", viewBox: "0 0 80 96" }, ...picture(card)),
  ];
}

/** @param {string} card */
function picture(card) {
  const [letter, suit] = card;
  const rank = rankOf(card);
  if (rank === 1) return [svgElement("use", { href: "#ace" }), pips(suit, 42, [[40, 45]])];
  if (rank > 10) return [svgElement("use", { href: `#court-${letter}` }), pips(suit, 12, [[40, 87]], "crest")];
  const [pairs, middle] = PIPS[rank - 2];
  const centres = [
    ...pairs.flatMap((y) => [
      [17, y],
      [63, y],
    ]),
    ...middle.map((y) => [40, y]),
  ];
  const size = rank > 8 ? 20 : 23;
  return [
    pips(
      suit,
      size,
      centres.filter(([, y]) => y <= 48),
    ),
    pips(
      suit,
      -size,
      centres.filter(([, y]) => y > 48),
    ),
  ];
}

/**
 * Several pips as one path: every separately placed shape costs the browser time in each frame.
 * @param {string} suit
 * @param {number} size negative for upside down
 * @param {number[][]} centres
 */
function pips(suit, size, centres, name = "") {
  const outline = document.querySelector(`#suit-${suit} path`)?.getAttribute("d");
  const scale = size / 100;
  const d = centres.map(([x, y]) => `M${x / scale - 50} ${y / scale - 50}${outline}`).join("");
  return svgElement("path", { class: name, d, transform: `scale(${scale})` });
}
