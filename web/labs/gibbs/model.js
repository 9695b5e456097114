// The measure that every topic works on, and the controls that choose it.
import { useMemo, useRef } from "preact/hooks";
import { run } from "../../engine/client.js";
import { useOp } from "../../engine/hooks.js";
import { importFiles } from "../../import/reading.js";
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
  { value: "grid", label: "A grid, full of loops", network: "grid,rows=4,columns=4", temperature: 2.3, coupling: 1, field: 0.1 },
  { value: "tree", label: "A tree", network: "tree,nodes=13,children=3", temperature: 1.5, coupling: 1, field: 0.2 },
  { value: "triangle", label: "A triangle", network: "complete,nodes=3", temperature: 1, coupling: 1, field: 0.1 },
  { value: "rivals", label: "Five rivals", network: "complete,nodes=5", temperature: 1.5, coupling: -1, field: 0.2 },
];

/** The lab's state. A network that is opened here starts a new scenario, which stays on the topic and shows that network. */
function useGibbsSettings() {
  const { hash } = useNetwork();
  const start = useRef({ hash, topic: "glauber" });
  const opened = hash !== start.current.hash;
  const [settings, set, bind] = useSettings({
    topic: opened ? start.current.topic : "glauber",
    source: opened ? "network" : "example",
    example: "grid",
    side: 256,
    temperature: 2.3,
    fileTemperature: 1,
    coupling: 1,
    field: 0.1,
    glauberField: 0,
    opposed: 0,
    weighted: false,
    /** As id=state. */
    observed: /** @type {string[]} */ ([]),
    speed: 60,
    root: "",
    damping: 0,
    view: "beliefs",
  });
  start.current.topic = settings.topic;
  return { settings, set, bind };
}

export function useModel() {
  const lab = useGibbsSettings();
  const { settings } = lab;
  const [open, { rng }, file] = [useNetwork(), useScenario(), useFile(FILE)];
  const source = settings.source === "network" || (settings.source === "file" && file) ? settings.source : "example";
  const example = EXAMPLES.find(({ value }) => value === settings.example) ?? EXAMPLES[0];
  const dynamic = settings.topic === "glauber";
  const lattice = dynamic && source === "example" ? settings.side : undefined;
  const where = source === "file" ? { file } : source === "network" ? {} : lattice ? { lattice } : { network: example.network };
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
    await attachFile(FILE, taken, {
      labs: labsWith({ ...settings, source: "file", fileTemperature: 1, observed: [], root: "" }),
    });
  }
  useDrop((first, ...others) => (/\.uai(\.gz)?$/i.test(first.name) ? openModel(first) : importFiles(first, ...others)));

  const { temperature, fileTemperature, coupling, field, glauberField, opposed, weighted } = settings;
  const weights = ising
    ? { temperature, coupling, field: dynamic ? glauberField : field, opposed, unweighted: !weighted }
    : { temperature: fileTemperature };
  /** @param {number} v */
  const states = (v) => read?.states[v] ?? 2;
  /** @param {number} state */
  const stateName = (state) => (ising ? ["down", "up"][state] : `state ${state}`);
  return {
    ...lab,
    source,
    example,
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
    ...(dynamic ? [{ value: model.example.value, label: "A square lattice" }] : EXAMPLES),
    { value: "network", label: "The open network" },
    ...(file ? [{ value: "file", label: "Your file" }] : []),
  ];
  /** @param {string} value */
  function choose(value) {
    const example = EXAMPLES.find((each) => each.value === value);
    const fresh = { source: example ? "example" : value, observed: [], root: "" };
    if (!example || dynamic) return set(fresh);
    const { temperature, coupling, field } = example;
    set({ ...fresh, example: value, temperature, coupling, field, opposed: 0 });
  }
  const more = html`
    ${
      ising &&
      html`<${Slider} label="Urge to agree (J)" min=${-2} max=${2} step=${0.05} ...${bind("coupling")} />
        <${Slider} label="Share of edges that oppose" min=${0} max=${1} step=${0.01} ...${bind("opposed")} />`
    }
    ${source === "network" && model.network?.info.weighted && html`<${Toggle} label="Multiply J by the weights" ...${bind("weighted")} />`}
    <${RandomSeed} />`;
  return html`<${Section} title="Forces" more=${more}>
      <${Slider} label="Temperature" min=${0.1} max=${ising ? 6 : 20} limit=${1000} step=${0.01} ...${bind(ising ? "temperature" : "fileTemperature")} />
      ${ising && html`<${Slider} label="Pull upwards (h)" min=${-1} max=${1} step=${0.01} ...${bind(dynamic ? "glauberField" : "field")} />`}
    <//>
    <${Section} title="Model">
      <${Select} label="Variables" value=${source === "example" ? model.example.value : source} options=${options} onChange=${choose} />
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

/** How a variable that is held fixed looks in a legend. */
export const HELD = { label: "Held fixed", node: { fill: "node", stroke: "outline", ring: "ink" } };

/** @param {import("../../canvas/scene.js").Scene} scene @param {Model} model */
export function paintHeld(scene, { held }) {
  for (const v of held) scene.halo(v, "ink");
}
