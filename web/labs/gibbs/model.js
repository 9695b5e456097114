// The measure that every topic works on, and the controls that choose it.
import { useMemo, useState } from "preact/hooks";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { importFiles } from "../../import/reading.js";
import { leaning } from "../../messages/paint.js";
import { NetworkSection, RandomSeed } from "../../network/sections.js";
import { sketch } from "../../state/network.js";
import { attachFile, useFile } from "../../state/open.js";
import { labsWith, useNetwork, useScenario } from "../../state/scenario.js";
import { Section, Select, Slider, Toggle } from "../../ui/controls.js";
import { FileButton, useDrop } from "../../ui/files.js";
import { count, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Outcome } from "../../ui/results.js";
import { Blank, KeptFile, useSettings } from "../../ui/topics.js";

/** @import { Children } from "../../ui/html.js" */
/** @import { LoadedFile } from "../../ui/files.js" */
/** @typedef {ReturnType<typeof useModel>} Model */
/** @typedef {{ model: Model, topics: Children }} TopicProps */

const FILE = "gibbs.model";

/** Each brings the settings under which it makes its point. */
const EXAMPLES = [
  { value: "grid,rows=4,columns=4", label: "A grid, full of loops", temperature: 2.3, coupling: 1, field: 0.1 },
  { value: "tree,nodes=13,children=3", label: "A tree", temperature: 1.5, coupling: 1, field: 0.2 },
  { value: "complete,nodes=3", label: "A triangle", temperature: 1, coupling: 1, field: 0.1 },
  { value: "complete,nodes=5", label: "Five rivals", temperature: 1.5, coupling: -1, field: 0.2 },
];

/** A network that is opened here starts a new scenario, which shows that network and not an example. */
function useGibbsSettings() {
  const { hash } = useNetwork();
  const [firstHash] = useState(hash);
  const [settings, set, bind] = useSettings({
    topic: "glauber",
    /** Empty for the open network, and while there is a file. */
    example: hash === firstHash ? EXAMPLES[0].value : "",
    side: 256,
    temperature: 2.3,
    coupling: 1,
    field: 0.1,
    glauberField: 0,
    opposed: 0,
    unweighted: true,
    /** As id=state. */
    observed: /** @type {string[]} */ ([]),
    speed: 60,
    root: "",
    damping: 0,
    view: "beliefs",
    swayed: /** @type {string[]} */ ([]),
    k: 2,
  });
  return { settings, set, bind };
}

/** What names variables, and so cannot go along to another model. */
const UNCHOSEN = { observed: [], root: "", swayed: [] };

export function useModel() {
  const lab = useGibbsSettings();
  const { settings } = lab;
  const [open, { rng }, file] = [useNetwork(), useScenario(), useFile(FILE)];
  const source = file ? "file" : settings.example ? "example" : "network";
  const dynamic = settings.topic === "glauber";
  const lattice = dynamic && source === "example" ? settings.side : undefined;
  const where = source === "file" ? { file } : source === "network" ? {} : lattice ? { lattice } : { network: settings.example };
  const on = { network: source === "network" ? open : null };
  const reading = useOp("measure", !lattice && source !== "network" && { ...where, diagram: true }, on);
  const read = reading.result;
  const drawn = useMemo(() => read?.diagram && sketch(read.diagram), [read]);
  const network = source === "network" ? open : drawn;
  const ising = source !== "file" || (read?.ising ?? false);
  const observed = settings.observed.filter((item) => network && network.find(item.slice(0, item.lastIndexOf("="))) >= 0);

  /** @param {LoadedFile} taken */
  async function openModel(taken) {
    await run("measure", { file: taken });
    await attachFile(FILE, taken, { labs: labsWith({ ...settings, ...UNCHOSEN, example: "", temperature: 1 }) });
  }
  useDrop((first, ...others) => (/\.uai(\.gz)?$/i.test(first.name) ? openModel(first) : importFiles(first, ...others)));

  const { temperature, coupling, field, glauberField, opposed, unweighted } = settings;
  const weights = ising ? { temperature, coupling, field: dynamic ? glauberField : field, opposed, unweighted } : { temperature };
  /** @param {number} v */
  const states = (v) => read?.states[v] ?? 2;
  /** @param {number} state */
  const stateName = (state) => (ising ? ["down", "up"][state] : `state ${state}`);
  return {
    ...lab,
    source,
    lattice,
    file,
    ising,
    reading,
    /** Absent for the lattice, while the model is read, and if it is too large to draw. */
    network,
    /** Changes when the variables do. */
    subject: lattice ?? (source === "network" ? open.hash : read),
    variables: lattice ? lattice ** 2 : (read?.states.length ?? network?.nodes ?? 0),
    edges: lattice ? 2 * lattice ** 2 : (read?.edges ?? network?.edges ?? 0),
    /** The fields of a request, once the model is read, and the options to run it with. */
    request: Boolean(lattice || source === "network" || read) && { ...where, ...weights, observed, rng },
    on,
    observed,
    states,
    stateName,
    openModel,
    /** What the two colours of a variable mean. */
    sides: ising ? ["Down", "Up"] : ["Other states", "Last state"],
    /** A variable's law in words. @param {ArrayLike<number>} chances */
    law: (chances) =>
      ising
        ? `${percent(chances[1], 1)} up`
        : Array.from(chances, (chance, state) => `${percent(chance, 1)} ${stateName(state)}`).join(", "),
    /** Holds a variable in its next state, and after the last sets it free. @param {number} v */
    observe(v) {
      const prefix = `${network?.ids[v]}=`;
      const now = observed.find((item) => item.slice(0, item.lastIndexOf("=") + 1) === prefix);
      const next = (now ? Number(now.slice(prefix.length)) : states(v)) - 1;
      lab.set({ observed: [...observed.filter((item) => item !== now), ...(next >= 0 ? [prefix + next] : [])] });
    },
    /** The nodes that are held fixed. */
    held: network?.findAll(observed.map((item) => item.slice(0, item.lastIndexOf("=")))) ?? [],
  };
}

