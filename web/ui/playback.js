// A clock that runs through the steps of a trace, and the bar that drives it.
import { Pause, Play, RotateCcw, StepBack, StepForward } from "lucide-static";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { cell, useCell } from "../state/cell.js";
import { reducedMotion } from "../state/theme.js";
import { IconButton } from "./buttons.js";
import { html } from "./html.js";
import { useKeys } from "./keys.js";

export class Clock {
  /** From 0 to `steps`. It changes on every frame, so read it while painting and not while rendering. */
  time = 0;
  steps = 0;
  stepMs = 600;
  /** Changes on every frame. */
  ticks = cell(0);
  /** Changes once a step. */
  state = cell({ step: 0, playing: false });
  #goal = 0;
  #frame = 0;

  /** The last step that is complete. */
  get step() {
    return Math.floor(this.time + 1e-9);
  }

  get playing() {
    return this.state.get().playing;
  }

  /** @param {number} time @param {boolean} playing */
  #show(time, playing) {
    this.time = Math.min(this.steps, Math.max(0, time));
    if (this.step !== this.state.get().step || playing !== this.playing) this.state.set({ step: this.step, playing });
    this.ticks.set(this.ticks.get() + 1);
  }

  /** Stops at a time. @param {number} time */
  seek(time) {
    cancelAnimationFrame(this.#frame);
    this.#goal = time;
    this.#show(time, false);
  }

  /** Runs forwards to a step; by default to the end, and from the start if it is there already. @param {number} [goal] */
  play(goal) {
    cancelAnimationFrame(this.#frame);
    this.#goal = Math.min(goal ?? this.steps, this.steps);
    const [from, start] = [goal === undefined && this.time >= this.steps ? 0 : this.time, performance.now()];
    const advance = () => {
      const time = Math.min(this.#goal, from + (performance.now() - start) / this.stepMs);
      if (time < this.#goal) this.#frame = requestAnimationFrame(advance);
      this.#show(reducedMotion.matches ? Math.floor(time) : time, time < this.#goal);
    };
    advance();
  }

  toggle = () => (this.playing ? this.seek(this.time) : this.play());
  back = () => this.seek(Math.ceil(this.time - 1e-9) - 1);
  forward = () => {
    if (this.playing) this.seek(Math.min(this.#goal, this.step + 1));
    if (reducedMotion.matches) this.seek(this.step + 1);
    else this.play(this.step + 1);
  };
}

/** The clocks on screen, for recording an animation and for a clicker. @type {Set<Clock>} */
export const clocks = new Set();

/**
 * A clock over `steps` steps, which starts again whenever `subject` (such as a trace) is another one. The component renders
 * once a step. Hand the clock to `Transport`, and to the view that should paint on every frame.
 * @param {number} steps
 * @param {unknown} subject
 * @param {{ start?: "play" | "begin" | "end", stepMs?: number }} [options] by default a step takes 600 ms, or less in a long run
 */
export function usePlayback(steps, subject, { start = "play", stepMs = Math.min(600, 12000 / steps) } = {}) {
  const clock = useMemo(() => new Clock(), []);
  const still = start === "play" && reducedMotion.matches; // nothing moves unasked, so it shows how the run ends
  const first = start === "end" || still ? steps : 0;
  useMemo(() => {
    clock.time = first; // before anything is painted from the old time
  }, [subject]);
  Object.assign(clock, { steps, stepMs, time: Math.min(clock.time, steps) });
  useCell(clock.state);
  useLayoutEffect(() => {
    clock.seek(first);
    if (start === "play" && !still && steps > 0) clock.play();
  }, [subject]);
  useLayoutEffect(() => {
    clocks.add(clock);
    return () => {
      clocks.delete(clock);
      clock.seek(0);
    };
  }, []);
  return clock;
}

/**
 * Play, step and scrub, with the keys Space, comma and full stop.
 * @param {{ clock: Clock, unit?: string, status?: string, idle?: string | false, children?: import("./html.js").Children }} props
 *   `status` follows the step's number and is read out; `idle` takes the place of both, to say why there is nothing to play; `children` are more buttons
 */
export function Transport({ clock, unit = "Round", status, idle, children }) {
  useCell(clock.ticks);
  const { steps, step, time, playing } = clock;
  useKeys({ " ": clock.toggle, ",": clock.back, ".": clock.forward });
  const [icon, label] = playing ? [Pause, "Pause"] : steps > 0 && time >= steps ? [RotateCcw, "Play again"] : [Play, "Play"];
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    clock.seek(Math.round(time) + by);
  };
  const told = html`<b>${unit} ${step}</b>${steps > 0 && ` of ${steps}`}${status && html`<span> · ${status}</span>`}`;
  return html`<div class="transport">
    <${IconButton} icon=${StepBack} label="Step back" disabled=${steps === 0} onClick=${clock.back} />
    <${IconButton} icon=${icon} label=${label} kind="primary" disabled=${steps === 0} onClick=${clock.toggle} />
    <${IconButton} icon=${StepForward} label="Step forward" disabled=${steps === 0} onClick=${clock.forward} />
    <input type="range" aria-label=${unit} aria-valuetext=${`${step} of ${steps}`} min="0" max=${steps} step="any" value=${time}
      disabled=${steps === 0} style=${{ "--filled": `${(100 * time) / (steps || 1)}%` }} onKeyDown=${onKeyDown}
      onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => clock.seek(event.currentTarget.valueAsNumber)}
      onChange=${() => clock.seek(Math.round(clock.time))} />
    <output aria-live=${clock.stepMs < 300 && playing ? "off" : "polite"}>${idle || told}</output>
    ${children}
  </div>`;
}
