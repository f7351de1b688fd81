import { byId, setText } from "../shared/dom.js";
import { _, language } from "../shared/language.js";
import { afterEachRefresh, refresh } from "./refresh.js";

// The page's language, as the visitor's own country writes it.
const LOCALE = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const TIME = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(LOCALE, { day: "numeric", month: "short" });
// Spreads out the visitors whose countdowns all end at midnight.
const SPREAD_MS = 4000;

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) {
    const { local } = time.dataset;
    if (local !== undefined) setText(time, (local === "day" ? DAY : TIME).format(Date.parse(time.dateTime)));
  }
}

/** Count down by the server's clock, which a visitor's may be far from, and show what comes after zero. */
export function keepTime() {
  const aheadNow = () => Date.parse(byId("page").dataset.now ?? "") - Date.now();
  let ahead = aheadNow();
  afterEachRefresh(() => (ahead = aheadNow()));
  const lateness = 1000 + Math.random() * SPREAD_MS;
  let refreshedAt = 0;
  setInterval(() => {
    for (const time of document.querySelectorAll("time")) {
      if (!("countdown" in time.dataset)) continue;
      const left = Date.parse(time.dateTime) - Date.now() - ahead;
      setText(time, timeLeft(left));
      if (left < -lateness && Date.now() - refreshedAt > SPREAD_MS) {
        refreshedAt = Date.now();
        refresh();
      }
    }
  }, 500);
}

/** @param {number} ms */
function timeLeft(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  if (days) return _("%(days)s d %(hours)s h", { days, hours });
  return hours
    ? _("%(hours)s h %(minutes)s min", { hours, minutes })
    : _("%(minutes)s min %(seconds)s s", { minutes, seconds: seconds % 60 });
}
