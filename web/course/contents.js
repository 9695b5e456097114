// The Exercises dialog: every lab's lesson and exercises with the user's progress, and the way to authoring.
import { Check, ListChecks, PencilLine } from "lucide-static";
import { useEffect, useState } from "preact/hooks";
import { upgradeEngine } from "../engine/pool.js";
import labs from "../generated/labs.js";
import lessons from "../generated/lessons.js";
import { ClassButton } from "../hub/classes.js";
import { GROUPS } from "../shell/labs.js";
import { openSaved } from "../state/library.js";
import { useScenario } from "../state/scenario.js";
import { Button } from "../ui/buttons.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import { showDraft, showNewExercise } from "./author.js";
import { draft, progress, useNote } from "./notes.js";
import { openBuiltIn, openStep, rememberOwnWork, savedOrNone } from "./sets.js";

/** @param {Promise<unknown>} opening */
const thenClose = (opening) => opening.then(closeDialog, complain);

/** @param {string} name */
const labNamed = (name) => labs.find((lab) => lab.name === name);

/** @param {{ lesson: (typeof lessons)[number], all: typeof progress.blank, here: boolean }} props */
function Row({ lesson: { name, title, exercises }, all, here }) {
  const { steps = 0, done = false } = all.lessons[name] ?? {};
  const attempts = Object.values(all.sets).findLast((set) => set.lesson === name)?.best ?? {};
  const solved = Object.values(attempts).filter((best) => best.solved).length;
  return html`<li aria-current=${here}>
    <b>${title}</b>
    <${Button} icon=${done ? Check : undefined} aria-label=${`Lesson: ${title}${done ? ", done" : ""}`} onClick=${() => thenClose(openStep(name, done ? 0 : steps))}>${steps > 0 && !done ? "Go on" : "Lesson"}<//>
    <${Button} icon=${solved === exercises ? Check : undefined} aria-label=${`Exercises: ${title}, ${solved} of ${exercises} solved`} onClick=${() => thenClose(openBuiltIn(name))}>${solved} of ${exercises} solved<//>
  </li>`;
}

export function Contents() {
  const all = useNote(progress);
  const drafted = useNote(draft).exercises.length;
  const { lab } = useScenario();
  const [sets, setSets] = useState(/** @type {Awaited<ReturnType<typeof savedOrNone>>} */ ([]));
  useEffect(() => {
    upgradeEngine();
    rememberOwnWork();
    document.querySelector(".course-contents [aria-current=true]")?.scrollIntoView({ block: "nearest" });
    savedOrNone().then((saved) =>
      setSets(saved.filter(({ scenario }) => scenario.lab === "exercises" && !scenario.labs.exercises?.lesson)),
    );
  }, []);
  const groups = GROUPS.map((group) => ({
    group,
    members: lessons
      .filter((each) => labNamed(each.lab)?.group === group)
      .sort((a, b) => (labNamed(a.lab)?.order ?? 0) - (labNamed(b.lab)?.order ?? 0)),
  })).filter(({ members }) => members.length > 0);
  const footer = html`<${ClassButton} />
    ${drafted > 0 && html`<${Button} icon=${ListChecks} onClick=${showDraft}>Your draft: ${count(drafted, "exercise")}<//>`}
    <${Button} kind="primary" icon=${PencilLine} disabled=${lab === "exercises"} onClick=${showNewExercise}>Make this scenario an exercise<//>`;
  return html`<${Dialog} title="Lessons and exercises" wide footer=${footer}>
    <p class="note">Each opens beside your own work, and leaves it as it is. Your progress is kept in this browser.</p>
    <div class="course-contents">
      ${
        sets.length > 0 &&
        html`<section><h3>Your sets</h3><ul>
          ${sets.map(({ id, scenario }) => html`<li><b>${scenario.name}</b><${Button} aria-label=${`Open ${scenario.name}`} onClick=${() => thenClose(openSaved(id))}>Open<//></li>`)}
        </ul></section>`
      }
      ${groups.map(({ group, members }) => html`<section><h3>${group}</h3><ul>${members.map((lesson) => html`<${Row} lesson=${lesson} all=${all} here=${lesson.lab === lab} />`)}</ul></section>`)}
    </div>
  <//>`;
}
