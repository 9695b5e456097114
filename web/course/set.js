// The page of a set of exercises: the student's list and hand-in, and the lecturer's marking.
import { ArrowLeft, Check, Download, Pencil } from "lucide-static";
import { useId, useState } from "preact/hooks";
import { useOp } from "../engine/hooks.js";
import { HandInToClass } from "../hub/student.js";
import { CopyBox } from "../share/copy.js";
import { fileName } from "../share/files.js";
import { tabPreferences } from "../state/preferences.js";
import { useScenario } from "../state/scenario.js";
import { Button, Icon } from "../ui/buttons.js";
import { Segmented } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { number } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { Outcome, Problem } from "../ui/results.js";
import { showDraft } from "./author.js";
import { useLostFocus } from "./guide.js";
import { Marking } from "./marking.js";
import { draft, progress, useNote } from "./notes.js";
import { budgetInWords, leave, openExercise, progressKey, useCheckedSet } from "./sets.js";

/** @import { Opened } from "./sets.js" */

const VIEWS = [
  { value: "solve", label: "Solve" },
  { value: "mark", label: "Mark hand-ins" },
];

/** @param {{ student: string }} props */
function Name({ student }) {
  const id = useId();
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onInput = ({ currentTarget: { value } }) => progress.update((all) => ({ ...all, student: value }));
  return html`<div class="field"><label for=${id}>Your name, as your lecturer knows it</label>
    <input id=${id} maxlength="80" autocomplete="name" value=${student} onInput=${onInput} /></div>`;
}

/** @param {Opened & { student: string, answers: unknown[] }} props */
function HandIn({ set, id, student, answers }) {
  const done = answers.filter((answer) => answer !== null).length;
  const request = { set: JSON.stringify(set), student, answers: JSON.stringify(answers) };
  const made = useOp("handin", done > 0 && student.trim() !== "" && request, { network: null });
  const code = made.result?.code;
  if (done === 0) return html`<p class="note">Solve an exercise, and the code to send your lecturer appears here.</p>`;
  if (student.trim() === "") return html`<p class="note">Give your name, and the code to send your lecturer appears here.</p>`;
  const held = answers.length === 1 ? "answer" : `answers to ${done} of ${answers.length} exercises`;
  return html`<${Problem} of=${made} />
    ${
      code &&
      html`<${HandInToClass} setId=${id} handIn=${code}>
        <p>Send this code to your lecturer.</p>
        <${CopyBox} label="Hand-in code" rows=${3} text=${code} />
        <div class="row"><${Button} icon=${Download} onClick=${() => download(fileName(".txt", student), `${code}\n`)}>Save it as a file<//></div>
        <p class="note">It holds your name and your best ${held}, but no score: your lecturer's page works that out again.</p>
      <//>`
    }`;
}

/** @param {Opened} opened */
function Solving(opened) {
  const { set } = opened;
  const { student, sets } = useNote(progress);
  const best = sets[progressKey(opened, student)]?.best ?? {};
  const varied = (set.variants ?? 0) > 1;
  const name = html`<${Name} student=${student} />`;
  return html`<div class="course-columns">
    <section class="course-card section" aria-label="Exercises">
      ${varied && html`${name}<p class="note">Your name draws your own version of these exercises, so give it first and keep to it.</p>`}
      <ol class="course-exercises">
        ${set.exercises.map(
          (
            exercise,
            at,
          ) => html`<li><button type="button" disabled=${varied && student.trim() === ""} onClick=${() => openExercise(opened, at, student).catch(complain)}>
            <span class="course-badge" data-solved=${best[at]?.solved}>${best[at]?.solved ? html`<${Icon} of=${Check} />` : at + 1}</span>
            <span><b>${exercise.title}</b><span class="course-prompt">${exercise.prompt}</span><small>${budgetInWords(exercise)}</small></span>
            <span class="course-mark">${best[at] ? `${number(best[at].mark)} / 100` : "Start"}</span>
          </button></li>`,
        )}
      </ol>
    </section>
    <section class="course-card section" aria-label="Hand in">
      <h2>Hand in</h2>
      ${!varied && name}
      <${HandIn} ...${opened} student=${student} answers=${set.exercises.map((_, at) => best[at]?.answer ?? null)} />
    </section>
  </div>`;
}

/** @param {Opened} opened */
function SetView(opened) {
  const [view, setView] = useState(tabPreferences.get("marking") === opened.id ? "mark" : "solve");
  /** @param {string} next */
  const show = (next) => {
    setView(next);
    tabPreferences.set("marking", next === "mark" ? opened.id : null);
  };
  return html`<header><h1 tabindex="-1" ref=${useLostFocus()}>${opened.set.title}</h1>
      ${useNote(draft).made === opened.id && html`<${Button} icon=${Pencil} onClick=${showDraft}>Edit the set<//>`}
      <${Segmented} label="View" value=${view} options=${VIEWS} onChange=${show} /></header>
    <${view === "mark" ? Marking : Solving} ...${opened} />`;
}

export default function SetPage() {
  const { set, lesson } = useScenario().labs.exercises ?? {};
  const checked = useCheckedSet(set);
  return html`<main class="course-page"><div>
    <${Outcome} of=${{ ...checked, last: undefined }} waiting="Opening the exercises…">
      ${(/** @type {Opened} */ result) => html`<${SetView} key=${result.id} ...${result} lesson=${typeof lesson === "string" ? lesson : undefined} />`}
    <//>
    <div class="row"><${Button} kind="quiet" icon=${ArrowLeft} onClick=${() => leave().catch(complain)}>Back to your own work<//></div>
  </div></main>`;
}
