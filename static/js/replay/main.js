// Steps through positions sent by the server, so it shows only what the player saw.
/** @import { Frame, Replay } from "../shared/types.js" */
import { api } from "../board/untyped.js";
import "../board/table/options.js";
import { show } from "../board/table/table.js";
import { describeAction, spoken } from "../board/table/words.js";
import { asProblem } from "../shared/api.js";
import { byId, setText } from "../shared/dom.js";
import { duration, modeTitle } from "../shared/format.js";

const STEP_MS = 800;
const OUTCOMES = { won: "won", resigned: "resigned", expired: "out of time", playing: "unfinished", stuck: "stuck" };

const scrubber = byId("scrubber", HTMLInputElement);
const speed = byId("speed", HTMLSelectElement);
const toggle = byId("toggle");
const isSolution = location.pathname.startsWith("/contests/");
const path = location.pathname.replace(/\/(replay|solution)\/?$/, "/replay");

/** @type {Replay} */
let replay;
/** @type {Frame[]} */
const frames = [];
let index = 0;
let timer = 0;

/** @param {number} wanted */
function seek(wanted) {
  index = Math.max(0, Math.min(frames.length - 1, wanted));
  const frame = frames[index];
  const caption = frame.action ? describeAction(frame.action, frames[index - 1], frame) : "The opening deal.";
  show({ ...frame, variant: replay.variant });
  scrubber.value = String(index);
  scrubber.setAttribute("aria-valuetext", `Move ${index} of ${scrubber.max}`);
  setText(byId("moves"), `${frame.moves}/${scrubber.max}`);
  setText(byId("score"), frame.score);
  setText(byId("time"), isSolution ? "–" : duration(frame.elapsed_ms));
  setText(byId("caption"), caption);
  // While it plays, the words would come faster than they can be spoken.
  if (!timer) setText(byId("announcements"), spoken(caption));
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, STEP_MS / Number(speed.value)) : 0;
  toggle.setAttribute("aria-label", playing ? "Pause" : "Play");
  toggle.classList.toggle("playing", playing);
}

function advance() {
  seek(index + 1);
  if (index === frames.length - 1) setPlaying(false);
}

/** @param {number} wanted */
function jump(wanted) {
  setPlaying(false);
  seek(wanted);
}

function playOrPause() {
  setPlaying(!timer);
  if (timer) seek(index === frames.length - 1 ? 0 : index);
}

function listen() {
  /** @type {[id: string, key: string, act: () => void][]} */
  const controls = [
    ["first", "Home", () => jump(0)],
    ["back", "ArrowLeft", () => jump(index - 1)],
    ["toggle", " ", playOrPause],
    ["forward", "ArrowRight", () => jump(index + 1)],
    ["last", "End", () => jump(Infinity)],
  ];
  for (const [id, , act] of controls) byId(id).addEventListener("click", act);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  speed.addEventListener("change", () => setPlaying(Boolean(timer)));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const act = controls.find((control) => control[1] === key)?.[2];
    const taken = target === speed || (key === " " && target instanceof HTMLButtonElement);
    if (!act || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}

async function load() {
  for (let start = /** @type {number | null} */ (0); start !== null; start = replay.next) {
    replay = await api("GET", `${path}?start=${start}`);
    frames.push(...replay.frames);
  }
  const who = isSolution ? "The solver’s win" : `${replay.player ?? "Replay"} · ${OUTCOMES[replay.status]}`;
  document.title = `Replay: ${modeTitle(replay)} · Spider Daily`;
  setText(byId("mode"), modeTitle(replay));
  setText(byId("kind"), who);
  const leave = byId("leave", HTMLAnchorElement);
  const unfinished = replay.status === "playing" || replay.status === "stuck";
  leave.href = replay.contest && !unfinished ? `/contests/${replay.contest}` : path.replace(/\/replay$/, "");
  scrubber.max = String(frames.length - 1);
  byId("transport").inert = false;
  listen();
  seek(0);
}

load().catch((error) => {
  const { status, message } = asProblem(error);
  const hidden = status === 401 || status === 404;
  const text = hidden ? "Either there is no such game, or only its player may watch it for now." : message;
  setText(byId("failure-text"), text);
  byId("failure", HTMLDialogElement).showModal();
});
