// Quiet sounds, made on the spot, and vibration. Loaded once the player has chosen either.
import { options } from "../table/options.js";

/** @typedef {"move" | "turn" | "deal" | "run" | "win" | "refusal"} Effect */

/** @type {Record<Effect, {buzz: number[], flicks?: number, notes?: number[]}>} Notes are semitones from A 440. */
const EFFECTS = {
  move: { buzz: [8], flicks: 1 },
  turn: { buzz: [12], flicks: 2 },
  deal: { buzz: [8, 40, 8, 40, 8], flicks: 10 },
  run: { buzz: [20, 60, 30], flicks: 1, notes: [3, 7, 10, 15] },
  win: { buzz: [30, 70, 30, 70, 90], notes: [3, 7, 10, 15, 10, 15, 19, 22, 27] },
  refusal: { buzz: [35], notes: [-14] },
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {Effect} name */
export function playEffect(name) {
  const { buzz, flicks = 0, notes = [] } = EFFECTS[name];
  if (options.vibration && navigator.userActivation?.hasBeenActive !== false && "vibrate" in navigator)
    navigator.vibrate(buzz);
  if (!options.sound) return;
  const context = wakeAudio();
  for (let index = 0; index < flicks; index++) flick(context, context.currentTime + index * (flicks > 2 ? 0.03 : 0.09));
  notes.forEach((note, index) => chime(context, context.currentTime + index * 0.09, note));
}

/** Safari lets sound begin only from within a touch or a key press. */
function wakeAudio() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
  return audio;
}

/**
 * A card on felt: a puff of filtered noise.
 * @type {(context: AudioContext, at: number) => void}
 */
function flick(context, at) {
  const buffer = context.createBuffer(1, Math.floor(context.sampleRate * 0.06), context.sampleRate);
  buffer.getChannelData(0).forEach((_sample, index, samples) => (samples[index] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(context, { buffer });
  noise
    .connect(new BiquadFilterNode(context, { type: "bandpass", frequency: 1500 + Math.random() * 700 }))
    .connect(fading(context, at, 0.22, 0.06));
  noise.start(at);
}

/** @type {(context: AudioContext, at: number, note: number) => void} */
function chime(context, at, note) {
  const tone = new OscillatorNode(context, { type: "triangle", frequency: 440 * 2 ** (note / 12) });
  tone.connect(fading(context, at, 0.07, 0.35));
  tone.start(at);
  tone.stop(at + 0.35);
}

/** @type {(context: AudioContext, at: number, volume: number, seconds: number) => AudioNode} */
function fading(context, at, volume, seconds) {
  const node = new GainNode(context, { gain: 0 });
  node.gain
    .setValueAtTime(0, at)
    .linearRampToValueAtTime(volume, at + 0.004)
    .exponentialRampToValueAtTime(0.0005, at + seconds);
  node.connect(context.destination);
  return node;
}

for (const type of ["pointerup", "keydown"]) addEventListener(type, () => options.sound && wakeAudio(), true);
