const RETRY_MS = 5000;

/**
 * Follow a stream of server-sent events whose data is JSON. Returns a function that stops it.
 *
 * A hidden tab lets go of its stream: over HTTP/1.1 a browser opens only six connections to a site,
 * and the server sends the latest of everything when the tab comes back.
 * @param {string} url
 * @param {Record<string, (data: any) => void>} handlers by event name
 */
export function follow(url, handlers) {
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
