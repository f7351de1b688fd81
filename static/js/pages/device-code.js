// On the account page: showing a code to another device, and allowing the one that asks with it.
/** @import { Schemas } from "../shared/types.js" */
import { asProblem, pause } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { _ } from "../shared/language.js";
import { requestAsShown } from "./acting.js";
import { showChangeOfPlayer } from "./forms.js";
import { refresh } from "./refresh.js";

const POLL_MS = 1500;
/** Grows with each code, so that only the latest is followed. */
let round = 0;
let number = "";

export function enableDeviceCodes() {
  /** @type {Record<string, () => Promise<void>>} */
  const acts = {
    "device-start": showCode,
    "device-allow": allow,
    "device-refuse": withdraw,
    "device-cancel": withdraw,
  };
  document.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement) || !(target.id in acts) || target.hasAttribute("aria-busy")) return;
    target.setAttribute("aria-busy", "true");
    await acts[target.id]().catch(explain);
    target.removeAttribute("aria-busy");
  });
}

/** @type {(step: "start" | "shown" | "asked" | "", text?: string) => void} */
function show(step, text = "") {
  for (const node of byId("device-steps").querySelectorAll("[data-step]"))
    node.toggleAttribute("hidden", node.getAttribute("data-step") !== step);
  setText(byId("device-status"), text);
}

/** @param {unknown} error */
async function explain(error) {
  const problem = asProblem(error);
  if (!(await showChangeOfPlayer(problem))) setText(byId("device-status"), problem.message);
}

async function showCode() {
  /** @type {Schemas["NewDeviceCode"]} */
  const { code, qr_code: picture } = await requestAsShown("POST", "/me/device-code");
  setText(byId("device-code"), code);
  byId("device-qr", HTMLImageElement).src = picture;
  show("shown");
  follow(++round);
}

/** @param {number} mine */
async function follow(mine) {
  while (await pause(POLL_MS).then(() => mine === round)) {
    try {
      /** @type {Schemas["DeviceCodeState"]} */
      const now = await requestAsShown("GET", "/me/device-code");
      if (mine === round && !draw(now)) return refresh();
    } catch (error) {
      const problem = asProblem(error);
      if (problem.retryable) continue;
      if (mine === round && !(await showChangeOfPlayer(problem))) show("start", _("The code has run out."));
      return;
    }
  }
}

/**
 * @param {Schemas["DeviceCodeState"]} now
 * @returns {boolean} whether there is more to wait for
 */
function draw(now) {
  if (now.state === "used") show("start", _("The other device is signed in."));
  else if (now.state === "allowed") show("", _("Waiting for the other device…"));
  else if (now.number) {
    number = now.number;
    const device = now.device || _("A device");
    show(
      "asked",
      _("%(device)s asks to be signed in as you. Allow it only if it is yours and shows the number %(number)s.", {
        device,
        number,
      }),
    );
  }
  return now.state !== "used";
}

async function allow() {
  await requestAsShown("POST", "/me/device-code/allow", { number });
  show("", _("Waiting for the other device…"));
}

async function withdraw() {
  await requestAsShown("DELETE", "/me/device-code");
  round++;
  show("start", _("The code no longer works."));
}
