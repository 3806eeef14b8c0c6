import { checkbox } from "../../page/lit.js";

const WARN_AT_S = 10;
const WARNING = { hertz: 880, seconds: 0.15 };
const TIME_UP = { hertz: 330, seconds: 1 };
const AS_GOOD_AS_DUE_MS = 600;
const SHORTEST_SILENCE_MS = 2000;

/** A short beep when a phase is nearly over, and a long one when its time has run. */
export class Buzzer {
  #page;
  #audio = null;
  #timer = null;
  #planned = [];
  #soundedAt = Number.NEGATIVE_INFINITY;

  constructor(page) {
    this.#page = page;
    // A browser lets a page make a sound only once it has been touched.
    for (const touch of ["pointerup", "keydown"]) addEventListener(touch, () => this.#wake());
  }

  get #on() {
    return this.#page.memory.get("buzzer", this.#page.setup.role === "table");
  }

  switch() {
    return checkbox("Sound the buzzer here", this.#on, (on) => this.#page.remember("buzzer", on));
  }

  follow() {
    const { timer } = this.#page.status;
    if (timer === this.#timer) return;
    this.#timer = timer;
    // The news of the next phase may just outrun the beep that ends this one.
    for (const { id, at } of this.#planned) if (at - performance.now() > AS_GOOD_AS_DUE_MS) clearTimeout(id);
    const plan = (seconds, beep) => ({
      id: setTimeout(() => this.#sound(beep), seconds * 1000),
      at: performance.now() + seconds * 1000,
    });
    this.#planned = timer?.running ? [plan(timer.seconds_left, TIME_UP)] : [];
    if (timer?.running && timer.seconds_left > WARN_AT_S)
      this.#planned.push(plan(timer.seconds_left - WARN_AT_S, WARNING));
  }

  #wake() {
    this.#audio ??= new AudioContext();
    if (this.#audio.state === "suspended") this.#audio.resume();
  }

  #sound({ hertz, seconds }) {
    if (!this.#on || !this.#audio || performance.now() - this.#soundedAt < SHORTEST_SILENCE_MS) return;
    this.#soundedAt = performance.now();
    const tone = new OscillatorNode(this.#audio, { type: "square", frequency: hertz });
    tone.connect(new GainNode(this.#audio, { gain: 0.2 })).connect(this.#audio.destination);
    tone.start();
    tone.stop(this.#audio.currentTime + seconds);
  }
}
