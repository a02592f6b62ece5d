// Synthesises the sounds, so that there are no audio files to fetch.

import { prefers } from "./preferences.js";

const VOLUME = 0.05;

/** Each sound's notes in hertz, and the seconds from one to the next. */
const SOUNDS = {
  discard: { notes: [660], beat: 0.04 },
  move: { notes: [440], beat: 0.04 },
  deal: { notes: [220, 247, 262, 294], beat: 0.03 },
  refusal: { notes: [140], beat: 0.07 },
  count: { notes: [523], beat: 0.08 },
  go: { notes: [784], beat: 0.16 },
  overtake: { notes: [587, 880], beat: 0.06 },
  overtaken: { notes: [392, 294], beat: 0.06 },
  win: { notes: [523, 659, 784, 1047], beat: 0.11 },
};

/** @type {AudioContext | undefined} */
let audio;

let wasPressed = false;
for (const type of ["pointerup", "keydown"]) {
  addEventListener(
    type,
    () => {
      wasPressed = true;
    },
    { capture: true, once: true },
  );
}

/** Older browsers lack `userActivation`, which also remembers a press on the page before this one. */
function hasBeenPressed() {
  return navigator.userActivation?.hasBeenActive ?? wasPressed;
}

/** Opening the sound device is slow, so it is done ahead of play, once the browser allows it. */
export function prepareSounds() {
  if (!prefers("muted") && hasBeenPressed()) {
    audio ??= new AudioContext();
    audio.resume();
  }
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  prepareSounds();
  if (!audio || prefers("muted")) {
    return;
  }
  const { notes, beat } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * beat;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + 2 * beat);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * beat);
  }
}
