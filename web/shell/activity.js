import { useEffect, useState } from "preact/hooks";
import { jobs } from "../engine/client.js";
import { useCell } from "../state/cell.js";
import { Button } from "../ui/buttons.js";
import { html } from "../ui/html.js";

/** Jobs shorter than this come and go unseen. */
const UNSEEN_MS = 300;

/** The progress of the oldest job, and the button that cancels them all. */
export function Activity() {
  const [job] = useCell(jobs);
  const [, refresh] = useState(0);
  const wait = job ? job.since + UNSEEN_MS - performance.now() : 0;
  useEffect(() => {
    const timer = wait > 0 ? setTimeout(() => refresh(Math.random()), wait + 5) : 0;
    return () => clearTimeout(timer);
  }, [job]);
  if (!job || wait > 0) return job && html`<div hidden data-jobs />`;
  const cancel = () => {
    for (const each of jobs.get()) each.cancel();
  };
  return html`<div class="activity" data-jobs>
    <span>${job.stage}…</span>
    <progress aria-label=${job.stage} value=${job.done || undefined} />
    <${Button} onClick=${cancel}>Cancel<//>
  </div>`;
}
