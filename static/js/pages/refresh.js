// Reading the page again in place, so that scrolling and what is being typed stay as they are.

const REFRESHED = "spider:refreshed";
let latest = 0;

/**
 * Replace each `data-refresh` part that has changed, and the name in the header.
 * A failure leaves the page as it is: the next event tries again.
 */
export async function refresh() {
  const mine = ++latest;
  const fresh = await fetchPage();
  if (!fresh || mine !== latest) return;
  const focusedLink = document.activeElement?.getAttribute("href");
  for (const part of document.querySelectorAll("[data-refresh]")) {
    const replacement = fresh.getElementById(part.id);
    if (replacement && !replacement.isEqualNode(part)) part.replaceWith(replacement);
  }
  document.querySelector(".account-link")?.replaceChildren(...(fresh.querySelector(".account-link")?.childNodes ?? []));
  if (focusedLink && document.activeElement === document.body) {
    const again = document.querySelector(`main a[href="${CSS.escape(focusedLink)}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event(REFRESHED));
}

/** @param {() => void} listener */
export function afterEachRefresh(listener) {
  document.addEventListener(REFRESHED, listener);
}

async function fetchPage() {
  try {
    const response = await fetch(location.href, { cache: "no-store" });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}
