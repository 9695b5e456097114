// What the shell knows of lessons, exercises and presenting. The rest loads when it is asked for.
import { GraduationCap, Presentation } from "lucide-static";
import { useEffect, useState } from "preact/hooks";
import { cell, useCell } from "../state/cell.js";
import { useScenario } from "../state/scenario.js";
import { Button, IconButton } from "../ui/buttons.js";
import { showDialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";
import "./course.css";

export const presenting = cell(false);

const showCourse = () => import("./contents.js").then(({ Contents }) => showDialog(html`<${Contents} />`), complain);

export const CourseButton = () => html`<${Button} kind="quiet" icon=${GraduationCap} onClick=${showCourse}>Exercises<//>`;

export const PresentButton = () =>
  html`<${IconButton} icon=${Presentation} label="Present" data-wide-only onClick=${() => presenting.set(true)} />`;

/** @param {{ load: () => Promise<{ default: import("preact").FunctionComponent }> }} props */
function Lazy({ load }) {
  const [module, setModule] = useState(/** @type {Awaited<ReturnType<typeof load>> | null} */ (null));
  useEffect(() => void load().then(setModule, complain), []);
  return module && html`<${module.default} />`;
}

export function Course() {
  const { lab, labs } = useScenario();
  const attempting = lab !== "exercises" && Number.isInteger(labs.exercises?.at);
  return html`${attempting && html`<${Lazy} load=${() => import("./attempt.js")} />`}
    ${!attempting && labs.lesson && html`<${Lazy} load=${() => import("./lesson.js")} />`}
    ${useCell(presenting) && html`<${Lazy} load=${() => import("./present.js")} />`}`;
}
