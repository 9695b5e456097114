// The run on screen as a GIF. The clock is stepped frame by frame, so a slow computer makes the same film as a fast one.
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/buttons.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { download } from "../ui/files.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { GIF, paletteOf } from "./gif.js";
import { blankCanvas, paintBitmap, sizeOf } from "./picture.js";

/** @import { Clock } from "../ui/playback.js" */
/** @import { Subject } from "./picture.js" */

const FRAME_MS = 50;
const MOST_FRAMES = 200;
/** The first and the last frame are held, in hundredths of a second, so that the loop can be followed. */
const [OPENING, CLOSING] = [80, 200];
/** The width in pixels that suits a slide. */
const SLIDE = 1280;

/** The times to film, and how long each shows in hundredths of a second. @param {Clock} clock */
function scriptOf({ steps, stepMs }) {
  const perStep = Math.min(Math.round(stepMs / FRAME_MS), Math.floor(MOST_FRAMES / steps));
  const frames = perStep >= 1 ? steps * perStep : Math.min(steps, MOST_FRAMES);
  const times = Array.from({ length: frames + 1 }, (_, i) => (perStep >= 1 ? i / perStep : Math.round((i * steps) / frames)));
  return { times, hundredths: Math.max(2, Math.round((steps * stepMs) / frames / 10)) };
}

/** Lets the page render, and hear a click on Cancel. Unlike a timer, this is not slowed in a hidden tab. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** @param {() => Subject} subject @param {Clock} clock @param {AbortSignal} signal @param {(done: number) => void} onProgress */
async function film(subject, clock, signal, onProgress) {
  const { times, hundredths } = scriptOf(clock);
  /** @param {number} time */
  const show = async (time) => {
    clock.seek(time);
    await breathe();
    signal.throwIfAborted();
  };
  await show(clock.steps);
  const size = sizeOf(subject());
  const context = blankCanvas(size, Math.min(3, Math.max(1, SLIDE / size.width)));
  const [{ width, height }, images] = [context.canvas, new Map()];
  /** @param {number} time */
  const shoot = async (time) => {
    await show(time);
    await paintBitmap(context, subject(), images);
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  };
  const samples = [];
  for (const share of [0, 0.13, 0.37, 0.71, 1]) samples.push(await shoot(times[Math.round(share * (times.length - 1))]));
  const gif = new GIF(width, height, paletteOf(samples));
  for (const [i, time] of times.entries()) {
    gif.add(await shoot(time), i === 0 ? OPENING : i === times.length - 1 ? CLOSING : hundredths);
    onProgress((i + 1) / times.length);
  }
  return gif.finish();
}

/** Films while it is shown, and keeps the scenario from being changed meanwhile. @param {{ name: string, subject: () => Subject, clock: Clock }} props */
export function Filming({ name, subject, clock }) {
  const [done, setDone] = useState(0);
  useEffect(() => {
    const [stop, before] = [new AbortController(), clock.time];
    film(subject, clock, stop.signal, setDone)
      .then((gif) => download(name, gif))
      .catch(complain)
      .finally(() => {
        clock.seek(before);
        if (!stop.signal.aborted) closeDialog();
      });
    return () => stop.abort();
  }, []);
  return html`<${Dialog} title="Recording the animation" footer=${html`<${Button} onClick=${closeDialog}>Cancel<//>`}>
    <progress class="export-progress" aria-label="Recorded" value=${done} />
  <//>`;
}
