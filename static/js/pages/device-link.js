// The page on which a second device gives a code, and waits for the first one to allow it.
/** @import { Schemas } from "../shared/types.js" */
import "./main.js";
import { deliverKeptGames } from "../offline/from-pages.js";
import { addressOf } from "../shared/addresses.js";
import { api, asProblem, pause, retrying } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { randomText } from "../shared/repeating.js";
import { forget, recall, remember } from "../shared/storage.js";
import { describeLink, describeSignIn } from "./signing-in.js";
import { sayOnTheNextPage } from "./status.js";

const POLL_MS = 1500;
const field = byId("code", HTMLInputElement);
/** Kept, so that a reload goes on with the code that this browser has claimed. */
const secret = recall("device-secret") ?? randomText(16);
let busy = false;

/** @type {(step: "code" | "confirm" | "wait", text?: string) => void} */
function show(step, text = "") {
  for (const name of ["code", "confirm", "wait"]) byId(`${name}-step`).hidden = name !== step;
  setText(byId("device-status"), text);
}

/** @param {() => Promise<void>} work */
async function oneAtATime(work) {
  if (busy) return;
  busy = true;
  await work().catch((error) => show("code", asProblem(error).message));
  busy = false;
}

async function checkCode() {
  show(
    "confirm",
    describeLink(await api("POST", "/api/v1/device-link/preview", { body: { code: field.value, secret } })),
  );
  byId("ask").focus();
}

async function askUntilAllowed() {
  remember("device-secret", secret);
  // Moves that the browser still holds belong to the player who is about to go.
  await deliverKeptGames();
  /** @type {string[]} */
  let givenUp = [];
  for (;;) {
    try {
      const body = { code: field.value, secret, give_up: givenUp };
      const { number, signed_in: signedIn } = await retrying(() => api("POST", "/api/v1/device-link", { body }));
      if (signedIn) return goHome(signedIn);
      setText(byId("number"), number);
      show("wait", _("Now allow it on your other device, which shows this number too."));
      await pause(POLL_MS);
    } catch (error) {
      const { code, message, values } = asProblem(error);
      if (code !== "confirmation_needed") throw error;
      if (!confirm(message)) return show("code", _("Nothing has changed."));
      givenUp = /** @type {string[]} */ (values.games);
    }
  }
}

/** @param {Schemas["SignedIn"]} signedIn */
function goHome(signedIn) {
  forget("device-secret");
  sayOnTheNextPage(describeSignIn(signedIn));
  location.replace(addressOf("/"));
}

function takeCodeFromAddress() {
  if (location.hash.length < 2) return;
  field.value = location.hash.slice(1);
  oneAtATime(checkCode);
}

byId("code-step").addEventListener("submit", (event) => {
  event.preventDefault();
  oneAtATime(checkCode);
});
byId("ask").addEventListener("click", () => oneAtATime(askUntilAllowed));
addEventListener("hashchange", takeCodeFromAddress);
takeCodeFromAddress();
