// A button's worth of `seeds`: it runs when asked, and its answer becomes the scenario's seeds.
import { useEffect, useState } from "preact/hooks";
import { useOp } from "../engine/hooks.js";
import { useNetwork } from "../state/scenario.js";
import { percent } from "../ui/format.js";
import { html } from "../ui/html.js";
import { Problem } from "../ui/results.js";
import { METHODS } from "./models.js";

/**
 * `choice` is the answer for as long as the request and the seeds stay as they were.
 * @param {import("../engine/client.js").Request<"seeds">} request @param {string[]} seeds @param {(seeds: string[]) => void} setSeeds
 */
export function useOptimiser(request, seeds, setSeeds) {
  const question = JSON.stringify([useNetwork().hash, request]);
  const [asked, setAsked] = useState("");
  const task = useOp("seeds", asked === question && request);
  const { result } = task;
  useEffect(() => {
    if (result?.seeds.length) setSeeds(result.seeds);
  }, [result]);
  useEffect(() => setAsked(""), [question]); // coming back to a question must not take the seeds over again
  function start() {
    task.retry();
    setAsked(question);
  }
  return { task, start, choice: JSON.stringify(result?.seeds) === JSON.stringify(seeds) ? result : undefined };
}

/** Who chose the seeds, and what is proved of them. @param {{ optimiser: ReturnType<typeof useOptimiser> }} props */
export function Chosen({ optimiser: { task, choice } }) {
  if (!choice) return html`<${Problem} of=${task} />`;
  const { method, certified, partial } = choice;
  const least = Math.floor(1000 * certified) / 1000;
  const proved =
    least === 1
      ? "They are proved to be the best possible."
      : `They are proved to reach at least ${percent(least, 1)} of the best possible.`;
  return html`<div class="callout" data-testid="chosen">
    <p><b>${METHODS[method]}</b> chose these seeds${partial && ", until it was stopped"}. ${least > 0 ? proved : "Nothing is proved about how close to the best they are."}</p>
  </div>`;
}
