// Authoring: scenarios become the exercises of a draft, and the draft becomes a link.
import { ArrowUp, ClipboardCheck, Download, Eye, Link, Pencil, Trash2 } from "lucide-static";
import { useEffect, useId, useState } from "preact/hooks";
import { run } from "../engine/client.js";
import lessons from "../generated/lessons.js";
import { ClassButton } from "../hub/classes.js";
import { FoldedShortLink } from "../hub/short-link.js";
import { CopyBox } from "../share/copy.js";
import { describeWork, isLocal, linkTo, siteAddress } from "../share/links.js";
import { QR_CAPACITY, QRCode } from "../share/qr.js";
import { isPosed, workAsPosed } from "../state/posed.js";
import { tabPreferences } from "../state/preferences.js";
import { Button, IconButton } from "../ui/buttons.js";
import { NumberField, Segmented, Select, Toggle } from "../ui/controls.js";
import { closeDialog, Dialog, showDialog } from "../ui/dialog.js";
import { download } from "../ui/files.js";
import { count } from "../ui/format.js";
import { html } from "../ui/html.js";
import { complain, notify } from "../ui/notices.js";
import { budgetInWords } from "./attempt.js";
import { Note, useNote } from "./notes.js";
import { carrierOf, loadLesson, makeSet, openSet } from "./sets.js";

/** @import { ExerciseGoal, ExerciseReference, ExercisesResult } from "../generated/operations.js" */
/**
 * An exercise being written. It keeps the goals and parts that its lab had, so that it can be edited from any other.
 * @typedef {object} Item
 * @property {string} key
 * @property {string} link
 * @property {string} title
 * @property {string} prompt
 * @property {string} hints one on each line
 * @property {string} explain
 * @property {ExerciseGoal[]} goals
 * @property {number} goal
 * @property {number} budget
 * @property {string} [options] of the author's own question, one on each line
 * @property {number} [answer] to the author's own question: a number, or an option's place
 * @property {{ name: string, label: string, lockable: boolean, state: string }[]} parts
 * @property {ExerciseReference[]} [references] kept once found, so that rewording does not change the set's id
 */

const VARIANTS = 8;
const LONG_LINK = 2000;
const STATES = [
  { value: "show", label: "Show" },
  { value: "lock", label: "Lock" },
  { value: "hide", label: "Hide" },
];

/** Every lab has these, in which the author gives the answer. @type {ExerciseGoal[]} */
const OWN_GOALS = [
  { title: "Choose among options that I give", kind: "option" },
  { title: "Find a number that I give", kind: "number" },
];

/** @param {ExerciseGoal} goal */
const isOwn = (goal) => !goal.score && !goal.reference;

/** @param {string} text */
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

export const draft = new Note("course.draft", {
  title: "",
  varied: false,
  withhold: false,
  exercises: /** @type {Item[]} */ ([]),
});

/** @param {(items: Item[]) => Item[]} change */
const changeItems = (change) => draft.update((all) => ({ ...all, exercises: change(all.exercises) }));

/** The sections and switches of the open lab, as its own exercises would leave them. @param {string[]} lock @param {string[]} hide */
function partsOnScreen(lock, hide) {
  /** @param {string} selector @param {string} attribute */
  const names = (selector, attribute) =>
    [...document.querySelectorAll(selector)].map((each) => each.getAttribute(attribute) ?? "");
  const controls = names(".panel.controls > [data-section]", "data-section");
  const switches = names(".tools > [role=group]", "aria-label");
  const all = new Set([...controls, ...names(".panel.results [data-section]", "data-section"), ...hide, ...switches, "results"]);
  return [...all].map((name) => ({
    name,
    label: name === "results" ? "All results" : switches.includes(name) ? `${name} switch` : name,
    lockable: controls.includes(name),
    state: hide.includes(name) ? "hide" : lock.includes(name) && controls.includes(name) ? "lock" : "show",
  }));
}

