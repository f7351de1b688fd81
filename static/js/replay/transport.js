// The controls that step through positions: a whole game, or a line that branches from it.
import { byId } from "../shared/dom.js";
import { _, pgettext } from "../shared/language.js";

const STEP_MS = 800;
const scrubber = byId("scrubber", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const toggle = byId("toggle");

/** @type {(step: number, playing: boolean) => void} */
let draw = () => {};
let [step, last, stop, timer] = [0, 0, 0, 0];

/** @type {(steps: number, drawStep: typeof draw, first?: number) => void} */
export function load(steps, drawStep, first = 0) {
  [last, draw] = [steps, drawStep];
  scrubber.max = String(last);
  jump(first);
}

/** @param {number} wanted */
function jump(wanted) {
  setPlaying(false);
  seek(wanted);
}

export function playTo(end = last) {
  stop = end;
  setPlaying(true);
}

/** @param {number} wanted */
function seek(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  scrubber.value = String(step);
  scrubber.setAttribute("aria-valuetext", _("Move %(move)s of %(moves)s", { move: step, moves: last }));
  draw(step, Boolean(timer));
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, STEP_MS / Number(speed.value)) : 0;
  toggle.setAttribute("aria-label", playing ? _("Pause") : pgettext("replay", "Play"));
  toggle.classList.toggle("playing", playing);
}

function advance() {
  if (step + 1 >= stop) setPlaying(false);
  seek(step + 1);
}

function playOrPause() {
  if (timer) return jump(step);
  playTo();
  seek(step === last ? 0 : step);
}

export function listenToTransport() {
  /** @type {[id: string, key: string, act: () => void][]} */
  const controls = [
    ["first", "Home", () => jump(0)],
    ["back", "ArrowLeft", () => jump(step - 1)],
    ["toggle", " ", playOrPause],
    ["forward", "ArrowRight", () => jump(step + 1)],
    ["last", "End", () => jump(last)],
  ];
  for (const [id, , act] of controls) byId(id).addEventListener("click", act);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  speed.addEventListener("change", () => setPlaying(Boolean(timer)));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const act = controls.find((control) => control[1] === key)?.[2];
    const taken = target instanceof Element && target.matches(key === " " ? "button, summary, select" : "select");
    if (!act || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
  byId("transport").inert = false;
}
