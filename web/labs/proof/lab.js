// The proof of greedy's guarantee, step by step on a small set system.
import { Dices, Eraser } from "lucide-static";
import { useMemo } from "preact/hooks";
import { useOp } from "../../engine/hooks.js";
import { PICK, toggleIn } from "../../greedy/contest.js";
import { usePosed } from "../../state/derived.js";
import { change, labsWith, useLab, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section, Segmented, Select, Slider, TextField } from "../../ui/controls.js";
import { number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Tokens } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { Grid, Memberships, Reduction } from "./pictures.js";
import { Gap, Results } from "./results.js";
import "./proof.css";

const INSTANCES = [
  { value: "tight", label: "Greedy's worst case", k: 4, picture: Grid, title: "Cover the most area with columns and rows" },
  { value: "random", label: "Random sets", k: 4, picture: Memberships, title: "Cover the most elements with sets" },
  { value: "sets", label: "Your own sets", k: 2, picture: Memberships, title: "Cover the most elements with sets" },
  { value: "cover", label: "Set cover as influence", k: 2, picture: Reduction, title: "Each set surely reaches its elements" },
];

const SIDES = [
  { value: "you", label: "You" },
  { value: "rival", label: "Greedy" },
];

export default function ProofLab() {
  const [settings, set] = useLab({
    instance: "tight",
    k: 4,
    sets: "X: 1 2 3\nY: 4 5 6\nZ: 1 2 4 5",
    side: "rival",
    mine: /** @type {string[]} */ ([]),
  });
  const { instance, k, sets, side, mine } = settings;
  const { rng } = useScenario();
  const typed = instance === "sets" || instance === "cover";
  const problem = /** @type {import("../../engine/client.js").Request<"proof">} */ ({
    instance,
    sets: typed ? sets : undefined,
    rng,
  });
  usePosed("proof", problem);
  const task = useOp("proof", { ...problem, k, mine }, { network: null });
  const result = task.last;
  const watching = side === "rival";
  const show = useMemo(() => ({}), [watching && task.result]);
  const clock = usePlayback(watching && result ? result.k : 0, show, { stepMs: 1500 });

  const steps = (watching ? result?.steps.slice(0, clock.step) : result?.yours) ?? [];
  const taken = steps.map(({ index }) => index);
  const gains = watching ? result?.steps[clock.step]?.gains : result?.gains;
  const tint = watching ? "best" : "you";

  /** @param {number} item */
  function onItem(item) {
    const name = task.result?.items[item];
    if (name === undefined) return;
    if (watching) set({ side: "you", mine: mine.length > 0 ? mine : [name] });
    else toggleIn(mine, name, k, "choice", (next) => set({ mine: next }));
  }

  const controls = html`<${Section} title="Problem">
    <${Select} label="Instance" value=${instance} options=${INSTANCES}
      onChange=${(/** @type {string} */ value) => set({ instance: value, k: INSTANCES.find((each) => each.value === value)?.k, mine: [] })} />
    <${Slider} label="Choices (k)" value=${k} min=${1} max=${10} limit=${20} onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ k: value, mine: [] }, merge)} />
    ${instance === "random" && html`<${Button} icon=${Dices} onClick=${() => change({ rng: rng + 1, labs: labsWith({ ...settings, mine: [] }) })}>Other sets<//>`}
    ${typed && html`<${TextField} label="Sets, one to a line" rows=${8} value=${sets} onChange=${(/** @type {string} */ value) => set({ sets: value, mine: [] })} />`}
  <//>`;
  const tools = html`<${Tokens} label="chosen" used=${taken.length} total=${result?.k ?? 0} node=${watching ? PICK.rival : PICK.you} />
    <${Segmented} label="Whose choice" value=${side} options=${SIDES} onChange=${(/** @type {string} */ value) => set({ side: value })} />`;
  const transport = watching
    ? html`<${Transport} clock=${clock} unit="Step" status=${result && `the gap is ${number(steps.at(-1)?.left ?? result.optimum)}`} />`
    : html`<div class="transport"><${Button} icon=${Eraser} disabled=${mine.length === 0} onClick=${() => set({ mine: [] })}>Clear<//></div>`;
  const shown = INSTANCES.find(({ value }) => value === result?.instance);
  return html`<${Workspace} question=${instance === "cover" ? "Why not simply find the best seeds?" : "How far short of the best can greedy fall?"}
      hint="Step through greedy's choices, or tap to make your own." controls=${controls} tools=${tools} transport=${transport}
      results=${html`<${Results} task=${task} taken=${taken} gains=${gains} tint=${tint} onItem=${onItem} />`}>
    ${
      result &&
      shown &&
      html`<${Panes}>
        <${Pane} title=${shown.title}><${shown.picture} result=${result} taken=${taken} gains=${gains} tint=${tint} onItem=${onItem} /><//>
        <${Pane} title="The gap to the optimum"><${Gap} result=${result} steps=${steps} tint=${tint} yours=${!watching} /><//>
      <//>`
    }
  <//>`;
}
