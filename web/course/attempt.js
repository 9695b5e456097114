// One exercise, over its lab: the goal, hints, and the score of an attempt.
import { ArrowRight, Check, Lightbulb, List, RotateCcw } from "lucide-static";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { run } from "../engine/client.js";
import { change, labsWith, openLab, useScenario } from "../state/scenario.js";
import { Button, IconButton } from "../ui/buttons.js";
import { number } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { Bars, Problem, Stat } from "../ui/results.js";
import { Guide, Options, Panel } from "./guide.js";
import { progress, useNote } from "./notes.js";
import { budgetInWords, openExercise, openSet, progressKey, useCheckedSet } from "./sets.js";

/** @import { ExerciseCheckResult, ExerciseExercise, Scenario } from "../generated/operations.js" */
/** @import { Opened } from "./sets.js" */

/** A longer prompt is no headline. */
const LONG_PROMPT = 160;

/** A number as people type it, or NaN. @param {string} text */
function typedNumber(text) {
  const plain = text.trim().replace("−", "-");
  if (plain === "") return Number.NaN;
  return Number(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain) ? plain.replaceAll(",", "") : plain.replace(",", "."));
}

/** The field of the lab's state that holds the choices, unless the scenario itself does. @param {string} from */
const stateField = (from) => /^state\.(.*)/.exec(from)?.[1];

/** @param {Scenario} scenario @param {string} from */
function choicesIn(scenario, from) {
  const field = stateField(from);
  return field ? scenario.labs[scenario.lab]?.[field] : scenario[/** @type {"seeds"} */ (from)];
}

/** @param {{ exercise: ExerciseExercise, result: ExerciseCheckResult, withhold?: boolean }} props */
function Verdict({ exercise: { goal, explain }, result, withhold }) {
  const { mark, solved, score, interval, reference, referenceText, placed, fault } = result;
  const head = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => void head.current?.scrollIntoView({ block: "nearest" }), [result]);
  if (fault) return html`<p class="problem" role="alert" ref=${head}>This earns nothing: ${fault}.</p>`;
  const field = stateField(goal.from ?? "");
  const place = () => change(field ? { labs: labsWith({ [field]: placed }) } : { [String(goal.from)]: placed });
  const compared = goal.kind === "choose" && score !== undefined && reference.score !== undefined;
  const bars = [
    { label: "You", value: score, interval, color: "you", strong: true },
    { label: reference.optimal ? "Optimal" : "Reference", value: reference.score, color: "best" },
  ];
  const beaten = compared && mark === 100 && number(score) !== number(reference.score ?? 0);
  const words = solved ? (beaten ? "You beat the reference." : "Solved.") : "You can do better.";
  return html`<div class="course-verdict" data-solved=${solved} role="status" ref=${head}>
      ${compared ? html`<${Stat} value=${number(mark)}>of 100. ${words}<//>` : html`<${Stat} value=${solved ? "Right" : "Not yet"} />`}
    </div>
    ${
      compared &&
      html`<${Bars} bars=${bars} />
      <p class="note">${`Score${goal.measure ? `: ${goal.measure}` : ""}; ${goal.lower ? "lower" : "higher"} is better.`}${interval && " Both meet the same draws; the line is a 95% interval."}${reference.optimal ? ` It is proved that no answer scores better${interval ? " on these draws" : ""}.` : " The reference is the best that the engine found."}</p>`
    }
    ${
      !withhold &&
      html`<details open=${solved}><summary>The reference answer</summary><div class="section">
        <p><b>${referenceText}</b></p>
        ${explain && html`<p class="course-text">${explain}</p>`}
        ${placed !== null && !solved && html`<div class="row"><${Button} onClick=${place}>Put it on the stage<//></div>`}
      </div></details>`
    }`;
}

