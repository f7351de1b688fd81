// The account page's link that downloads all of a player's data.
import { asProblem } from "../shared/api.js";
import { element } from "../shared/dom.js";
import { requestAsShown } from "./acting.js";
import { showChangeOfPlayer } from "./forms.js";
import { sayAtTheTop } from "./status.js";

export function enableExport() {
  document.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLAnchorElement) || event.target.id !== "export") return;
    event.preventDefault();
    downloadExport(event.target);
  });
}

/**
 * A refused download shows no reason, so this first checks that the browser is still the page's player.
 * @param {HTMLAnchorElement} link
 */
async function downloadExport(link) {
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  const { href } = link;
  try {
    await requestAsShown("GET", "/me");
    element("a", { href, download: "" }).click();
  } catch (error) {
    const problem = asProblem(error);
    if (!(await showChangeOfPlayer(problem))) sayAtTheTop(problem.message, "danger");
  }
  link.removeAttribute("aria-busy");
}
