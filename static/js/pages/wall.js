// The wall polls instead of using an event stream, since nobody is there to notice a stream that has stalled.
import { pause } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { refresh } from "./refresh.js";
import { say } from "./status.js";

const PAUSE_MS = 2000;

export async function keepWallUp() {
  if (!document.body.classList.contains("wall")) return;
  // eslint-disable-next-line compat/compat -- without it, the screen's own settings decide
  const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
  for (;;) {
    await pause(PAUSE_MS);
    if (document.hidden) continue;
    say(byId("status"), "danger", ...((await refresh()) ? [] : [_("No connection. Trying again…")]));
  }
}
