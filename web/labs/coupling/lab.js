// The Mossel–Roch coupling: four cascades on the same thresholds, which prove that spread is submodular.
import { Dices, Search } from "lucide-static";
import { useEffect, useState } from "preact/hooks";
import { NODE } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { useExampleFirst } from "../../greedy/contest.js";
import { NetworkSection, SpreadingSection } from "../../network/sections.js";
import { useDerived, usePosed } from "../../state/derived.js";
import { sketch } from "../../state/network.js";
import { spreadingOf, useLab, useNetwork, useScenario } from "../../state/scenario.js";
import { binder } from "../../ui/bind.js";
import { Button } from "../../ui/buttons.js";
import { Section, Segmented, Select, Toggle } from "../../ui/controls.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { complain } from "../../ui/notices.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Workspace } from "../../ui/workspace.js";
import { Panels, WAITING } from "./panels.js";
import { Results } from "./results.js";
import "./coupling.css";

const WEIGHTS = [0.2, 0.3, 0.4, 0.5];
/** The nodes are in the order in which the file first names them, which is how the engine numbers them. */
const FIVE = sketch({
  ids: [..."adbce"],
  x: [0, 52, 0, 0, 120],
  y: [0, 42, 42, 84, 42],
  from: [0, 2, 3, 1],
  to: [1, 1, 1, 4],
  directed: true,
});
const FIVE_FILE = {
  name: "five.txt",
  data: new TextEncoder().encode(
    WEIGHTS.map((weight, e) => `${FIVE.ids[FIVE.from[e]]} ${FIVE.ids[FIVE.to[e]]} ${weight}\n`).join(""),
  ),
};
/** The thresholds that the example opens on, as run −1. They tell the two rules apart. */
const FIRST_THETA = ["d", "0.8", "e", "0.6"];

const SOURCES = [
  { value: "example", label: "Five nodes" },
  { value: "open", label: "The open network" },
];

const RULES = [
  { value: "antisense", label: "Antisense coupling", title: "In phase 3, test thresholds from the top" },
  { value: "ordinary", label: "Ordinary coupling", title: "Test thresholds from the bottom throughout" },
];

const ACTIVATIONS = [
  { value: "concave", label: "Concave: √s" },
  { value: "capped", label: "Capped: 2s, up to 1" },
  { value: "convex", label: "Convex: s²" },
];

const LEGEND = [
  { label: "Seed", node: NODE.seed },
  { label: "Seed to come", node: WAITING },
  { label: "Active", node: NODE.active },
  { label: "Filled from below", edge: { color: "active", width: 6 } },
  { label: "From above", edge: { color: "accent", width: 6 } },
  { label: "Threshold", edge: { color: "ink", width: 2 } },
  { label: "Breaks an invariant", edge: { color: "bad", width: 2, dash: [4, 3] } },
];

export default function CouplingLab() {
  const [scenario, open] = [useScenario(), useNetwork()];
  const [settings, set] = useLab({
    source: useExampleFirst() ? "example" : "open",
    a: /** @type {string[] | null} */ (null),
    b: /** @type {string[] | null} */ (null),
    rule: "antisense",
    activation: "",
    run: -1,
    revealed: false,
  });
  const { source, rule, activation, run, revealed } = settings;
  const example = source === "example";
  const network = example ? FIVE : open;
  const usable = (/** @type {string} */ id) => network.find(id) >= 0 && (example || !scenario.immunized.includes(id));
  // The two best connected nodes are the likeliest to press on the same others, which is where the rules differ.
  const [onlyA, onlyB, shared] = example ? ["b", "c", "a"] : Array.from(open.byDegree().subarray(0, 3), (v) => open.ids[v]);
  const seeds = { a: (settings.a ?? [shared, onlyA]).filter(usable), b: (settings.b ?? [shared, onlyB]).filter(usable) };

  const problem = /** @type {import("../../engine/client.js").Request<"coupling">} */ ({
    ...(example ? { file: FIVE_FILE, directed: true, model: "lt", rng: scenario.rng } : spreadingOf(scenario)),
    ...(activation && { model: "threshold", activation }),
    a: seeds.a,
    rule,
    runs: network.edges > 20_000 ? 100 : network.edges > 1000 ? 500 : 2000,
  });
  usePosed("coupling", problem);
  useDerived({ a: seeds.a });
  const request = { ...problem, b: seeds.b };
  const on = { network: example ? null : open };
  const one = useOp(
    "coupling",
    { ...request, run: Math.max(0, run), runs: 0, theta: example && run < 0 ? FIRST_THETA : undefined },
    on,
  );
  const many = useOp("coupling", request, on);
  const frames = one.result?.frames ?? [];
  const clock = usePlayback(Math.max(0, frames.length - 1), one.result, { stepMs: Math.min(1300, 16_000 / frames.length) });
  const frame = frames[clock.step];

  /** @param {"a" | "b"} list @param {string} id */
  const onSeed = (list, id) =>
    set({ ...seeds, [list]: seeds[list].includes(id) ? seeds[list].filter((other) => other !== id) : [...seeds[list], id] });
  /** Keeps the number of B's seeds. The search is abandoned if the question changes meanwhile. */
  const [asked, setAsked] = useState("");
  const question = JSON.stringify([network.hash, { ...request, file: undefined }]);
  const partner = useOp("coupling", asked === question && { ...problem, partner: Math.min(100, seeds.b.length || 1) }, on);
  useEffect(() => {
    if (partner.result) set({ a: seeds.a, b: partner.result.b });
    if (partner.error) complain(new Error(partner.error));
    if (!partner.running) setAsked("");
  }, [partner.running]);
  const bind = binder(settings, set);
  const controls = html`<${Section} title="Coupling">
      <${Select} label="Played on" value=${source} options=${SOURCES} onChange=${(/** @type {string} */ value) => set({ source: value, a: null, b: null, run: -1 })} />
      <${Select} label="Activation function" ...${bind("activation")}
        options=${[{ value: "", label: example ? "Linear: s" : "As in the model below" }, ...ACTIVATIONS]} />
      <${Toggle} label="Show every threshold" ...${bind("revealed")} />
      <${Button} icon=${Search} disabled=${partner.running || seeds.a.length === 0} title="As many seeds as B has now, which waste the most when seeded with A"
        onClick=${() => setAsked(question)}>Find the worst B<//>
    <//>
    ${!example && html`<${NetworkSection} /><${SpreadingSection} models=${!activation} />`}`;
  const transport = html`<${Transport} clock=${clock} unit="Frame" status=${frame && `phase ${frame.phase}, ${frame.round === 0 ? "seeding" : `round ${frame.round}`}`}>
    <${Button} icon=${Dices} onClick=${() => set({ run: Math.max(0, run) + 1 })}>New thresholds<//>
  <//>`;
  return html`<${Workspace} question="Why can two sets of seeds never do better together than apart?"
      hint="Four cascades share their luck, so that D stays within A and B. Tap nodes in A or B to change the seeds." controls=${controls}
      tools=${html`<${Segmented} label="Rule of phase 3" ...${bind("rule")} options=${RULES} />`}
      results=${html`<${Results} one=${one} many=${many} step=${clock.step} run=${run} onRun=${(/** @type {number} */ value) => set({ run: value })} />`}
      legend=${html`<${Legend} items=${LEGEND} />`} transport=${transport}>
    <${Panels} key=${source} network=${network} result=${one.result} clock=${clock} seeds=${[seeds.a, seeds.b]} revealed=${revealed}
      weights=${example ? WEIGHTS : undefined} onSeed=${onSeed} />
  <//>`;
}
