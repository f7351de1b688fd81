// A face is two background images: the index, and below it a picture or one big suit. As elements, the
// hundreds of shapes on a table would cost the browser time in every frame.
import { rankOf } from "../rules/cards.js";
import { ACE, COURTS } from "./pictures.js";

/** @typedef {{kind: "large" | "pictures" | "plain", imageOf: (card: string) => string}} Faces */

const PICTURE_WIDTH = 62;
/** @type {Record<string, string>[]} */
const [TWO_COLOURS, FOUR_COLOURS] = [
  { S: "#1b2128", H: "#bf1028", D: "#bf1028", C: "#1b2128" },
  { S: "#1b2128", H: "#bf1028", D: "#1252c4", C: "#0a6b30" },
];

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

/** @type {Map<string, string>} */
const drawn = new Map();

/** @type {(options: {fourColours: boolean, largeIndex: boolean}, cardWidth: number) => Faces} */
export function facesFor({ fourColours, largeIndex }, cardWidth) {
  const kind = largeIndex ? "large" : cardWidth >= PICTURE_WIDTH ? "pictures" : "plain";
  const imageOf = (/** @type {string} */ card) => {
    const colour = (fourColours ? FOUR_COLOURS : TWO_COLOURS)[card[1]];
    const key = card + kind + colour;
    const body = () =>
      kind === "pictures"
        ? image("0 0 80 96", colour, picture(card))
        : image("0 0 100 100", colour, pips(card[1], 100, [[50, 50]]));
    if (!drawn.has(key)) drawn.set(key, `${index(card, colour, largeIndex)}, ${body()}`);
    return drawn.get(key) ?? "";
  };
  return { kind, imageOf };
}

/** @type {Map<string, HTMLImageElement>} Held, so that the browser keeps them read. */
const prepared = new Map();

/**
 * Have the browser read these cards' images while it is idle, rather than in the frame that turns them.
 * @type {(faces: Faces, cards: string[]) => void}
 */
export function prepare(faces, [card, ...rest]) {
  for (const [, src] of faces.imageOf(card).matchAll(/'(.*?)'/g)) {
    if (!prepared.has(src)) prepared.set(src, Object.assign(new Image(), { src }));
  }
  if (rest.length) setTimeout(prepare, 20, faces, rest);
}

/** @type {(box: string, colour: string, shapes: string) => string} */
function image(box, colour, shapes) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}" color="${colour}" fill="${colour}">${shapes}</svg>`;
  return `url('data:image/svg+xml,${svg.replace(/#/g, "%23").replace(/\s+/g, " ")}')`;
}

/** @type {(card: string, colour: string, large: boolean) => string} */
function index(card, colour, large) {
  const ten = card[0] === "T";
  const rank = `<path d="${RANK_STROKES[rankOf(card) - 1]}" fill="none" stroke="${colour}" stroke-width="3" stroke-linecap="round" stroke-linejoin="round"/>`;
  const suit = large
    ? pips(card[1], ten ? 9 : 12, [[ten ? 23.5 : 21.5, 10]])
    : pips(card[1], 14.5, [[ten ? 28.5 : 26.5, 10]]);
  return image(`0 1.5 ${large ? 28 : 37} 17`, colour, rank + suit);
}

/** @param {string} card */
function picture(card) {
  const [letter, suit] = card;
  const rank = rankOf(card);
  if (rank === 1) return ACE + pips(suit, 42, [[40, 45]]);
  if (rank > 10) return `${COURTS[letter]}<g fill="#fff">${pips(suit, 12, [[40, 87]])}</g>`;
  const [pairs, middle] = PIPS[rank - 2];
  const centres = [
    ...pairs.flatMap((y) => [
      [17, y],
      [63, y],
    ]),
    ...middle.map((y) => [40, y]),
  ];
  const size = rank > 8 ? 20 : 23;
  return (
    pips(
      suit,
      size,
      centres.filter(([, y]) => y <= 48),
    ) +
    pips(
      suit,
      -size,
      centres.filter(([, y]) => y > 48),
    )
  );
}

/**
 * @param {string} suit
 * @param {number} size negative for upside down
 * @param {number[][]} centres
 */
function pips(suit, size, centres) {
  const outline = document.querySelector(`#suit-${suit} path`)?.getAttribute("d");
  const scale = size / 100;
  const d = centres.map(([x, y]) => `M${Math.round(x / scale - 50)} ${Math.round(y / scale - 50)}${outline}`).join("");
  return `<path d="${d}" transform="scale(${scale})"/>`;
}