/** @param {{ opened: Opened, at: number, student: string, home: string }} props */
function AttemptPanel({ opened, at, student, home }) {
  const { set, lesson } = opened;
  const exercise = set.exercises[at];
  const { goal, hints = [], prompt } = exercise;
  const scenario = useScenario();
  const key = progressKey(opened, student);
  const best = useNote(progress).sets[key]?.best[at];
  const [typed, setTyped] = useState("");
  const [picked, setPicked] = useState(/** @type {number | undefined} */ (undefined));
  const [hinted, setHinted] = useState(0);
  const [checked, setChecked] = useState(/** @type {{ answer?: string, result?: ExerciseCheckResult, busy?: boolean }} */ ({}));
  const id = useId();

  const given = {
    choose: () => choicesIn(scenario, goal.from ?? ""),
    number: () => typedNumber(typed),
    option: () => goal.options?.[picked ?? -1]?.value,
  }[/** @type {"choose"} */ (goal.kind)]();
  const answer = JSON.stringify(given);
  const ready = given !== undefined && !Number.isNaN(given) && !["[]", "{}"].includes(answer);
  const result = checked.answer === answer ? checked.result : undefined;

  /** Scores the answer, keeps it if it is the best so far, and tells whether it counted. */
  async function check() {
    if (checked.busy) return false;
    setChecked({ busy: true });
    const own = JSON.stringify({ ...scenario, labs: { [home]: scenario.labs[home] ?? {} } });
    try {
      const found = await run("exerciseCheck", {
        set: JSON.stringify(set),
        at,
        student,
        ...(goal.kind === "choose" ? { scenario: own } : { answer }),
      });
      setChecked({ answer, result: found });
      const attempt = { mark: found.mark, solved: found.solved, answer: found.answer, text: found.text };
      if (found.fault) return false;
      progress.update((all) => {
        const before = all.sets[key]?.best ?? {};
        return before[at]?.mark > attempt.mark
          ? all
          : { ...all, sets: { ...all.sets, [key]: { lesson, best: { ...before, [at]: attempt } } } };
      });
      return true;
    } catch (error) {
      setChecked({ answer });
      complain(error);
      return false;
    }
  }
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    if (ready) check();
  };
  const list = () => openSet(opened).catch(complain);
  const last = at === set.exercises.length - 1;
  // An answer that was never checked would be missing from the hand-in.
  const goOn = async () => {
    if (ready && checked.answer !== answer && !(await check())) return;
    await (last ? list() : openExercise(opened, at + 1, student).catch(complain));
  };
  const title = `Exercise ${at + 1} of ${set.exercises.length}`;
  if (scenario.lab !== home) {
    return html`<${Panel} title=${title}><${Button} kind="primary" onClick=${() => openLab(home)}>Back to the exercise's lab<//><//>`;
  }
  return html`<${Panel} title=${title} stage=${hinted}>
    <p>${exercise.title !== `Exercise ${at + 1}` && html`<b>${exercise.title}</b><br />`}<span class="note">${budgetInWords(exercise)}${best && ` · your best mark: ${number(best.mark)}`}</span></p>
    ${prompt.length > LONG_PROMPT && html`<p class="course-text">${prompt}</p>`}
    <form class="section" onSubmit=${onSubmit}>
      ${
        goal.kind === "number" &&
        html`<div class="field"><label for=${id}>Your answer${goal.measure && ` (${goal.measure})`}</label>
          <input id=${id} autocomplete="off" value=${typed} aria-invalid=${typed.trim() !== "" && Number.isNaN(given)}
            onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => setTyped(event.currentTarget.value)} /></div>`
      }
      ${goal.kind === "option" && html`<${Options} label="Your answer" options=${goal.options?.map(({ label }) => label)} value=${picked} onChange=${setPicked} />`}
      <div class="row">
        <${Button} type="submit" kind=${result ? undefined : "primary"} wide icon=${Check} disabled=${!ready} aria-busy=${checked.busy}>Check my answer<//>
        ${hinted < hints.length && html`<${Button} icon=${Lightbulb} onClick=${() => setHinted(hinted + 1)}>Hint<//>`}
      </div>
    </form>
    <div aria-live="polite" class="course-hints">${hints.slice(0, hinted).map((hint) => html`<p class="callout">${hint}</p>`)}</div>
    ${result && html`<${Verdict} exercise=${exercise} result=${result} withhold=${set.withhold} />`}
    <div class="row">
      <${IconButton} icon=${RotateCcw} label="Start this exercise again" onClick=${() => openExercise(opened, at, student, true).catch(complain)} />
      <${IconButton} icon=${List} label="All exercises of this set" onClick=${list} />
      <${Button} wide kind=${result?.solved ? "primary" : undefined} icon=${ArrowRight} onClick=${goOn}>${last ? "Finish" : "Next exercise"}<//>
    </div>
  <//>`;
}

export default function Attempt() {
  const { lab, labs } = useScenario();
  const { set, at, student, home, lesson } = labs.exercises ?? {};
  const checked = useCheckedSet(set);
  const exercise = checked.result?.set.exercises[at];
  if (!checked.result || !exercise) {
    return html`<${Guide} panel=${checked.error && html`<${Panel} title="Exercise"><${Problem} of=${checked} /><//>`} />`;
  }
  const { title, prompt, lock, hide } = exercise;
  const opened = { ...checked.result, lesson: typeof lesson === "string" ? lesson : undefined };
  const panel = html`<${AttemptPanel} key=${`${opened.id} ${at} ${student}`} opened=${opened} at=${at} student=${String(student ?? "")} home=${String(home)} />`;
  if (lab !== home) return html`<${Guide} panel=${panel} />`;
  return html`<${Guide} panel=${panel} question=${prompt.length > LONG_PROMPT ? title : prompt} lock=${lock} hide=${hide} />`;
}