/** @param {{ model: Model }} props */
export function ModelSections({ model }) {
  const { settings, set, bind, source, file, ising } = model;
  const dynamic = settings.topic === "glauber";
  const options = [
    ...(dynamic ? [{ value: settings.example || EXAMPLES[0].value, label: "A square lattice" }] : EXAMPLES),
    { value: "", label: "The open network" },
  ];
  /** @param {string} value */
  function choose(value) {
    const example = EXAMPLES.find((each) => each.value === value);
    const fresh = { ...UNCHOSEN, example: value };
    if (!example || dynamic) return set(fresh);
    const { temperature, coupling, field } = example;
    set({ ...fresh, temperature, coupling, field, opposed: 0 });
  }
  const more = html`
    ${
      ising &&
      html`<${Slider} label="Urge to agree (J)" min=${-2} max=${2} step=${0.05} ...${bind("coupling")} />
        <${Slider} label="Share of edges that oppose" min=${0} max=${1} step=${0.01} ...${bind("opposed")} />`
    }
    ${source === "network" && model.network?.info.weighted && html`<${Toggle} label="Ignore the weights" ...${bind("unweighted")} />`}
    <${RandomSeed} />`;
  return html`<${Section} title="Forces" more=${more}>
      <${Slider} label="Temperature" min=${0.1} max=${ising ? 6 : 20} limit=${1000} step=${0.01} ...${bind("temperature")} />
      ${ising && html`<${Slider} label="Pull upwards (h)" min=${-1} max=${1} step=${0.01} ...${bind(dynamic ? "glauberField" : "field")} />`}
    <//>
    <${Section} title="Model">
      ${!file && html`<${Select} label="Variables" value=${settings.example} options=${options} onChange=${choose} />`}
      ${model.lattice && html`<${Slider} label="Side" min=${8} max=${512} limit=${1024} step=${8} ...${bind("side")} />`}
      ${
        source === "file" &&
        html`<${KeptFile} slot=${FILE} name=${file?.name} />
          ${model.reading.result && html`<p class="note">${count(model.variables, "variable")}, ${count(model.edges, "edge")}</p>`}`
      }
      <${FileButton} onFile=${model.openModel}>Open a UAI file<//>
    <//>
    ${source === "network" && html`<${NetworkSection} />`}`;
}

/** The stage while there is no graph to draw. @param {{ model: Model }} props */
export const NoGraph = ({ model }) =>
  html`<${Blank}><${Outcome} of=${model.reading} waiting="Reading the model…">${() => html`<p>This model is too large to draw.</p>`}<//><//>`;

/** The legend of `leaning`. @param {Model} model */
export const leaningLegend = ({ sides }) => [
  { label: sides[1], node: leaning(1) },
  { label: "Even", node: leaning(0.5) },
  { label: sides[0], node: leaning(0) },
];

/** How a variable that is held fixed looks in a legend. */
export const HELD = { label: "Held fixed", node: { fill: "node", stroke: "outline", ring: "ink" } };

/** @param {import("../../canvas/scene.js").Scene} scene @param {Model} model */
export function paintHeld(scene, { held }) {
  for (const v of held) scene.halo(v, "ink");
}
