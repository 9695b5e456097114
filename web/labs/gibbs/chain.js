// A run of Glauber dynamics that goes on until it is paused. It has a worker of its own, so it is no job: it waits behind none,
// and there is nothing to cancel.
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Thread } from "../../engine/thread.js";
import { cell, useCell } from "../../state/cell.js";
import { reducedMotion } from "../../state/theme.js";
import { Clock, clocks } from "../../ui/playback.js";

/** @import { GlauberResult } from "../../generated/operations.js" */
/** @import { Model } from "./model.js" */

/** The speed, in place of sweeps a second, at which variables are redrawn one by one. */
export const ONE_BY_ONE = 0;
const UPDATE_MS = 400;
/** The words and charts follow the picture this often. */
const REPORT_MS = 200;
/** A machine that falls further behind than this runs slower, and does not catch up. */
const BACKLOG_MS = 100;
const HISTORY = 600;
/** So many of the last frames can be stepped back through and filmed, if their states fit in so many bytes. */
const [KEPT_FRAMES, KEPT_BYTES] = [60, 16 << 20];
const LEAST_FRAME_MS = 50;

/** @param {number} speed */
const stepMsAt = (speed) => (speed === ONE_BY_ONE ? UPDATE_MS : 1000 / speed);
const nextFrame = () => new Promise(requestAnimationFrame);

class Chain {
  /** Changes with every frame; a view paints on it as on a clock's. */
  ticks = cell(0);
  status = cell({ playing: !reducedMotion.matches, error: "" });
  /** @type {GlauberResult | undefined} */
  frame;
  sweeps = 0;
  history = { sweeps: /** @type {number[]} */ ([]), means: /** @type {number[]} */ ([]) };
  /** @type {Model | undefined} */
  model;
  /** @type {Thread | undefined} */
  #thread;
  #generation = 0;
  #stepsAsked = 0;
  #looping = false;
  #stale = false;
  #reportedAt = 0;
  /** @type {Pick<Chain, "frame" | "sweeps" | "history">[]} */
  #kept = [];
  /** Runs over the kept frames, for a step back, a clicker and an animation. The run goes on from wherever it is left. */
  replay = new Clock();

  constructor() {
    this.replay.forward = () => this.step();
    this.replay.ticks.subscribe(() => {
      Object.assign(this, this.#kept[this.replay.step]);
      this.#generation++;
      this.#report({ playing: false });
      this.ticks.set(this.ticks.get() + 1);
    });
  }

  /** @param {number} stepMs */
  #keep(stepMs) {
    const { frame, sweeps, history } = this;
    const most = Math.max(2, Math.min(KEPT_FRAMES, Math.floor(KEPT_BYTES / (frame?.state.length || 1))));
    const earlier = this.#kept.slice(0, this.replay.step + 1).filter((each) => each.sweeps < sweeps);
    this.#kept = [...earlier, { frame, sweeps, history }].slice(-most);
    const steps = this.#kept.length - 1;
    Object.assign(this.replay, { steps, time: steps, stepMs: Math.max(LEAST_FRAME_MS, stepMs) });
  }

  /** @param {Partial<ReturnType<Chain["status"]["get"]>>} [news] */
  #report(news) {
    this.#reportedAt = performance.now();
    this.status.set({ ...this.status.get(), ...news });
  }

  /** Forgets the state, and any answer that is on its way. */
  clear() {
    Object.assign(this, { frame: undefined, sweeps: 0, history: { sweeps: [], means: [] } });
    Object.assign(this.replay, { steps: 0, time: 0 });
    this.#kept = [];
    this.#generation++;
  }

  /** Asks for the state again even while paused, since a variable may have been held. */
  refresh = () => {
    this.#stale = true;
    this.resume();
  };

  resume = () => {
    this.#report({ error: "" });
    this.#loop();
  };

  restart = () => {
    this.clear();
    this.resume();
  };

  toggle = () => {
    this.#report({ playing: !this.status.get().playing });
    this.resume();
  };

  step = () => {
    this.#stepsAsked++;
    this.#report({ playing: false });
    this.resume();
  };

  stop() {
    this.model = undefined;
    this.clear();
    this.#thread?.stop();
  }

  async #loop() {
    if (this.#looping) return;
    this.#looping = true;
    let doneUntil = performance.now();
    while (this.model?.request && !this.status.get().error) {
      const [now, stepMs] = [performance.now(), stepMsAt(this.model.settings.speed)];
      doneUntil = Math.max(doneUntil, now - stepMs - BACKLOG_MS);
      if (!this.frame) await this.#advance(0);
      else if (this.#stepsAsked > 0) await this.#advance(this.#takeSteps());
      else if (!this.status.get().playing) {
        if (!this.#stale) break;
        await this.#advance(0);
      } else if (now - doneUntil >= stepMs / 2) {
        const due = Math.round((now - doneUntil) / stepMs);
        doneUntil += due * stepMs;
        await this.#advance(due);
      }
      await nextFrame();
      this.ticks.set(this.ticks.get() + 1);
      if (performance.now() - this.#reportedAt > REPORT_MS) this.#report();
    }
    this.#looping = false;
    this.#report();
  }

  #takeSteps() {
    const steps = this.#stepsAsked;
    this.#stepsAsked = 0;
    return steps;
  }

  /** @param {number} steps sweeps, or single updates */
  async #advance(steps) {
    const { request, on, settings } = /** @type {Model} */ (this.model);
    const generation = this.#generation;
    this.#stale = false;
    const amount = settings.speed === ONE_BY_ONE ? { sweeps: 0, updates: steps } : { sweeps: steps, updates: 0 };
    if (!this.#thread?.alive) this.#thread = new Thread("full");
    const graph = on.network && on.network.hash !== this.#thread.holds && { hash: on.network.hash, data: on.network.data };
    const { result, error } = await this.#thread
      .send({
        op: "glauber",
        request: { ...request, ...amount, state: this.frame?.state, step: this.frame?.step },
        graph,
        plain: false,
      })
      .catch((fault) => ({ result: undefined, error: fault.message }));
    if (generation !== this.#generation) return;
    if (error) return this.#report({ error });
    this.frame = result;
    this.sweeps += amount.sweeps + amount.updates / (result.state.length || 1);
    const { sweeps, means } = this.history;
    this.history = { sweeps: [...sweeps.slice(-HISTORY), this.sweeps], means: [...means.slice(-HISTORY), result.magnetization] };
    this.#keep(stepMsAt(settings.speed));
  }
}

/** The chain of a model. It carries on through a change of temperature, and starts again on other variables. @param {Model} model */
export function useChain(model) {
  const chain = useMemo(() => new Chain(), []);
  const { file: _, ...settings } = /** @type {Record<string, unknown>} */ (model.request || {});
  chain.model = model;
  useMemo(() => chain.clear(), [model.subject, settings.rng]);
  useLayoutEffect(chain.refresh, [model.subject, JSON.stringify(settings)]);
  useLayoutEffect(() => {
    clocks.add(chain.replay);
    return () => {
      clocks.delete(chain.replay);
      chain.stop();
    };
  }, []);
  return { chain, ...useCell(chain.status) };
}
