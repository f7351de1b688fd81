// What most games never use is loaded when it is first asked for.
import { offline } from "../shared/api.js";

/**
 * A browser never tries a failed import again, so none is begun while it can only fail.
 * @template T
 * @param {() => Promise<T>} load
 */
export async function onDemand(load) {
  const reachable =
    navigator.serviceWorker?.controller ||
    (await fetch(import.meta.url, { method: "HEAD", cache: "no-store" }).catch(() => {}))?.ok;
  if (!reachable) throw offline();
  return load().catch(() => Promise.reject(offline()));
}
