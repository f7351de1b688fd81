import { recall, remember } from "../../shared/storage.js";

/** @type {Record<string, boolean>} */
export const options = { dim: true, fourColours: false, selectFirst: false, hideTimer: false, ...recall("options") };

function apply() {
  const { classList } = document.body;
  classList.toggle("dim-blocked", options.dim);
  classList.toggle("four-colours", options.fourColours);
  classList.toggle("hide-timer", options.hideTimer);
}

for (const box of document.querySelectorAll("input")) {
  if (!(box.name in options)) continue;
  box.checked = options[box.name];
  box.addEventListener("change", () => {
    options[box.name] = box.checked;
    remember("options", options);
    apply();
  });
}
apply();
