// The author's two dialogs: one exercise, and the draft of a set.
import { ArrowUp, Link, Pencil, Plus, Trash2 } from "lucide-static";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Button, IconButton } from "../ui/buttons.js";
import { NumberField, Segmented, Select, Toggle } from "../ui/controls.js";
import { closeDialog, Dialog, showDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { complain, notify } from "../ui/notices.js";
import { budgetFor, changeItems, draftOf, isOwn, itemOfOpenWork, optionsOf, VARIANTS } from "./draft.js";
import { draft, useNote } from "./notes.js";
import { Publish } from "./publish.js";
import { budgetInWords, makeSet } from "./sets.js";

/** @import { Item } from "./draft.js" */

const STATES = [
  { value: "show", label: "Show" },
  { value: "lock", label: "Lock" },
  { value: "hide", label: "Hide" },
];

export const showNewExercise = () =>
  itemOfOpenWork().then((item) => showDialog(html`<${ExerciseDialog} start=${item} />`), complain);
export const showDraft = () => showDialog(html`<${DraftDialog} />`);

/** Text that counts as it is typed, so that no button misses the last word. @param {{ label: string, value: string, rows?: number, onChange: (value: string) => void } & Record<string, any>} props */
function Text({ label, rows, onChange, ...rest }) {
  const id = useId();
  return html`<div class="field"><label for=${id}>${label}</label>
    <${rows ? "textarea" : "input"} id=${id} rows=${rows} maxlength=${rows ? 1300 : 100} ...${rest}
      onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ event) => onChange(event.currentTarget.value)} /></div>`;
}

/** How an exercise will be marked. @param {Item} item */
function markingInWords({ goals, goal: at, budget, topic }) {
  const goal = goals[at];
  const rule = `${budgetInWords({ goal, budget })}.`;
  if (goal.kind !== "choose")
    return `${rule} It earns 100 or 0. ${isOwn(goal) ? "You give" : "The engine finds"} the right answer.`;
  const elsewhere = topic && goal.state?.topic && goal.state.topic !== topic;
  const where = elsewhere ? "another view of the lab, which may show another example than this one (preview it)" : "the lab";
  return `${rule} Students choose in ${where}, and are scored on ${goal.measure ?? "the result"} against the best answer that the engine finds.`;
}

/** @param {{ item: Item, set: (fields: Partial<Item>) => void }} props */
function OwnAnswer({ item: { goals, goal, options = "", answer = 0 }, set }) {
  const right = { label: "The right answer", value: answer, onChange: (/** @type {number} */ value) => set({ answer: value }) };
  if (goals[goal].kind === "number") return html`<${NumberField} ...${right} />`;
  return html`<${Text} label="Options, one on each line" rows=${3} value=${options} onChange=${(/** @type {string} */ text) => set({ options: text })} />
    <${Select} ...${right} options=${optionsOf(options)} />`;
}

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
  const footer = html`${!written && html`<p class="note">Write a prompt to go on.</p>`}
    <${Button} kind="primary" disabled=${!written} onClick=${showDraft}>Done<//>`;
  return html`<${Dialog} title="Write an exercise" wide footer=${footer}>
    <div class="course-columns">
      <div class="section">
        <${Text} label="Prompt" rows=${3} autofocus placeholder="What should students do? They see this as the headline." ...${text("prompt")} />
        <${Select} label="Goal" value=${item.goal} options=${item.goals.map(({ title }, value) => ({ value, label: title }))}
          onChange=${(/** @type {number} */ at) => set({ goal: at, answer: 0, budget: budgetFor(item.goals[at]), references: undefined })} />
        ${
          goal.kind !== "option" &&
          html`<${NumberField} label=${goal.kind === "number" ? "Error allowed" : "Budget"} value=${item.budget} min=${goal.of ? 1 : 0} max=${goal.of ? 1000 : undefined} whole=${Boolean(goal.of)}
            onChange=${(/** @type {number} */ budget) => set({ budget, references: undefined })} />`
        }
        ${isOwn(goal) && html`<${OwnAnswer} item=${item} set=${set} />`}
        <p class="note">${markingInWords(item)}</p>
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

function DraftDialog() {
  const all = useNote(draft);
  const { exercises } = all;
  const [done, setDone] = useState(/** @type {number | undefined} */ (undefined));
  const solving = useRef(new AbortController());
  // A link is made of the draft as it stands, so any change stops the search.
  const content = JSON.stringify(draftOf(all));
  useEffect(() => () => solving.current.abort(), [content]);
  async function make() {
    if (done !== undefined) return;
    solving.current = new AbortController();
    setDone(0);
    try {
      const made = await makeSet(draftOf(all), { signal: solving.current.signal, onProgress: (news) => setDone(news.done) });
      const found = new Map(exercises.map(({ key }, i) => [key, made.set.exercises[i].references]));
      draft.update((now) => ({
        ...now,
        made: made.id,
        exercises: now.exercises.map((item) => ({ ...item, references: found.get(item.key) })),
      }));
      showDialog(html`<${Publish} ...${made} onBack=${showDraft} />`);
    } catch (error) {
      setDone(undefined);
      complain(error);
    }
  }
  const another = () => {
    closeDialog();
    notify("Set up the next scenario, in any lab. Then choose Exercises, and make it an exercise. Your draft is kept.");
  };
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
    <${Button} kind="primary" icon=${Link} disabled=${exercises.length === 0} aria-busy=${done !== undefined} onClick=${make}>${done === undefined ? "Make the link" : `Solving… ${Math.round(100 * done)}%`}<//>`;
  return html`<${Dialog} title="Your set of exercises" footer=${footer}>
    <${Text} label="Title of the set" autofocus placeholder="Week 1" ...${setting("title")} />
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
    <div class="row"><${Button} icon=${Plus} onClick=${another}>Add another<//></div>
    <${Toggle} label="Give each student a variant, drawn from their name" ...${setting("varied")} />
    ${all.varied && html`<p class="note">There are only ${VARIANTS} variants, so in a class of 80 about ${80 / VARIANTS} students share each. A variant has another random seed and lacks up to about a quarter of the network's edges; other files of yours stay as they are. With the link you learn what a copied answer would earn.</p>`}
    <${Toggle} label="Do not show the reference answers after an attempt" ...${setting("withhold")} />
  <//>`;
}
