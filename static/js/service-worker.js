// Keeps the board and the puzzles for when the network is away. `app/web/pages/board.py` serves this, after a line that sets RELEASE.
// Pages always come from the network first, so a new release shows at once, and its worker replaces this one.
/* global RELEASE */
const worker = /** @type {any} */ (self);
/** @type {{digest: string, files: string[]}} */
// @ts-expect-error: see above
const { digest, files } = RELEASE;

const ROOT = new URL(".", location.href).href;
/** @typedef {{address: string, script: string, serves: RegExp}} Shell one page that serves many addresses */
/** @type {Shell} */
const BOARD = { address: `${ROOT}play`, script: "board", serves: /^(play|games\/[^/]+)$/ };
/** @type {Shell} */
const EXERCISE = {
  address: `${ROOT}puzzles`,
  script: "learn",
  serves: /^(puzzles|(puzzles|learn)\/[^/]+|games\/[^/]+\/mistakes\/\d+)$/,
};
const SHELLS = [BOARD, EXERCISE];
const FAMILY = `board ${ROOT} `;
const CACHE = FAMILY + digest;
const PATIENCE_MS = 4000;
/** The board links to these, and stands in for them rather than leave its player on the browser's error page. */
const LINKED_PAGES = /^(games|statistics|rules|account|contests\/[^/]+|games\/[^/]+\/replay)$/;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.slice(ROOT.length).replace(/[?#].*/, "");
  if (request.method !== "GET" || !request.url.startsWith(ROOT)) return;
  const navigates = request.mode === "navigate";
  const shell = SHELLS.find(({ address, serves }) => request.url === address || (navigates && serves.test(path)));
  if (path.startsWith("static/")) event.respondWith(asset(request));
  else if (shell) event.respondWith(page(request, shell, true));
  else if (navigates && /^(|learn)$/.test(path)) event.respondWith(page(request, path ? EXERCISE : BOARD, false));
  else if (navigates && LINKED_PAGES.test(path))
    event.respondWith(fetch(request).catch(async () => (await keptShell(BOARD)) ?? Response.error()));
});

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((file) => `${ROOT}static/${digest}/${file}`));
  for (const shell of SHELLS)
    if (!(await keepShell(shell, await fetch(shell.address)))) throw new Error("The server has another release by now");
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

/** @type {(request: Request, shell: Shell, isItself: boolean) => Promise<Response>} */
async function page(request, shell, isItself) {
  const fetching = fetch(request);
  // Wait longer for a page that the kept shell only stands in for.
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS * (isItself ? 1 : 3)));
  /** @type {Response | undefined} */
  const fresh = await Promise.race([fetching, patience]).catch(() => {});
  if (!fresh || fresh.status >= 500) return (await keptShell(shell)) ?? fetching;
  // So that the kept shell follows a change of language.
  if (isItself) keepShell(shell, fresh.clone()).catch(() => {});
  return fresh;
}

/**
 * A shell is the same for every game and player. It is kept only with its own release's files.
 * @type {(shell: Shell, response: Response) => Promise<boolean>}
 */
async function keepShell({ address, script }, response) {
  const fits =
    response.ok && !response.redirected && (await response.clone().text()).includes(`/${digest}/js/${script}/main.js`);
  if (fits) await (await caches.open(CACHE)).put(address, response);
  return fits;
}
