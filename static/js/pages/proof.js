// Checking a final contest in the browser: the seed against the commitment, and the deal against the seed.
import { api, asProblem } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { sha256 } from "./sha256.js";

const REMEMBERED_CONTESTS = 100;

/** Keep the commitment of each live contest that the page shows, to compare once it is final. */
export function noteCommitments() {
  const noted = notedCommitments();
  for (const contest of document.querySelectorAll("[data-sealed]")) {
    const [id, commitment] = (contest.getAttribute("data-sealed") ?? "").split(" ");
    if (!noted.has(id)) remember("commitments", [...noted.set(id, commitment)].slice(-REMEMBERED_CONTESTS));
  }
}

/** @returns {Map<string, string>} by contest id */
function notedCommitments() {
  return new Map(recall("commitments"));
}

export async function checkProof() {
  const { id, commitment, seed, suits, game } = document.getElementById("proof")?.dataset ?? {};
  if (!id || !seed) return;
  const seenWhileOpen = notedCommitments().get(id);
  const recomputed = sha256(`${id}:${seed}`);
  const checks = [verdict(recomputed === commitment, "The seed fits the commitment.", "The seed does not fit the commitment.")];
  if (seenWhileOpen) {
    checks.push(
      verdict(
        recomputed === seenWhileOpen,
        "It is the commitment that this browser saw while the contest was open.",
        "This browser saw another commitment while the contest was open.",
      ),
    );
  }
  try {
    checks.push(await checkDeal(dealOf(seed, Number(suits)), id, game));
  } catch (error) {
    checks.push(element("li", {}, `The deal could not be checked. ${asProblem(error).message}`));
  }
  document.getElementById("checks")?.replaceChildren(...checks);
}

/**
 * The 104 cards in the order dealt.
 * @param {string} seed
 * @param {number} suits
 */
export function dealOf(seed, suits) {
  const cards = Array.from({ length: 104 }, (_, number) => ({
    name: "A23456789TJQK"[number % 13] + "SHDC"[Math.floor(number / 13) % suits],
    digest: sha256(`${seed}:${number}`),
  }));
  return cards.sort((one, other) => (one.digest < other.digest ? -1 : 1)).map((card) => card.name);
}

/**
 * Against a ranked game's record, the visitor's own if there is one; failing that, against the solver's opening.
 * @param {string[]} cards
 * @param {string} contestId
 * @param {string | undefined} gameId
 */
async function checkDeal(cards, contestId, gameId) {
  const columns = [...Array(10).keys()].map((column) => cards.filter((_, at) => at < 54 && at % 10 === column));
  const failure = "The seed does not deal the cards that were played.";
  if (gameId) {
    const { layout } = await api("GET", `/games/${gameId}/record`);
    const same = JSON.stringify([layout.columns, layout.stock]) === JSON.stringify([columns, cards.slice(54)]);
    return verdict(same, "The seed deals all 104 cards as they were played.", failure);
  }
  const { frames } = await api("GET", `/contests/${contestId}/replay`);
  const same = columns.every((column, index) => column.at(-1) === frames[0].columns[index].cards[0]);
  return verdict(same, "The seed deals the ten cards that the game opens with.", failure);
}

/**
 * @param {boolean} holds
 * @param {string} success
 * @param {string} failure
 */
function verdict(holds, success, failure) {
  return element("li", { class: holds ? "holds" : "fails" }, holds ? success : failure);
}
