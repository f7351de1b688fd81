// A name that is typed but not saved is kept when its owner goes to play, or copies a link for friends.
import { send } from "./forms.js";

const GOING_TO_PLAY = 'a[href*="/play?"], a.primary[href*="/games/"]';

export function keepTypedName() {
  document.addEventListener("click", async (event) => {
    const [form, field] = ["name-form", "own-name"].map((id) => document.getElementById(id));
    if (!(form instanceof HTMLFormElement && field instanceof HTMLInputElement)) return;
    if (!(event.target instanceof Element) || document.getElementById("account")) return;
    if (!field.value.trim() || field.value === field.defaultValue) return;
    const pressed = event.target.closest(`${GOING_TO_PLAY}, [data-copy]`);
    if (!pressed) return;
    const leaves = pressed instanceof HTMLAnchorElement && !(event.ctrlKey || event.metaKey || event.shiftKey);
    const address = leaves && pressed.href;
    if (address) event.preventDefault();
    const saved = await send(form);
    if (saved && address) location.assign(address);
    else if (!saved && !form.hasAttribute("aria-busy")) field.focus();
  });
}
