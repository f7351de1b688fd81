// The site may be served under a path, and this file's own address tells which.
const ROOT = new URL("../../../..", import.meta.url).pathname.slice(0, -1);

/** @param {string} path from the site's root, as in `/play` */
export const addressOf = (path) => ROOT + path;

export const currentPath = () => location.pathname.slice(ROOT.length);
