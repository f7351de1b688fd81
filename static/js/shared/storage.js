// Browsers may refuse storage altogether, so nothing kept here is essential.

/**
 * @param {string} key
 * @param {"localStorage" | "sessionStorage"} [area]
 * @returns {any} null if nothing is stored
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(`spider.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(`spider.${key}`);
    else window[area].setItem(`spider.${key}`, JSON.stringify(value));
  } catch {
    // The value lasts as long as the page.
  }
}
