// Three random walks race to the top of a landscape on the open network.
import { CableCar, Dices, Eraser, Flag, Grid3x3, Info, Mountain } from "lucide-static";
import { useMemo } from "preact/hooks";
import { isLarge, NetworkView } from "../../canvas/network-view.js";
import { NODE, shade } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { NetworkSection } from "../../network/sections.js";
import { openNamed } from "../../state/open.js";
import { useNetwork, useScenario } from "../../state/scenario.js";
import { Button, IconButton } from "../../ui/buttons.js";
import { CHOSEN, paintChosen, Spent, useChallenge } from "../../ui/challenge.js";
import { NumberField, Section, Segmented, Select, Slider, Toggle } from "../../ui/controls.js";
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { complain } from "../../ui/notices.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Narration, stepInView, useSettings } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { LiftBudget, LiftStanding } from "./lifts.js";
import { Results } from "./results.js";
import { LEGEND, lastStep, paintTrail, paintWalker, tell, WALKERS } from "./walkers.js";

/** @import { Scene } from "../../canvas/scene.js" */

const DEFAULTS = {
  heights: "smooth",
  /** The column of the node table, if the heights are an attribute. */
  attribute: "",
  smoothness: 4,
  draw: 1,
  hills: /** @type {string[]} */ ([]),
  start: "",
  lifts: /** @type {string[]} */ ([]),
  k: 2,
  rider: "exponential",
  tool: "raise",
  gamma: /** @type {number | null} */ (null),
  steps: 1000,
  runs: 200,
  run: 0,
  corrected: true,
  unweighted: false,
  shading: "height",
  curve: "distance",
};

const TOOLS = [
  {
    value: "raise",
    label: "Raise",
    icon: Mountain,
    hint: "Each walker sees only the node that it tries. Tap a node to raise a hill there.",
  },
  { value: "start", label: "Start", icon: Flag, hint: "Tap a node to start every walk there. Tap it again for a random start." },
  {
    value: "lift",
    label: "Lift",
    icon: CableCar,
    hint: "Tap nodes to build lifts. A walker that comes upon one rides to the summit.",
  },
  {
    value: "explain",
    label: "Explain",
    icon: Info,
    hint: "Tap a node to see its height, and how far each walk is from the top there.",
  },
];

const HEIGHTS = [
  { value: "smooth", label: "Smooth and random" },
  { value: "degree", label: "Degree" },
  { value: "painted", label: "Painted by hand" },
];

const SHADINGS = [
  { value: "height", label: "Height" },
  ...Object.entries(WALKERS).map(([value, { label }]) => ({
    value,
    label,
    title: "Where this walk spends its time in the long run",
  })),
];

/** Marks a column of the node table among the kinds of heights. */
const COLUMN = "column:";
const MOST_MARKS = 40;

const openGrid = () => openNamed("grid,rows=16,columns=16", "Grid").catch(complain);

