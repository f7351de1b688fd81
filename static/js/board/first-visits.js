// Leading a newcomer to the first lesson, and to Black Widow's table when that is first chosen.
/** @import { Mode } from "../shared/types.js" */
import { keptGames } from "../offline/kept.js";
import { addressOf } from "../shared/addresses.js";
import { recall, remember } from "../shared/storage.js";

/** @typedef {"first" | "black-widow"} Lesson */

export const isNewcomer = () => !recall("mode") && !recall("lesson.first");

/** @type {(lesson: Lesson, next?: string) => string} `next` is the path to go on to */
export const lessonPath = (lesson, next) => `/learn/${lesson}${next ? `?${new URLSearchParams({ next })}` : ""}`;

/**
 * Go to a lesson, unless this browser has been sent there before or cannot reach it. Says whether it went.
 * @type {(lesson: Lesson, next?: string) => boolean}
 */
export function leadToLesson(lesson, next) {
  const reachable = navigator.onLine || navigator.serviceWorker?.controller;
  // Without storage, the lesson's last button would lead back to it.
  if (!reachable || recall(`lesson.${lesson}`) || !remember(`lesson.${lesson}`, true)) return false;
  location.replace(addressOf(lessonPath(lesson, next)));
  return true;
}

/** @type {(mode: Mode, next: string) => boolean} */
export function leadToBlackWidow({ variant, suits }, next) {
  const played = [recall("mode"), ...keptGames().map(({ game }) => game)].some((mode) => mode?.variant === variant);
  return variant === "black_widow" && suits > 1 && !played && leadToLesson("black-widow", next);
}
