// Keeps the board for when the network is away. `app/web/pages/board.py` serves this, after a line that sets RELEASE.
// Pages always come from the network first, so a new release shows at once, and its worker replaces this one.
/* global RELEASE */
const worker = /** @type {any} */ (self);
/** @type {{digest: string, files: string[]}} */
// @ts-expect-error: see above
const { digest, files } = RELEASE;

const ROOT = new URL(".", location.href).href;
const SHELL = `${ROOT}play`;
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
  if (path.startsWith("static/")) event.respondWith(asset(request));
  else if (request.url === SHELL || (request.mode === "navigate" && /^(|play|games\/[^/]+)$/.test(path)))
    event.respondWith(page(request, path !== ""));
  else if (request.mode === "navigate" && LINKED_PAGES.test(path))
    event.respondWith(fetch(request).catch(async () => (await keptShell()) ?? Response.error()));
});

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map((file) => `${ROOT}static/${digest}/${file}`));
  if (!(await keepShell(await fetch(SHELL)))) throw new Error("The server has another release by now");
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

const keptShell = () => caches.match(SHELL, { cacheName: CACHE, ignoreVary: true });

/** @param {Request} request */
async function asset(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** @type {(request: Request, isBoard: boolean) => Promise<Response>} */
async function page(request, isBoard) {
  const fetching = fetch(request);
  // Wait longer for the home page: the cached board replaces a board fully, but is only a fallback for that page.
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS * (isBoard ? 1 : 3)));
  /** @type {Response | undefined} */
  const fresh = await Promise.race([fetching, patience]).catch(() => {});
  if (!fresh || fresh.status >= 500) return (await keptShell()) ?? fetching;
  // So that the kept board follows a change of language.
  if (isBoard) keepShell(fresh.clone()).catch(() => {});
  return fresh;
}

/**
 * The board's page is the same for every game and player. It is kept only with its own release's files.
 * @param {Response} response
 */
async function keepShell(response) {
  const fits = response.ok && !response.redirected && (await response.clone().text()).includes(`/${digest}/js/board/`);
  if (fits) await (await caches.open(CACHE)).put(SHELL, response);
  return fits;
}
