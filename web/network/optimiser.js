// "Choose for me": the optimiser runs, and each better answer becomes the scenario's seeds.
import { Eraser, Sparkles } from "lucide-static";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/hooks.js";
import { useNetwork } from "../state/scenario.js";
import { Button, IconButton } from "../ui/buttons.js";
import { html } from "../ui/html.js";

/** @typedef {ReturnType<typeof useOptimiser>} Optimiser */

/** As many gains as a panel lists. */
const GAINS_KEPT = 10;

/** What the scenario keeps of an answer. @param {import("../generated/operations.js").SeedsResult} result */
const answerOf = ({ seeds, method, certified, proof, gains, evaluations, partial }) => ({
  seeds,
  method,
  certified: Math.floor(1000 * certified) / 1000,
  upper: proof?.upper,
  delta: proof && Number(proof.delta.toPrecision(2)),
  gains: gains?.slice(0, GAINS_KEPT).map((gain) => Number(gain.toPrecision(4))),
  evaluations,
  stopped: partial,
});

/** @param {string[]} a @param {string[]} b */
export function sameSeeds(a, b) {
  const inB = new Set(b);
  return a.length === b.length && a.every((id) => inB.has(id));
}

/**
 * Changing the request ends the choosing. `choice` is the answer, for as long as the seeds are its own.
 * @param {import("../engine/client.js").Request<"seeds"> & { k: number }} request
 * @param {string[]} seeds
 * @param {(seeds: string[], merge: string) => void} setSeeds
 * @param {boolean} [rival] run unasked too, to be compared with
 */
export function useOptimiser(request, seeds, setSeeds, rival = false) {
  const question = JSON.stringify([useNetwork().hash, request]);
  const [asked, setAsked] = useState({ question: "", choosing: false });
  const wanted = asked.question === question;
  const choosing = wanted && asked.choosing;
  const task = useAnswer("best", "seeds", request.k > 0 && (rival || wanted) && request, answerOf);
  const answer = task.result ?? task.partial;
  useEffect(() => {
    if (choosing && answer?.seeds.length && !sameSeeds(answer.seeds, seeds)) setSeeds(answer.seeds, "optimiser");
    if (choosing && !task.running) setAsked({ question, choosing: false });
    else if (!wanted && asked.question) setAsked({ question: "", choosing: false });
  }, [wanted, choosing, answer?.seeds.join(), task.running]);

  function choose() {
    if (task.cancelled || task.error || task.result?.stopped) task.retry();
    setAsked({ question, choosing: true });
  }
  return {
    task,
    choosing,
    choose,
    idle: !choosing && request.k > 0,
    choice: answer && sameSeeds(answer.seeds, seeds) ? answer : undefined,
  };
}

/** @param {{ optimiser: Optimiser, clears?: string, onClear?: false | (() => void) }} props there is nothing to clear without `onClear` */
export function ChooseRow({ optimiser, clears = "the seeds", onClear }) {
  return html`<div class="row">
    <${Button} kind="primary" wide icon=${Sparkles} disabled=${!optimiser.idle} onClick=${optimiser.choose}>Choose for me<//>
    <${IconButton} icon=${Eraser} label=${`Clear ${clears}`} disabled=${!onClear} onClick=${onClear || undefined} />
  </div>`;
}