/** @returns {Promise<Item>} */
async function itemOfOpenWork() {
  const item = workAsPosed();
  const { lab, labs } = item.scenario;
  const drafts = (await Promise.all(lessons.filter((each) => each.lab === lab).map(({ name }) => loadLesson(name)))).map(
    (each) => each.draft,
  );
  /** @type {ExerciseGoal[]} */
  const goals = drafts
    .toReversed()
    .flatMap((each) => Object.values(each.goals))
    .filter((goal) => goal.title && isPosed(goal));
  const link = await linkTo({ ...item, scenario: { ...item.scenario, labs: { [lab]: labs[lab] ?? {} } } });
  // The first goal on offer is the one that would change least of what the lab shows.
  const changes = goals.map(
    ({ state = {} }) =>
      Object.entries(state).filter(([field, value]) => value !== "$budget" && value !== labs[lab]?.[field]).length,
  );
  const goal = Math.max(0, changes.indexOf(Math.min(...changes)));
  goals.push(...OWN_GOALS);
  const parts = partsOnScreen(drafts[0]?.lock ?? [], drafts[0]?.hide ?? []);
  return {
    key: String(Date.now()),
    link,
    title: "",
    prompt: "",
    hints: "",
    explain: "",
    goals,
    goal,
    budget: budgetFor(goals[goal]),
    parts,
  };
}

/** The budget that the open lab shows for a goal, if it shows one. @param {ExerciseGoal} goal */
function budgetFor({ kind, state = {} }) {
  const { lab, labs } = workAsPosed().scenario;
  const shown = labs[lab]?.[Object.keys(state).find((field) => state[field] === "$budget") ?? ""];
  return kind === "option" ? 0 : shown > 0 ? shown : kind === "number" ? 1 : 2;
}

export const showNewExercise = () =>
  itemOfOpenWork().then((item) => showDialog(html`<${ExerciseDialog} start=${item} />`), complain);
export const showDraft = () => showDialog(html`<${DraftDialog} />`);

/** Text that counts as it is typed, so that no button misses the last word. @param {{ label: string, value: string, rows?: number, onChange: (value: string) => void }} props */
function Text({ label, value, rows, onChange }) {
  const id = useId();
  return html`<div class="field"><label for=${id}>${label}</label>
    <${rows ? "textarea" : "input"} id=${id} rows=${rows} maxlength=${rows ? 1300 : 100} value=${value}
      onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => onChange(event.currentTarget.value)} /></div>`;
}

/** @param {{ item: Item, set: (fields: Partial<Item>) => void }} props */
function OwnAnswer({ item: { goals, goal, options = "", answer = 0 }, set }) {
  const right = { label: "The right answer", value: answer, onChange: (/** @type {number} */ value) => set({ answer: value }) };
  if (goals[goal].kind === "number") return html`<${NumberField} ...${right} />`;
  return html`<${Text} label="Options, one on each line" rows=${3} value=${options} onChange=${(/** @type {string} */ text) => set({ options: text })} />
    <${Select} ...${right} options=${optionsOf(options)} />`;
}

/** @param {string} text */
const optionsOf = (text) => linesOf(text).map((label, value) => ({ label, value }));

