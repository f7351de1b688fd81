// Reading the page again in place, to keep it true and to follow links that only change its view.
import { asksForLogin } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { isFollowing } from "../shared/events.js";
import { _ } from "../shared/language.js";
import { morph } from "./morph.js";
import { sayAtTheTop, sayLoginNeeded } from "./status.js";

const REFRESHED = "spider:refreshed";
/** A page that others can change is read again ever more seldom, the longer it is left alone. */
const SHORTEST_PAUSE_MS = 3000;
const LONGEST_PAUSE_MS = 30_000;
const PAUSE_WITH_EVENTS_MS = 60_000;
/** A server that is slow to answer is asked less often. */
const PAUSE_FOR_EACH_MS = 50;
const PATIENCE_MS = 10_000;

let latest = 0;
let newest = Promise.resolve(true);
let tookMs = 0;
/** The address that the page is on its way to. */
let wanted = "";

/** The id of the player whom the page shows, and may act as. Empty if it shows nobody. */
export const shownPlayer = () => byId("page").dataset.player ?? "";

/**
 * Without an answer the page stays as it is.
 * @returns {Promise<boolean>} false if there was none
 */
export function refresh() {
  return (newest = readAgain());
}

/** One that is overtaken waits for the newest, so that its caller finds the page as it will stay. */
async function readAgain() {
  const [mine, began] = [++latest, performance.now()];
  const fresh = await fetchPage(wanted || location.href);
  if (mine !== latest) return newest;
  tookMs = performance.now() - began;
  if (!fresh) return false;
  if (wanted) history.replaceState(null, "", wanted);
  wanted = "";
  const player = shownPlayer();
  document.title = fresh.title;
  for (const part of ["#page", ".account-link"]) {
    const [shown, newer] = [document, fresh].map((page) => page.querySelector(part));
    if (shown && newer) morph(shown, newer);
  }
  if (player && player !== shownPlayer()) startOver();
  document.dispatchEvent(new Event(REFRESHED));
  return true;
}

/** The page's player has changed, so reset its forms and say so. */
function startOver() {
  for (const form of document.forms) form.reset();
  for (const secret of document.querySelectorAll(".secret")) secret.closest(".notice")?.replaceChildren();
  for (const details of document.querySelectorAll("details")) details.open = false;
  sayAtTheTop(
    shownPlayer() ? _("This browser is now another player.") : _("This browser has been signed out."),
    "danger",
  );
}

/** @param {() => void} listener */
export function afterEachRefresh(listener) {
  document.addEventListener(REFRESHED, listener);
}

export function keepFresh() {
  let [attendedAt, refreshedAt] = [Date.now(), Date.now()];
  const attend = () => (attendedAt = Date.now());
  const catchUp = () => document.hidden || (attend() && refresh());
  afterEachRefresh(() => (refreshedAt = Date.now()));
  setInterval(() => {
    const pause = Math.max(SHORTEST_PAUSE_MS, (Date.now() - attendedAt) / 4, tookMs * PAUSE_FOR_EACH_MS);
    // Events tell of all that is on their page, but for a league's members and who of them has signed in.
    const isTold = isFollowing() && !document.querySelector("#membership, #attendance");
    const isDue = Date.now() - refreshedAt > (isTold ? PAUSE_WITH_EVENTS_MS : Math.min(pause, LONGEST_PAUSE_MS));
    // A new server is still proving its dailies.
    if (document.hidden || !document.querySelector(isDue ? "[data-live]" : "[data-waiting]")) return;
    refreshedAt = Date.now();
    refresh();
  }, 1000);
  addEventListener("pointerdown", attend);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  document.addEventListener("click", followInPlace);
}

/** @param {MouseEvent} event */
async function followInPlace(event) {
  const link = event.target instanceof Element && event.target.closest("[data-in-place] a");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = (wanted = link.href);
  if (await refresh()) return;
  wanted = "";
  location.assign(address);
}

/**
 * An error page below status 429 is shown too, since it is current: the league is gone, or the sign-in has ended.
 * @param {string} address
 */
async function fetchPage(address) {
  try {
    const response = await fetch(address, {
      cache: "no-store",
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const isOurs = Boolean(fresh.getElementById("page"));
    if (!isOurs && (response.ok || asksForLogin(response))) sayLoginNeeded();
    return response.status < 429 && isOurs ? fresh : null;
  } catch {
    return null;
  }
}
