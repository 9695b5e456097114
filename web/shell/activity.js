import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { jobs } from "../engine/client.js";
import { Button } from "../ui/buttons.js";
import { html } from "../ui/html.js";

/** Jobs shorter than this come and go unseen, and cost no rendering. */
const UNSEEN_MS = 300;

/** The progress of the oldest job, and the button that cancels them all. `data-jobs` tells scripts that there is any job. */
export function Activity() {
  const [shown, show] = useState(/** @type {{ stage: string, done: number } | undefined} */ (undefined));
  const flag = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    let timer = 0;
    const update = () => {
      const [job] = jobs.get();
      const wait = job ? job.since + UNSEEN_MS - performance.now() : 0;
      flag.current?.toggleAttribute("data-jobs", job !== undefined);
      clearTimeout(timer);
      if (wait > 0) timer = setTimeout(update, wait + 5);
      show(job && wait <= 0 ? { ...job } : undefined);
    };
    const unsubscribe = jobs.subscribe(update);
    update();
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, []);
  const cancel = () => {
    for (const each of jobs.get()) each.cancel();
  };
  return html`<div hidden ref=${flag} />${
    shown &&
    html`<div class="activity">
    <span>${shown.stage}…</span>
    <progress aria-label=${shown.stage} value=${shown.done || undefined} />
    <${Button} onClick=${cancel}>Cancel<//>
  </div>`
  }`;
}
