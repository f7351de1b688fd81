/** @import { Player } from "./types.js" */
import { recall, remember } from "./storage.js";

const LEASE_MS = 5000;

/** A refusal by the server, or (status 0, code `offline`) the lack of any answer. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, columns?: number[]}} body
   * @param {number} [retryAfter] seconds
   */
  constructor(status, body, retryAfter = 0) {
    super(body.detail ?? "The server could not answer. Try again in a moment.");
    this.status = status;
    this.code = body.code ?? "unavailable";
    this.columns = body.columns ?? [];
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may succeed later. */
  get passes() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

/**
 * Call the API. Resolves to the answer's JSON (null for 204) and rejects with a `Problem`.
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path what follows `/api/v1`
 * @param {unknown} [body] sent as JSON, but a `Blob` as it is
 * @param {{timeoutMs?: number}} [options]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, { timeoutMs = 30_000 } = {}) {
  let response, answer;
  try {
    response = await fetch(`/api/v1${path}`, {
      method,
      ...(body === undefined || body instanceof Blob
        ? { body }
        : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } }),
      cache: "no-store",
      signal: AbortSignal.timeout(timeoutMs),
    });
    // A proxy's error page is not JSON.
    answer = response.headers.get("Content-Type")?.includes("json") && response.status !== 204
      ? await response.json()
      : null;
  } catch {
    throw new Problem(0, { code: "offline", detail: "The server cannot be reached. Check your connection." });
  }
  if (response.ok) return answer;
  throw new Problem(response.status, answer ?? {}, Number(response.headers.get("Retry-After")) || 0);
}

/**
 * The browser's player, made a guest if there is none. Tabs take turns, or two new ones would make two.
 * @returns {Promise<Player>}
 */
export async function ensurePlayer() {
  const ask = () => api("POST", "/session/guest");
  try {
    return await navigator.locks.request("spider.guest", ask);
  } catch (error) {
    if (error instanceof Problem) throw error;
    return underLease(ask);
  }
}

/**
 * Browsers offer locks only on HTTPS and localhost. Elsewhere a note in storage does nearly as well.
 * @param {() => Promise<Player>} ask
 */
async function underLease(ask) {
  while (Math.abs(Date.now() - (recall("guest-lease") ?? 0)) < LEASE_MS) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  remember("guest-lease", Date.now());
  try {
    return await ask();
  } finally {
    remember("guest-lease", null);
  }
}

/**
 * Narrow a caught error. Anything but a `Problem` is a bug, and is thrown on.
 * @param {unknown} error
 */
export function asProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}
