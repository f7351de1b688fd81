// Choosing a free game, and dealing it with the server or without.
/** @import { KeptGame } from "../offline/kept.js" */
/** @import { Mode, Schemas } from "../shared/types.js" */
import { dealOffline } from "../offline/dealing.js";
import { TIMEOUT_MS, download } from "../offline/download.js";
import { isOver } from "../offline/kept.js";
import { plainSeed } from "../rules/seeds.js";
import { api, asProblem, offline } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { modeFrom, queryFor } from "../shared/modes.js";
import { ensurePlayer } from "../shared/player.js";
import { withKey } from "../shared/repeating.js";
import { recall, remember } from "../shared/storage.js";
import { showDialog } from "./dialogs.js";
import { shown } from "./session.js";

/** @typedef {{mode: Mode, seed?: string, winnable?: boolean, difficulty?: string}} Wish */

const form = byId("new-form", HTMLFormElement);

/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @returns {Mode | null} The first release kept no rules with it. */
export function lastMode() {
  const mode = recall("mode");
  return mode && { rules: { undo: true, deal_on_empty: false }, ...mode };
}

/** @type {(fields: FormData | URLSearchParams, winnable: boolean) => Wish} */
export function wishFrom(fields, winnable) {
  const [seed, difficulty] = ["seed", "difficulty"].map((name) => String(fields.get(name) ?? ""));
  return {
    mode: modeFrom(fields),
    seed: seed.trim() ? seed : undefined,
    winnable,
    difficulty: difficulty || undefined,
  };
}

/**
 * The address that deals this wish.
 * @param {Wish} wish
 */
export function pathFor({ mode, seed, winnable, difficulty }) {
  const query = queryFor(mode);
  if (seed) query.set("seed", seed);
  if (difficulty) query.set("difficulty", difficulty);
  if (!winnable) query.set("winnable", "false");
  return `/play?${query}`;
}

export function offerNewGame() {
  const { variant, suits, rules } = shown ?? lastMode() ?? modeFrom(new URLSearchParams("suits=1"));
  // With one suit the variants are one game, which the dialog offers once.
  field("mode").value = "spider 1";
  field("mode").value = `${variant} ${suits}`;
  field("undo").checked = !rules.undo;
  field("deal_on_empty").checked = rules.deal_on_empty;
  field("difficulty").value = recall("difficulty") ?? "";
  field("seed").value = "";
  byId("new-ranked").hidden = !shown?.deadline || isOver(shown);
  showOnlyWhatApplies();
  showDialog("new");
}

function showOnlyWhatApplies() {
  byId("new-difficulty", HTMLFieldSetElement).disabled =
    Boolean(field("seed").value.trim()) || !field("winnable").checked;
}

/** @param {(wish: Wish) => void} listener */
export function onWish(listener) {
  form.addEventListener("input", showOnlyWhatApplies);
  form.addEventListener("submit", () => {
    const fields = new FormData(form);
    if (fields.has("difficulty")) remember("difficulty", fields.get("difficulty"));
    listener(wishFrom(fields, fields.has("winnable")));
  });
}

/** One who has played here is not quietly made a new guest when their sign-in has ended. */
export async function ensureFirstPlayer() {
  if (!recall("player")) await ensurePlayer();
}

/**
 * Deals now, as nearly as wished as it can, and says where it fell short.
 * @type {(wish: Wish) => Promise<{kept: KeptGame, note?: string}>}
 */
export const deal = (wish) => withKey(wish, (key) => dealAnywhere(wish, key));

/** @type {(wish: Wish, key: string) => ReturnType<typeof deal>} */
async function dealAnywhere(wish, key) {
  try {
    if (!navigator.onLine) throw offline();
    await ensureFirstPlayer();
    return await dealOnServer(wish, key);
  } catch (error) {
    const { status } = asProblem(error);
    const kept = (status === 0 || status >= 500) && dealWithoutServer(wish, key);
    if (!kept) throw error;
    const note = wish.seed
      ? _("Dealt offline. It joins your games when the network is back.")
      : _("Dealt offline: a plain shuffle, not proven winnable. It joins your games when the network is back.");
    return { kept, note };
  }
}

/** @type {typeof dealAnywhere} */
async function dealOnServer(wish, key) {
  const {
    mode: { variant, suits, rules },
    seed,
    winnable,
    difficulty,
  } = wish;
  const source = seed ? { seed } : difficulty ? { difficulty } : { winnable };
  try {
    const body = /** @type {Schemas["NewGame"]} */ ({ variant, suits, rules, ...source });
    return { kept: await download(await api("POST", "/api/v1/games", { body, key, timeoutMs: TIMEOUT_MS })) };
  } catch (error) {
    if (seed || !(winnable || difficulty) || asProblem(error).code !== "not_ready") throw error;
    const note = difficulty
      ? _("No graded deal is ready yet, so this one can be won but has no grade.")
      : _("The solver is not ready, so this is a plain shuffle, not proven winnable.");
    return { note, ...(await dealOnServer({ mode: wish.mode, winnable: Boolean(difficulty) }, key)) };
  }
}

/** @type {(wish: Wish, key: string) => KeptGame | null} */
export function dealWithoutServer({ mode, seed }, key) {
  const flags = JSON.parse(form.dataset.flags ?? "")[mode.variant];
  const plain = seed && plainSeed(seed);
  return flags && [1, 2, 4].includes(mode.suits) && plain !== null
    ? dealOffline(mode, { ...flags, ...mode.rules }, key, plain)
    : null;
}
