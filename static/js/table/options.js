// The player's options, kept in the browser. A control sets the option that it is named for.
import { recall, remember } from "../shared/storage.js";

const DEFAULTS = {
  dim: true,
  fourColours: false,
  largeIndex: false,
  selectFirst: false,
  hideTimer: false,
  meter: false,
  sound: false,
  vibration: false,
  back: "web",
  felt: "green",
  stock: "auto",
};

/** @type {typeof DEFAULTS} */
export const options = { ...DEFAULTS, ...recall("options") };
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onOptions = (listener) => listeners.push(listener);

function apply() {
  const { classList, dataset } = document.body;
  classList.toggle("dim-blocked", options.dim);
  classList.toggle("hide-timer", options.hideTimer);
  Object.assign(dataset, { back: options.back, felt: options.felt });
}

/** @param {HTMLFormElement} form */
export function editOptions(form) {
  for (const [name, value] of Object.entries(options)) {
    const control = form.elements.namedItem(name);
    if (control) Object.assign(control, typeof value === "boolean" ? { checked: value } : { value });
  }
  form.addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    if (!(name in DEFAULTS)) return;
    Object.assign(options, { [name]: type === "checkbox" ? checked : value });
    // Another tab may have changed a different one.
    remember("options", { ...recall("options"), [name]: Reflect.get(options, name) });
    apply();
    for (const listener of listeners) listener();
  });
}

apply();
