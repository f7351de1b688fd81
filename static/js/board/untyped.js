// What the board still uses until it is worded and typed like the pages.
import { request } from "../shared/api.js";

/** @type {(method: string, path: string, body?: unknown, options?: object) => Promise<any>} */
export const api = (method, path, body, options) => request(method, `/api/v1${path}`, { body, ...options });

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