/** @param {{ start: Item }} props */
function ExerciseDialog({ start }) {
  const [item, setItem] = useState(start);
  const goal = item.goals[item.goal];
  const written = item.prompt.trim() !== "";
  /** Once there is a prompt, every change is in the draft, so that closing the dialog loses nothing. @param {Partial<Item>} fields */
  const set = (fields) => {
    const next = { ...item, ...fields };
    setItem(next);
    if (next.prompt.trim() === "") return;
    changeItems((items) =>
      items.some(({ key }) => key === next.key) ? items.map((each) => (each.key === next.key ? next : each)) : [...items, next],
    );
  };
  /** @param {"title" | "prompt" | "hints" | "explain"} field */
  const text = (field) => ({ value: item[field], onChange: (/** @type {string} */ value) => set({ [field]: value }) });
  return html`<${Dialog} title="Write an exercise" wide footer=${html`<${Button} kind="primary" disabled=${!written} onClick=${showDraft}>Done<//>`}>
    <div class="course-columns">
      <div class="section">
        <${Text} label="Prompt" rows=${3} ...${text("prompt")} />
        <${Select} label="Goal" value=${item.goal} options=${item.goals.map(({ title }, value) => ({ value, label: title }))}
          onChange=${(/** @type {number} */ at) => set({ goal: at, answer: 0, budget: budgetFor(item.goals[at]), references: undefined })} />
        ${
          goal.kind !== "option" &&
          html`<${NumberField} label=${goal.kind === "number" ? "Error allowed" : "Budget"} value=${item.budget} min=${goal.of ? 1 : 0} max=${goal.of ? 1000 : undefined} whole=${Boolean(goal.of)}
            onChange=${(/** @type {number} */ budget) => set({ budget, references: undefined })} />`
        }
        ${isOwn(goal) && html`<${OwnAnswer} item=${item} set=${set} />`}
        <${Text} label="Title (optional)" ...${text("title")} />
        <${Text} label="Hints, one on each line (optional)" rows=${2} ...${text("hints")} />
        <${Text} label="Explanation, shown with the reference answer (optional)" rows=${2} ...${text("explain")} />
      </div>
      <div class="section">
        <h3>What students see</h3>
        ${item.parts.map(
          (part, i) => html`<div class="course-part"><span>${part.label}</span>
            <${Segmented} label=${part.label} value=${part.state} options=${STATES.filter(({ value }) => value !== "lock" || part.lockable)}
              onChange=${(/** @type {string} */ state) => set({ parts: item.parts.with(i, { ...part, state }) })} /></div>`,
        )}
        <p class="note">Students start from the scenario as it was when you began this exercise, without your own answer. Only their choices count: whatever else they change, they are scored on your settings.</p>
      </div>
    </div>
  <//>`;
}

/** The draft as the engine reads it. @param {typeof draft.blank} all */
function draftOf({ title, varied, withhold, exercises }) {
  return {
    title,
    withhold,
    variants: varied ? VARIANTS : 0,
    goals: Object.fromEntries(
      exercises.flatMap(({ key, goals, options = "" }) =>
        goals.map((goal, i) => [
          `${key}-${i}`,
          isOwn(goal) && goal.kind === "option" ? { ...goal, options: optionsOf(options) } : goal,
        ]),
      ),
    ),
    exercises: exercises.map(
      ({ key, link, title: own, prompt, hints, explain, goal, budget, answer = 0, parts, references }, i) => {
        /** @param {string} wanted */
        const named = (wanted) => parts.filter(({ state }) => state === wanted).map(({ name }) => name);
        return {
          link,
          title: own.trim() || `Exercise ${i + 1}`,
          prompt,
          hints: linesOf(hints),
          answer,
          explain,
          goal: `${key}-${goal}`,
          budget,
          lock: named("lock"),
          hide: named("hide"),
          references,
        };
      },
    ),
  };
}

/** @param {{ made: ExercisesResult }} props */
function Made({ made: { set, id, fragment, notes } }) {
  const link = `${siteAddress()}#${fragment}`;
  const save = async () => {
    const item = carrierOf(set);
    download(`exercises-${id}.cascadelab`, (await run("scenario", describeWork(item), { network: item.network })).data);
  };
  /** @param {string | null} marking */
  const open = (marking) => {
    tabPreferences.set("marking", marking);
    openSet({ set, id }).then(closeDialog, complain);
  };
  return html`<${CopyBox} label="Link for students" text=${link} />
    <div class="row">
      <${Button} icon=${Eye} onClick=${() => open(null)}>Preview as a student<//>
      <${Button} icon=${ClipboardCheck} onClick=${() => open(id)}>Mark hand-ins<//>
      <${Button} icon=${Download} onClick=${() => save().catch(complain)}>Save as a file<//>
      <${ClassButton} exercises=${{ title: set.title, link: () => link }} />
    </div>
    ${notes.map((note) => html`<p class="callout">${note}</p>`)}
    <${FoldedShortLink} link=${link} what="these exercises, with their networks and reference answers," />
    ${link.length <= QR_CAPACITY && html`<details><summary>QR code</summary><${QRCode} text=${link} /></details>`}
    ${link.length > LONG_LINK && html`<p class="callout">Some mail and chat programs cut a link of ${count(link.length, "character")}. The file is safer.</p>`}
    ${isLocal() && html`<p class="note">This copy of Cascade Lab runs on your computer, so its links open only here. For students, send the file, or work in a published copy.</p>`}
    <p class="note">Keep the link: you mark with it too. It holds the networks and the reference answers. A static site cannot hide answers or prove identity.</p>`;
}

