// From seed to cards, as `spider_daily/rules/seeds.py` has it.
import { sha256 } from "./sha256.js";

/**
 * The seed as the server would keep it. Null for one that it would refuse, or that only it can deal.
 * @param {string} given
 */
export function plainSeed(given) {
  const seed = given.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "").normalize("NFC");
  return /^[^\p{Cc}\p{Cs}]{1,128}$/u.test(seed) && !seed.startsWith("pysol:") ? seed : null;
}

/**
 * The 104 cards in the order dealt: round the columns, then the stock.
 * @type {(seed: string, suits: number) => string[]}
 */
export function cardsFor(seed, suits) {
  const cards = Array.from({ length: 104 }, (_, number) => ({
    name: "A23456789TJQK"[number % 13] + "SHDC"[Math.floor(number / 13) % suits],
    digest: sha256(`${seed}:${number}`),
  }));
  return cards.sort((one, other) => (one.digest < other.digest ? -1 : 1)).map((card) => card.name);
}
