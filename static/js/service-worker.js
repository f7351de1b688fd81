// Keeps the board and the puzzles for when the network is away. `app/web/pages/board.py` serves this, after a line that sets RELEASE.
// Pages always come from the network first, so a new release shows at once, and its worker replaces this one.
/* global RELEASE */
const worker = /** @type {any} */ (self);
/** @type {{digest: string, files: string[]}} */
// @ts-expect-error: see above
const { digest, files } = RELEASE;

const ROOT = new URL(".", location.href).href;
/** @typedef {{address: string, script: string, serves?: RegExp}} Shell one page that serves many addresses */
/** @type {Shell} */
const BOARD = { address: `${ROOT}play`, script: "board/main.js", serves: /^(play|games\/[^/]+)$/ };
/** @type {Shell} */
const EXERCISE = {
  address: `${ROOT}puzzles`,
  script: "learn/main.js",
  serves: /^(puzzles|(puzzles|learn)\/[^/]+|games\/[^/]+\/mistakes\/\d+)$/,
};
/** @type {Shell} It stands in for every other page, and lists what is kept. */
const OFFLINE = { address: `${ROOT}offline`, script: "offline/page.js" };
const SHELLS = [BOARD, EXERCISE, OFFLINE];
const FAMILY = `board ${ROOT} `;
const CACHE = FAMILY + digest;
/** Something useful must show within three seconds, and a kept board then needs longer than the offline page. */
const [PAGE_PATIENCE_MS, BOARD_PATIENCE_MS] = [2000, 1250];
/** Downloads, and the sign-on, whose addresses work only once. */
const LEFT_ALONE = /^(api\/|sso)/;
const LATE_PAGE_MS = 30_000;
/** @type {Map<string, Response>} Pages that came too late, for the offline page's reload. A slow one would never show. */
const latePages = new Map();

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(keepShells().catch(() => {})));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "");
  if (request.method !== "GET" || !request.url.startsWith(ROOT) || LEFT_ALONE.test(path)) return;
  if (path.startsWith("static/")) event.respondWith(asset(request));
  else if (request.mode === "navigate")
    event.respondWith(page(request, SHELLS.find(({ serves }) => serves?.test(path)) ?? OFFLINE));
});

async function install() {
  const cache = await caches.open(CACHE);
  // One at a time, which leaves the browser's other connections to the game.
  for (const file of files) await cache.add(`${ROOT}static/${digest}/${file}`);
  await keepShells();
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Shell} shell */
const keptShell = ({ address }) => caches.match(address, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function asset(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** @type {(request: Request, shell: Shell) => Promise<Response>} */
async function page(request, shell) {
  const late = latePages.get(request.url);
  if (late && latePages.delete(request.url)) return late;
  const fetching = fetch(request);
  const patience = shell === OFFLINE ? PAGE_PATIENCE_MS : BOARD_PATIENCE_MS;
  /** @type {Response | undefined} */
  const fresh = await Promise.race([fetching, new Promise((resolve) => setTimeout(resolve, patience))]).catch(() => {});
  if (fresh && !isOutage(fresh, shell)) return fresh;
  const kept = await keptShell(shell);
  if (kept && !fresh && shell === OFFLINE) fetching.then((response) => keepLate(request.url, response)).catch(() => {});
  return kept ?? fetching;
}

/**
 * A proxy answers 502 or 404 for a server that is down. Its sign-in is no outage, and must show.
 * @type {(response: Response, shell: Shell) => boolean}
 */
function isOutage({ status, headers }, shell) {
  // Our own page says what is wrong, but a game can still be played.
  if (headers.has("Spider-Error")) return status >= 500 && shell !== OFFLINE;
  return status === 404 || (status >= 500 && status !== 511);
}

/** @type {(address: string, response: Response) => void} */
function keepLate(address, response) {
  if (isOutage(response, OFFLINE)) return;
  latePages.set(address, response);
  setTimeout(() => latePages.get(address) === response && latePages.delete(address), LATE_PAGE_MS);
}

/** A shell is the same for every game and player. It is kept only with its own release's files. */
async function keepShells() {
  for (const { address, script } of SHELLS) {
    const response = await fetch(address);
    const html = await response.text();
    if (!response.ok || !html.includes(`/${digest}/js/${script}`))
      throw new Error("The server has another release by now");
    const marked = new Response(html.replace("<body ", "<body data-kept "), { headers: response.headers });
    await (await caches.open(CACHE)).put(address, marked);
  }
}
