/** @import { Events } from "./types.js" */
import { addressOf } from "./addresses.js";

const RETRY_MS = 5000;

/**
 * Follow a contest's server-sent events. Returns a function that stops it.
 *
 * A hidden tab lets go of its stream: over HTTP/1.1 a browser opens only six connections to a site,
 * and the server sends the latest of everything when the tab comes back.
 * @param {string} contest its id
 * @param {{[Name in keyof Events]?: (data: Events[Name]) => void}} handlers
 * @param {string} [kind] of players
 * @param {"contests" | "tournaments"} [among]
 */
export function follow(contest, handlers, kind = "human", among = "contests") {
  const url = addressOf(`/api/v1/${among}/${contest}/events?kind=${kind}`);
  /** @type {EventSource | undefined} */
  let source;
  let retry = 0;

  function disconnect() {
    clearTimeout(retry);
    source?.close();
  }

  function connect() {
    disconnect();
    if (document.hidden) return;
    const stream = new EventSource(url);
    for (const [name, handle] of Object.entries(handlers)) {
      stream.addEventListener(name, (event) => handle(JSON.parse(event.data)));
    }
    // A browser reconnects by itself after a lost connection, but gives up after an error status.
    stream.addEventListener("error", () => {
      if (stream.readyState === EventSource.CLOSED) retry = setTimeout(connect, RETRY_MS * (1 + Math.random()));
    });
    source = stream;
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    disconnect();
  };
}
