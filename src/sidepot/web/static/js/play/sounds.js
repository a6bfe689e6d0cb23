// Quiet table sounds, synthesised: filtered noise for cards and knocks, short tones for chips.
import { preferences } from "./preferences.js";

let audio;

// Browsers allow sound only after a press.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => {
    if (!preferences.muted && window.AudioContext) (audio ??= new AudioContext()).resume();
  });
}

function emit(source, output, delay, seconds, volume) {
  const start = audio.currentTime + delay;
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  output.connect(gain).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function tone(frequency, delay, seconds, volume) {
  const source = new OscillatorNode(audio, { frequency });
  emit(source, source, delay, seconds, volume);
}

function rustle(frequency, delay, seconds, volume) {
  const buffer = audio.createBuffer(1, Math.ceil(audio.sampleRate * seconds), audio.sampleRate);
  buffer.copyToChannel(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1), 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  emit(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), delay, seconds, volume);
}

const SOUNDS = {
  card: () => rustle(2600, 0, 0.09, 0.12),
  fold: () => rustle(1100, 0, 0.22, 0.1),
  check: () => [0, 0.12].forEach((delay) => tone(170, delay, 0.08, 0.2)),
  chips: () => [3100, 3900, 3400].forEach((pitch, index) => tone(pitch, index * 0.045, 0.05, 0.035)),
  turn: () => tone(660, 0, 0.35, 0.05),
  alert: () => [660, 880, 660, 880].forEach((pitch, index) => tone(pitch, index * 0.16, 0.3, 0.12)),
  win: () => [523, 659, 784].forEach((pitch, index) => tone(pitch, index * 0.09, 0.45, 0.05)),
};

export function sound(name) {
  if (!preferences.muted && audio?.state === "running") SOUNDS[name]();
}
