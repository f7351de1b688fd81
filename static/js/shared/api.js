/** @import { Answer, Arguments, Method, Route, Sending } from "../../../types/routes.js" */
/** @import { Schemas } from "./types.js" */
import { addressOf } from "./addresses.js";
import { _, language } from "./language.js";

/** The service worker has waited for the server already if it serves a kept page, so that page's first requests do not. */
const KEPT_PAGE_PATIENCE_MS = 500;
const impatientUntil = globalThis.document?.body.hasAttribute("data-kept") ? Date.now() + KEPT_PAGE_PATIENCE_MS : 0;

/** A refusal by the server, or (status 0, code `offline`) the lack of any answer. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Partial<Schemas["ProblemDetails"]>} body
   * @param {number} [retryAfter] seconds
   */
  constructor(status, body, retryAfter = 0) {
    super(body.detail ?? _("The server could not answer. Try again in a moment."));
    this.status = status;
    this.code = body.code ?? "unavailable";
    this.reason = body.reason;
    this.values = body.values ?? {};
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get retryable() {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** A proxy, or a wireless network, has answered with its own sign-in in place of the server. */
export const loginNeeded = () =>
  new Problem(511, {
    code: "network_login",
    detail: _("Your network asks you to sign in again before it lets you reach this site. Reload the page to do so."),
  });

export const offline = () =>
  new Problem(0, { code: "offline", detail: _("The server cannot be reached. Check your connection.") });

/**
 * Call a route of the API. Resolves to its answer, and rejects with a `Problem`.
 * @template {Method} M
 * @template {Route<M>} R
 * @param {M} method
 * @param {R} route as OpenAPI names it
 * @param {Arguments<M, R>} given `path`, `query` and `body`
 * @returns {Promise<Answer<M, R>>}
 */
export function api(method, route, ...given) {
  const { path, query = {}, ...options } = /** @type {{path?: any, query?: object}} */ (given[0] ?? {});
  const fields = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  const filled = route.replace(/\{(\w+)\}/g, (_match, name) => encodeURIComponent(path[name]));
  return /** @type {any} */ (
    request(method, fields.length ? `${filled}?${new URLSearchParams(fields)}` : filled, options)
  );
}

/**
 * The same for a route that is known only at run time.
 * @param {string} method
 * @param {string} path
 * @param {Sending & {body?: unknown}} [options] the body is sent as JSON, but a `Blob` as it is
 * @returns {Promise<unknown>} null for 204
 */
export async function request(method, path, { body, headers, key, signal, timeoutMs = 30_000 } = {}) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), Date.now() < impatientUntil ? KEPT_PAGE_PATIENCE_MS : timeoutMs);
  signal?.addEventListener("abort", () => stop.abort());
  const asItIs = body === undefined || body instanceof Blob;
  let response, answer;
  try {
    signal?.throwIfAborted();
    response = await fetch(addressOf(path), {
      method,
      body: asItIs ? body : JSON.stringify(body),
      headers: {
        "Accept-Language": language,
        ...(asItIs ? {} : { "Content-Type": "application/json" }),
        ...(key ? { "Idempotency-Key": key } : {}),
        ...headers,
      },
      cache: "no-store",
      redirect: "manual",
      signal: stop.signal,
    });
    const isJson = response.headers.get("Content-Type")?.includes("json") && response.status !== 204;
    answer = isJson ? await response.json() : null;
  } catch {
    throw offline();
  } finally {
    clearTimeout(timer);
  }
  if (response.ok && (answer || response.status === 204)) return answer;
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  if (typeof answer?.code === "string") throw new Problem(response.status, answer, retryAfter);
  // What is no answer of ours comes from something in between.
  throw response.ok || asksForLogin(response) ? loginNeeded() : new Problem(502, {}, retryAfter);
}

/**
 * Of a response that is not the server's own. The server itself redirects no script's request.
 * @param {Response} response
 */
export const asksForLogin = ({ type, status }) => type === "opaqueredirect" || [401, 403, 407, 511].includes(status);

/**
 * Narrow a caught error. Anything but a `Problem` is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}

/**
 * Repeat a request until the server answers it, or it is no longer wanted. Only for one that is safe to repeat.
 * @template T
 * @param {() => Promise<T>} send
 * @param {AbortSignal} [unwanted]
 */
export async function retrying(send, unwanted) {
  for (let wait = 400; ; wait = Math.min(wait * 1.5, 10_000)) {
    try {
      return await send();
    } catch (error) {
      const { retryable, retryAfter } = asProblem(error);
      if (retryable) await pause(Math.max(wait, retryAfter * 1000));
      if (!retryable || unwanted?.aborted) throw error;
    }
  }
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
