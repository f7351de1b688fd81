// A request that makes something carries a key, and the same key when it is tried again. The server then makes it once.
import { asProblem } from "./api.js";

/** @type {Map<string, string>} Of work that has not yet been answered, by its name. */
const keys = new Map();

/** @param {number} bytes */
export const randomText = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Run `work` with a key that stays the same until the work has succeeded or been refused.
 * @template T
 * @param {unknown} request what is asked for. Equal requests count as the same work
 * @param {(key: string, isRepeat: boolean) => Promise<T>} work
 */
export async function withKey(request, work) {
  const name = JSON.stringify(request);
  const earlier = keys.get(name);
  const key = earlier ?? randomText(16);
  keys.set(name, key);
  try {
    const result = await work(key, Boolean(earlier));
    keys.delete(name);
    return result;
  } catch (error) {
    if (!asProblem(error).retryable) keys.delete(name);
    throw error;
  }
}
