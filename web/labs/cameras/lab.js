// Cameras: watch as much of a floor as you can.
import { BrickWall, Cctv } from "lucide-static";
import { useState } from "preact/hooks";
import { run } from "../../engine/client.js";
import { CONTEST, rangeOf, useContest } from "../../greedy/contest.js";
import { ContestBar, ContestTools, MethodSection } from "../../greedy/controls.js";
import { ContestResults } from "../../greedy/results.js";
import { useLab, useScenario } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Section, Segmented, Select, Slider } from "../../ui/controls.js";
import { downloadCSV, FileButton, useDrop, useExport } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Workspace } from "../../ui/workspace.js";
import { Floor } from "./floor.js";

/** @import { Request } from "../../engine/client.js" */
/** @typedef {{ left: number, top: number, width: number, height: number, walls: number[] }} OwnFloor */

const PLANS = [
  { value: "gallery", label: "A gallery" },
  { value: "offices", label: "Offices" },
  { value: "warehouse", label: "A warehouse" },
  { value: "empty", label: "An empty hall" },
];

const ANGLES = [
  { value: 360, label: "All round" },
  { value: 180, label: "180°" },
  { value: 120, label: "120°" },
  { value: 90, label: "90°" },
  { value: 60, label: "60°" },
];

const TOOLS = [
  {
    value: "cameras",
    label: "Cameras",
    icon: Cctv,
    hint: "Tap the floor to hang a camera, drag it to move it, and tap it to take it down.",
  },
  { value: "walls", label: "Walls", icon: BrickWall, hint: "Drag to draw a wall. Tap a wall to remove it." },
];

const COSTS = { budget: 6, about: "A camera costs 1 beside a wall, and 2 on a pole in the open." };

/** @param {number} value */
const area = (value) => `${number(value, value < 1 || value >= 1000 ? undefined : 1)} m²`;

/** A floor's walls with its four sides, which a file needs to tell the floor's size. @param {import("../../generated/operations.js").CamerasPlan} floor */
function wallsOf({ left, top, width, height, walls }) {
  const [right, bottom] = [left + width, top + height];
  const sides = [
    [left, top, right, top],
    [right, top, right, bottom],
    [right, bottom, left, bottom],
    [left, bottom, left, top],
  ];
  return [...sides.filter((side) => !walls.some((wall) => wall.join() === side.join())), ...walls];
}

export default function CamerasLab() {
  const [settings, set] = useLab({
    ...CONTEST,
    mine: ["3.5:3.5", "12.5:8.5"],
    plan: "gallery",
    own: /** @type {OwnFloor | null} */ (null),
    range: 8,
    angle: 360,
  });
  const { plan, own, range, angle } = settings;
  const { rng } = useScenario();
  const [tool, setTool] = useState("cameras");
  const problem = /** @type {Request<"cameras">} */ ({ ...(plan === "own" ? own : { plan }), range, angle, rng });
  const contest = useContest("cameras", problem, settings, set, { noun: "camera" });
  const { shown } = contest;

  /** @param {import("../../ui/files.js").LoadedFile} file */
  async function load(file) {
    const read = await run("cameras", { file, method: "none", k: 1 });
    set({ plan: "own", own: { ...read.floor, walls: read.floor.walls.flat() }, range: read.range, mine: [] });
    if (read.notes.length > 0) notify(read.notes.join(" "));
  }
  useDrop(load);
  useExport("The walls (CSV)", shown && (() => downloadCSV("walls.csv", ["x1", "y1", "x2", "y2"], wallsOf(shown.floor))));

  const bind = binder(settings, set);
  const spacing = shown?.spacing ?? 1;
  const controls = html`<${Section} title="Floor">
      <${Select} label="Plan" value=${plan} options=${own ? [...PLANS, { value: "own", label: "Your own" }] : PLANS}
        onChange=${(/** @type {string} */ value) => set({ plan: value, mine: [], ...(spacing !== 1 && { range: 8 }) })} />
      <${FileButton} onFile=${load} title="A table with the columns x1, y1, x2, y2">Open a table of walls<//>
    <//>
    <${Section} title="A camera">
      <${Slider} label="Range (m)" ...${bind("range")} min=${spacing} max=${30 * spacing} step=${spacing / 2} limit=${1e9} />
      <${Select} label="Angle of view" ...${bind("angle")} options=${ANGLES} />
    <//>
    <${MethodSection} contest=${contest} most=${12} costs=${COSTS} />`;
  const measure = { title: "Your cameras see", what: `of ${area(shown?.area ?? 0)}`, axis: "m²", format: area };
  const tint = contest.watching ? "best" : "you";
  const legend = [
    { label: "Camera", node: { fill: tint } },
    { label: "Seen", node: { fill: tint, shape: "square", alpha: 0.3 } },
    { label: "Wall", edge: { color: "ink", width: 3 } },
    shown?.gains && { label: "One more camera would add", ramp: ["0", area(rangeOf(shown.gains)[1])] },
  ];
  return html`<${Workspace} question=${`Where ${settings.budget ? "should cameras" : `should ${count(contest.k, "camera")}`} hang to see the most floor?`}
      hint=${TOOLS.find(({ value }) => value === tool)?.hint} controls=${controls}
      tools=${html`<${ContestTools} contest=${contest} round><${Segmented} label="Tool" value=${tool} options=${TOOLS} onChange=${setTool} /><//>`}
      results=${html`<${ContestResults} contest=${contest} measure=${measure} parameters=${{ plan, range, angle, rng }} />`}
      legend=${html`<${Legend} items=${legend} />`} transport=${html`<${ContestBar} contest=${contest} format=${area} />`}>
    ${
      shown &&
      html`<${Floor} result=${shown} contest=${contest} tool=${tool}
        onWalls=${(/** @type {number[][]} */ walls) => set({ plan: "own", own: { ...shown.floor, walls: walls.flat() } })} />`
    }
  <//>`;
}
