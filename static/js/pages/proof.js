// Checking a final contest in the browser: the seed against the commitment, and the deal against the seed.
import { cardsFor } from "../rules/seeds.js";
import { sha256 } from "../rules/sha256.js";
import { api, asProblem } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { recall, remember } from "../shared/storage.js";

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
  if (!id || !seed || document.querySelector("#checks .holds + .holds:last-child, #checks .fails")) return;
  const seenWhileOpen = notedCommitments().get(id);
  const recomputed = sha256(`${id}:${seed}`);
  const checks = [
    verdict(recomputed === commitment, _("The seed fits the commitment."), _("The seed does not fit the commitment.")),
  ];
  if (seenWhileOpen) {
    checks.push(
      verdict(
        recomputed === seenWhileOpen,
        _("It is the commitment that this browser saw while the contest was open."),
        _("This browser saw another commitment while the contest was open."),
      ),
    );
  }
  try {
    checks.push(await checkDeal(cardsFor(seed, Number(suits)), id, game));
  } catch (error) {
    checks.push(element("li", {}, _("The deal could not be checked. %(cause)s", { cause: asProblem(error).message })));
  }
  document.getElementById("checks")?.replaceChildren(...checks);
  // A deal that fails its check must not stay folded away.
  document.querySelector("#checks .fails")?.closest("details")?.setAttribute("open", "");
}

/**
 * Against a ranked game's record, the visitor's own if there is one; failing that, against the solver's opening.
 * @param {string[]} cards
 * @param {string} contestId
 * @param {string | undefined} gameId
 */
async function checkDeal(cards, contestId, gameId) {
  const columns = [...Array(10).keys()].map((column) => cards.filter((_card, at) => at < 54 && at % 10 === column));
  const failure = _("The seed does not deal the cards that were played.");
  if (gameId) {
    const { layout } = await api("GET", "/api/v1/games/{game_id}/record", { path: { game_id: gameId } });
    const same = JSON.stringify([layout.columns, layout.stock]) === JSON.stringify([columns, cards.slice(54)]);
    return verdict(same, _("The seed deals all 104 cards as they were played."), failure);
  }
  const { frames } = await api("GET", "/api/v1/contests/{contest_id}/replay", { path: { contest_id: contestId } });
  const same = columns.every((column, index) => column.at(-1) === frames[0].columns[index].cards[0]);
  return verdict(same, _("The seed deals the ten cards that the game opens with."), failure);
}

/**
 * @param {boolean} holds
 * @param {string} success
 * @param {string} failure
 */
function verdict(holds, success, failure) {
  return element("li", { class: holds ? "holds" : "fails" }, holds ? success : failure);
}
