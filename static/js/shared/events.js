// Server-sent events. The parts of a page that follow the same thing share one stream.
/** @import { Events } from "./types.js" */
import { addressOf } from "./addresses.js";

const [FIRST_RETRY_MS, LAST_RETRY_MS] = [5000, 120_000];
const NAMES = ["leaderboard", "progress", "contest", "standings", "tournament"];
const DELAY_MS_A_WATCHER = 60;
const LONGEST_DELAY_MS = 60_000;

/** @typedef {{[Name in keyof Events]?: (data: Events[Name]) => void}} Handlers */

/** @type {Map<string, Stream>} by address */
const streams = new Map();

/**
 * A hidden tab lets go of its stream: over HTTP/1.1 a browser opens only six connections to a site,
 * and the server sends the latest of everything when the tab comes back.
 */
class Stream {
  /** @type {Set<Record<string, (data: any) => void>>} */
  followers = new Set();
  /** @type {Map<string, unknown>} each event's last data, for a follower who joins later */
  latest = new Map();
  /** @type {EventSource | undefined} */
  source;
  retry = 0;
  retryMs = FIRST_RETRY_MS;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
    document.addEventListener("visibilitychange", this.connect);
    this.connect();
  }

  connect = () => {
    this.disconnect();
    if (document.hidden) return;
    const source = (this.source = new EventSource(this.url));
    for (const name of NAMES) source.addEventListener(name, (event) => this.tell(name, JSON.parse(event.data)));
    source.addEventListener("open", () => (this.retryMs = FIRST_RETRY_MS));
    // A browser reconnects by itself after a lost connection, but gives up after a refusal.
    source.addEventListener("error", () => {
      if (source.readyState !== EventSource.CLOSED) return;
      this.retry = setTimeout(this.connect, this.retryMs * (1 + Math.random()));
      this.retryMs = Math.min(2 * this.retryMs, LAST_RETRY_MS);
    });
  };

  /** @type {(name: string, data: unknown) => void} */
  tell(name, data) {
    this.latest.set(name, data);
    for (const handlers of this.followers) handlers[name]?.(data);
  }

  disconnect() {
    clearTimeout(this.retry);
    this.source?.close();
  }

  close() {
    document.removeEventListener("visibilitychange", this.connect);
    this.disconnect();
    streams.delete(this.url);
  }
}

/**
 * Follow the events at an address of the API. Returns a function that stops it.
 * @param {string} path such as `/contests/ID/events`
 * @param {Handlers} handlers
 */
export function follow(path, handlers) {
  const url = addressOf(`/api/v1${path}`);
  const stream = streams.get(url) ?? new Stream(url);
  const follower = /** @type {Record<string, (data: any) => void>} */ ({ ...handlers });
  streams.set(url, stream);
  stream.followers.add(follower);
  // Not at once: a handler may need the function that is returned here.
  queueMicrotask(() => stream.latest.forEach((data, name) => stream.followers.has(follower) && follower[name]?.(data)));
  return () => {
    if (stream.followers.delete(follower) && !stream.followers.size) stream.close();
  };
}

/** The board's stream of a contest, which its race and its ending share. */
export const briefEvents = (/** @type {string} */ contest) => `/contests/${contest}/events?brief=true`;

/** Whether events are arriving, so that the page need not ask for news. */
export const isFollowing = () => [...streams.values()].some(({ source }) => source?.readyState === EventSource.OPEN);

/**
 * How long to wait before asking the server about an event. The larger the crowd that has heard it, the more it spreads.
 * @param {number} crowd
 */
export const crowdDelay = (crowd) => Math.random() * Math.min(LONGEST_DELAY_MS, crowd * DELAY_MS_A_WATCHER);
