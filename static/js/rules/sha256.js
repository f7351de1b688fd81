// SHA-256 (FIPS 180-4). Browsers have it, but not on a plain-HTTP address, where a club's server may well be.

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const firstBitsOfFraction = (/** @type {number} */ root) => ((root % 1) * 2 ** 32) | 0;
const INITIAL = PRIMES.slice(0, 8).map((prime) => firstBitsOfFraction(Math.sqrt(prime)));
const ROUND_CONSTANTS = PRIMES.map((prime) => firstBitsOfFraction(Math.cbrt(prime)));

/**
 * The digest of the text's UTF-8 bytes, in hexadecimal.
 * @param {string} text
 */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 4, bytes.length * 8);

  let hash = INITIAL;
  for (let offset = 0; offset < padded.length; offset += 64) hash = compress(hash, schedule(message, offset));
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/**
 * @param {number} word
 * @param {number} bits
 */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/**
 * @param {DataView} message
 * @param {number} offset
 */
function schedule(message, offset) {
  const words = Array.from({ length: 16 }, (_, index) => message.getInt32(offset + 4 * index));
  for (let index = 16; index < 64; index++) {
    const [far, near] = [words[index - 15], words[index - 2]];
    const mixedFar = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const mixedNear = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words.push((words[index - 16] + mixedFar + words[index - 7] + mixedNear) | 0);
  }
  return words;
}

/**
 * @param {number[]} hash
 * @param {number[]} words
 */
function compress(hash, words) {
  let state = hash;
  words.forEach((word, round) => {
    const [a, b, c, d, e, f, g, h] = state;
    const first =
      h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[round] + word;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    state = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return hash.map((word, index) => (word + state[index]) | 0);
}
