// A guided lesson: each step asks for a prediction, runs it in the lab, and explains.
import { ArrowLeft, ArrowRight, Lightbulb, Play } from "lucide-static";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useScenario } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { Guide, Options, Panel } from "./guide.js";
import { progress } from "./notes.js";
import { loadLesson, openBuiltIn, openStep } from "./sets.js";

/** @typedef {{ title: string, predict: string, options: string[], answer: number, run: string, explain: string }} Step */
/** @typedef {{ name: string, title: string, steps: Step[], sources: string[] }} Lesson */

/** @param {{ of: string, tag?: string }} props what the build made of a lesson file, and never anybody's text */
function Prose({ of, tag = "div" }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    for (const part of box.current?.querySelectorAll("[data-style]") ?? []) {
      if (part instanceof MathMLElement) part.style.cssText = part.dataset.style ?? "";
    }
  }, [of]);
  return html`<${tag} class="course-prose" ref=${box} dangerouslySetInnerHTML=${{ __html: of }} />`;
}

/** @param {{ lesson: Lesson, at: number, guess?: number }} props */
function StepPanel({ lesson: { name, steps, sources }, at, guess }) {
  const step = steps[at];
  const [picked, setPicked] = useState(/** @type {number | undefined} */ (undefined));
  const [explained, setExplained] = useState(false);
  const last = at === steps.length - 1;
  const phase = guess === undefined ? "Predict" : explained ? "Explain" : "Run";
  const options = step.options.map((option) => html`<${Prose} tag="span" of=${option} />`);
  /** @param {number} to @param {number} [prediction] */
  const go = (to, prediction) => openStep(name, to, prediction).catch(complain);
  const explain = () => {
    setExplained(true);
    progress.update((all) => ({
      ...all,
      lessons: { ...all.lessons, [name]: { steps: at + 1, done: last || all.lessons[name]?.done } },
    }));
  };
  const back =
    (guess !== undefined || at > 0) &&
    html`<${Button} icon=${ArrowLeft} onClick=${() => (explained ? setExplained(false) : go(guess === undefined ? at - 1 : at))}>Back<//>`;
  const bodies = {
    Predict: () => html`<${Prose} of=${step.predict} />
      <${Options} label="Your prediction" options=${options} value=${picked} onChange=${setPicked} />
      <div class="row">${back}<${Button} kind="primary" wide icon=${Play} disabled=${picked === undefined} onClick=${() => go(at, picked)}>Run it<//></div>`,
    Run: () => html`<p class="note">You predicted: ${options[guess ?? 0]}</p>
      <${Prose} of=${step.run} />
      <div class="row">${back}<${Button} kind="primary" wide icon=${Lightbulb} onClick=${explain}>Explain it<//></div>`,
    Explain:
      () => html`<p class="callout" role="status"><b>${guess === step.answer ? "As you predicted:" : "Not as you predicted:"}</b> ${options[step.answer]}</p>
      <${Prose} of=${step.explain} />
      <div class="row">${back}
        <${Button} kind="primary" wide icon=${ArrowRight} onClick=${() => (last ? openBuiltIn(name).catch(complain) : go(at + 1))}>${last ? "Try the exercises" : "Next step"}<//>
      </div>
      <details open=${last}><summary>Sources</summary><ul class="notes">${sources.map((source) => html`<li>${source}</li>`)}</ul></details>`,
  };
  return html`<${Panel} title=${`Lesson · step ${at + 1} of ${steps.length}`} stage=${phase}>
    <ol class="course-phases">${Object.keys(bodies).map((each) => html`<li aria-current=${each === phase ? "step" : undefined}>${each}</li>`)}</ol>
    ${bodies[phase]()}
  <//>`;
}

export default function LessonGuide() {
  const { name, step: at, guess: given } = useScenario().labs.lesson ?? {};
  const [lesson, setLesson] = useState(/** @type {Lesson | null} */ (null));
  useEffect(() => void (name && loadLesson(name).then(setLesson, complain)), [name]);
  const step = lesson?.name === name && Number.isInteger(at) && lesson?.steps[at];
  if (!lesson || !step) return null;
  const guess = Number.isInteger(given) ? given : undefined;
  return html`<${Guide} question=${`${lesson.title}: ${step.title}`} hide=${guess === undefined ? ["results"] : []}
    panel=${html`<${StepPanel} key=${`${name} ${at} ${guess}`} lesson=${lesson} at=${at} guess=${guess} />`} />`;
}