export default function WalksLab() {
  const network = useNetwork();
  const onGrid = useScenario().network.source?.startsWith("grid");
  const [settings, set, bind] = useSettings({ ...DEFAULTS, runs: isLarge(network) ? 50 : DEFAULTS.runs });
  const { heights, attribute, smoothness, draw, steps, runs, run, corrected, unweighted, shading, tool } = settings;
  // An edit may have deleted a node that was chosen here.
  const hills = settings.hills.filter((id) => network.find(id) >= 0);
  const start = network.find(settings.start) < 0 ? "" : settings.start;

  const request = { function: /** @type {"smooth"} */ (heights), attribute, smoothness, hills, unweighted, rng: draw };
  const landscape = useOp("landscape", request);
  const land = landscape.result ?? landscape.last; // a blank frame between two taps would flicker
  const outside = useMemo(() => new Set(land?.outside), [land]);
  const tuned = landscape.result && { ...request, gamma: settings.gamma ?? undefined, corrected };
  const lifting = tool === "lift";
  const lifts = useChallenge("lifts", lifting && tuned && { ...tuned, method: /** @type {"vanilla"} */ (settings.rider) }, {
    mine: bind("lifts"),
    budget: bind("k"),
    nouns: ["lift", "lifts"],
    exists: (id) => network.find(id) >= 0 && !outside.has(network.find(id)),
  });
  const lifted = network.findAll(lifts.chosen);
  const race = useOp("walks", tuned && { ...tuned, lifts: lifts.chosen, start, steps, runs, run });
  const walks = race.result?.walks;
  const length = walks ? Math.max(...walks.map(({ trace }) => lastStep(trace))) : 0;
  const clock = usePlayback(length, walks, { stepMs: Math.max(20, Math.min(450, 45000 / length)) });

  const target = (race.result ?? race.last)?.walks.find(({ walk }) => walk === shading)?.target;
  const most = useMemo(() => target?.reduce((a, b) => Math.max(a, b), 0) ?? 1, [target]);
  const look = {
    label: onGrid ? /** @type {const} */ (false) : undefined,
    /** @param {number} v */
    node(v) {
      if (!land || outside.has(v)) return land && NODE.faded;
      return shade(target ? target[v] / most : (land.heights.values[v] - land.lowest) / (land.highest - land.lowest));
    },
    /** @param {Scene} scene */
    under(scene) {
      for (const walk of walks ?? []) paintTrail(scene, walk, clock.time);
    },
    /** @param {Scene} scene */
    over(scene) {
      if (!land || land.highest === land.lowest) return;
      for (const v of network.findAll(land.summits.slice(0, MOST_MARKS))) scene.halo(v, "accent");
      if (land.peaks.length <= MOST_MARKS) for (const v of network.findAll(land.peaks)) scene.halo(v, "muted", [3, 4]);
      paintChosen(scene, lifted);
      for (const walk of walks ?? []) paintWalker(scene, walk, clock.time);
    },
  };
  /** @param {number} v */
  function describe(v) {
    if (!land || outside.has(v)) return land ? "Outside the largest connected part, where the walks run." : "";
    const times = walks?.flatMap(({ walk, hittingTimes }) => (hittingTimes ? [`${walk} ${number(hittingTimes[v])}`] : []));
    return `Height ${number(land.heights.values[v])}.${times?.length ? ` Expected steps to the top: ${times.join(", ")}.` : ""}`;
  }
  /** @param {number} v */
  function onNode(v) {
    const id = network.ids[v];
    if (outside.has(v)) complain(`“${network.name(v)}” is outside the largest connected part, where the walks run`);
    else if (lifting) lifts.toggle(id);
    else set(tool === "raise" ? { hills: [...hills, id] } : { start: id === start ? "" : id });
  }

  const columns = (land?.attributes ?? (attribute ? [attribute] : [])).map((name) => ({
    value: COLUMN + name,
    label: `Column “${name}”`,
  }));
  /** @param {string} value */
  function chooseHeights(value) {
    const column = value.startsWith(COLUMN) ? value.slice(COLUMN.length) : "";
    set({ heights: column ? "attribute" : value, attribute: column, hills: [], gamma: null });
  }
  const gamma = settings.gamma ?? Number(((race.result ?? race.last)?.gamma ?? 5).toPrecision(3));
  const controls = html`${lifting && html`<${LiftBudget} lifts=${lifts} rider=${bind("rider")} />`}
    <${NetworkSection}>
      ${!onGrid && html`<${Button} icon=${Grid3x3} onClick=${openGrid}>Try a grid<//>`}
    <//>
    <${Section} title="Landscape" more=${html`<${NumberField} label="Random seed" whole min=${0} max=${1e9} ...${bind("draw")} />
        <p class="note">For your own heights, open a table of nodes together with your network. Its columns of numbers then appear under Heights.</p>`}>
      <${Select} label="Heights" value=${attribute ? COLUMN + attribute : heights} options=${[...HEIGHTS, ...columns]} onChange=${chooseHeights} />
      <${Slider} label="Eigenvectors (k): more is rougher" min=${2} max=${30} limit=${100} ...${bind("smoothness")} />
      <div class="row">
        <${Button} wide icon=${Dices} disabled=${heights !== "smooth"} onClick=${() => set({ draw: draw + 1, hills: [] })}>New landscape<//>
        <${IconButton} icon=${Eraser} label="Remove the hills" disabled=${hills.length === 0} onClick=${() => set({ hills: [] })} />
      </div>
    <//>
    <${Section} title="Walks" more=${html`<${NumberField} label="Runs" whole min=${2} max=${1e6} ...${bind("runs")} />
        <${Toggle} label="Correct the Laplacian walk for roughness" ...${bind("corrected")} />
        ${network.info.weighted && html`<${Toggle} label="Ignore the weights" ...${bind("unweighted")} />`}`}>
      <${Slider} label="Exponential walk's greed (γ)" min=${0} max=${Math.min(1e30, 20 / ((land && land.highest - land.lowest) || 1))} limit=${1e30} step=${0.001} ...${bind("gamma")} value=${gamma} />
      <${Slider} label="Steps" log min=${10} max=${10_000} limit=${1e6} ...${bind("steps")} />
    <//>`;
  const tools = html`<${Segmented} label="Tool" options=${TOOLS} ...${bind("tool")} />
    ${lifting && html`<${Spent} of=${lifts} />`}
    <${Segmented} label="Shading" options=${SHADINGS} ...${bind("shading")} />`;
  const legend = [
    ...LEGEND,
    (lifting || lifted.length > 0) && { label: "Lift", node: CHOSEN },
    land &&
      land.peaks.length > 0 &&
      land.peaks.length <= MOST_MARKS && { label: "False peak", edge: { color: "muted", dash: [3, 3] } },
    target
      ? { label: "Share of its time", ramp: ["0", percent(most)] }
      : land && { label: "Height", ramp: [number(land.lowest), number(land.highest)] },
  ];
  const flat = land && land.highest === land.lowest;
  const narration = flat
    ? "The landscape is flat. Raise a hill to give the walks a goal."
    : walks && tell(walks, stepInView(clock), network.name, lifted);

  return html`<${Workspace} question="Which random walk finds the highest node first?" hint=${TOOLS.find((each) => each.value === tool)?.hint}
      controls=${controls} tools=${tools} legend=${html`<${Narration} clock=${clock} legend=${legend}>${narration}<//>`}
      results=${html`${lifting && html`<${LiftStanding} lifts=${lifts} />`}
        <${Results} race=${landscape.result ? race : { ...landscape, last: race.last }} clock=${clock} curve=${bind("curve")} unweighted=${unweighted} />`}
      transport=${html`<${Transport} clock=${clock} unit="Step"><${Button} icon=${Dices} onClick=${() => set({ run: run + 1 })}>New race<//><//>`}>
    <${NetworkView} look=${look} clock=${clock} describe=${describe} onNode=${tool === "explain" ? undefined : onNode} />
  <//>`;
}