function DraftDialog() {
  const all = useNote(draft);
  const { exercises } = all;
  const [state, setState] = useState(
    /** @type {{ of?: string, made?: ExercisesResult, done?: number, stop?: AbortController }} */ ({}),
  );
  const content = JSON.stringify(all, (name, value) => (name === "references" ? undefined : value));
  const { made, done } = state.of === content ? state : /** @type {typeof state} */ ({});
  useEffect(() => () => state.stop?.abort(), [state.stop]);
  async function make() {
    const stop = new AbortController();
    setState({ of: content, done: 0, stop });
    try {
      const result = await makeSet(draftOf(all), {
        signal: stop.signal,
        onProgress: (news) => setState({ of: content, done: news.done, stop }),
      });
      const found = new Map(exercises.map(({ key }, i) => [key, result.set.exercises[i].references]));
      changeItems((items) => items.map((item) => ({ ...item, references: found.get(item.key) })));
      setState({ of: content, made: result });
    } catch (error) {
      if (!stop.signal.aborted) setState({});
      complain(error);
    }
  }
  /** @param {"title" | "varied" | "withhold"} field */
  const setting = (field) => ({
    value: all[field],
    onChange: (/** @type {unknown} */ value) => draft.update((now) => ({ ...now, [field]: value })),
  });
  /** @param {number} i */
  const remove = (i) => {
    changeItems((items) => items.toSpliced(i, 1));
    notify(`Removed exercise ${i + 1}.`, {
      action: { label: "Undo", run: () => changeItems((items) => items.toSpliced(i, 0, exercises[i])) },
    });
  };
  const startOver = () => {
    draft.update(() => draft.blank);
    notify("The draft is empty again. Its links still work.", { action: { label: "Undo", run: () => draft.update(() => all) } });
  };
  const footer = html`<${Button} icon=${Trash2} disabled=${exercises.length === 0} onClick=${startOver}>Start a new set<//>
    ${!made && html`<${Button} kind="primary" icon=${Link} disabled=${exercises.length === 0 || done !== undefined} aria-busy=${done !== undefined} onClick=${make}>${done === undefined ? "Make the link" : `Solving… ${Math.round(100 * done)}%`}<//>`}`;
  return html`<${Dialog} title="Your set of exercises" footer=${footer}>
    <${Text} label="Title of the set" ...${setting("title")} />
    <ol class="library">
      ${exercises.map(
        (item, i) => html`<li key=${item.key}>
          <div class="saved"><b>${item.title.trim() || item.prompt}</b><small>${item.goals[item.goal].title} · ${budgetInWords({ goal: item.goals[item.goal], budget: item.budget })}</small></div>
          <${IconButton} icon=${Pencil} label=${`Edit exercise ${i + 1}`} onClick=${() => showDialog(html`<${ExerciseDialog} start=${item} />`)} />
          <${IconButton} icon=${ArrowUp} label=${`Move exercise ${i + 1} up`} disabled=${i === 0} onClick=${() => changeItems((items) => items.toSpliced(i - 1, 2, items[i], items[i - 1]))} />
          <${IconButton} icon=${Trash2} label=${`Remove exercise ${i + 1}`} onClick=${() => remove(i)} />
        </li>`,
      )}
    </ol>
    <p class="note">For another, close this, set up its scenario, and choose Exercises again. The draft is kept.</p>
    <${Toggle} label=${`Give each student one of ${VARIANTS} variants, drawn from their name`} ...${setting("varied")} />
    <${Toggle} label="Do not show the reference answers after an attempt" ...${setting("withhold")} />
    ${made && html`<${Made} made=${made} />`}
  <//>`;
}
