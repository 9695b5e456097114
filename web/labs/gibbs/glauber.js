// Glauber dynamics, live, under a temperature slider.
import { Pause, Play, Shuffle, StepBack, StepForward } from "lucide-static";
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { Surface } from "../../canvas/surface.js";
import { blend, leaning, Raster, SQUARE, sideOf } from "../../messages/paint.js";
import { color } from "../../state/theme.js";
import { Button, IconButton } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Select } from "../../ui/controls.js";
import { number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { useKeys } from "../../ui/keys.js";
import { Legend } from "../../ui/legend.js";
import { Notes, Problem, Stat } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { ONE_BY_ONE, useChain } from "./chain.js";
import { Comparison } from "./comparison.js";
import { Curves } from "./curves.js";
import { HELD, ModelSections, NoGraph, paintHeld } from "./model.js";

/** @import { Model, TopicProps } from "./model.js" */
/** @typedef {ReturnType<typeof useChain>["chain"]} Chain */

const SPEEDS = [
  { value: ONE_BY_ONE, label: "One variable at a time" },
  { value: 5, label: "5 sweeps a second" },
  { value: 60, label: "60 sweeps a second" },
  { value: 300, label: "As fast as 300 a second" },
];

/** @param {TopicProps} props */
export function Glauber({ model, topics }) {
  const { chain, playing, error } = useChain(model);
  const { ising, network, settings } = model;
  const { frame } = chain;
  useKeys({ " ": chain.toggle, ",": chain.replay.back, ".": chain.step });

  const redrawn = frame?.redrawn;
  const status =
    frame &&
    redrawn !== undefined &&
    `variable ${network?.name(redrawn) ?? redrawn} drew ${model.stateName(frame.state[redrawn])}`;
  const transport = html`<div class="transport">
    <${IconButton} icon=${StepBack} label="Step back" disabled=${chain.replay.steps === 0} onClick=${chain.replay.back} />
    <${IconButton} icon=${playing ? Pause : Play} label=${playing ? "Pause" : "Play"} kind="primary" onClick=${chain.toggle} />
    <${IconButton} icon=${StepForward} label="Step forward" onClick=${chain.step} />
    <output class="gibbs-count" aria-live=${playing ? "off" : "polite"}><b>Sweep ${number(Math.floor(chain.sweeps + 1e-9))}</b>${status && ` · ${status}`}</output>
    <${Button} icon=${Shuffle} onClick=${chain.restart}>Scramble<//>
  </div>`;
  const controls = html`<${ModelSections} model=${model} />
    <${Section} title="Run">
      <${Select} label="Speed" options=${SPEEDS} ...${model.bind("speed")} />
      <p class="note">A random variable is redrawn, given its neighbours. A sweep is as many draws as there are variables.</p>
    <//>`;
  const results = html`<${Section} title="This run">
      <${Problem} of=${{ error, retry: chain.resume }} />
      ${frame && (ising ? html`<${Balance} chain=${chain} mean=${frame.magnetization} />` : html`<p>In the long run, each state is visited as often as its weight says.</p>`)}
      <${Notes} notes=${frame?.notes} />
    <//>
    ${model.request && (ising ? html`<${Curves} model=${model} />` : html`<${Comparison} model=${model} />`)}`;
  const ends = ising ? model.sides : ["First state", "Last state"];
  /** @param {number} share */
  const swatch = (share) => (network ? leaning(share) : { shape: "square", fill: `rgb(${toneOf(share)})` });
  const legend = [{ label: ends[1], node: swatch(1) }, { label: ends[0], node: swatch(0) }, model.held.length > 0 && HELD];
  const question = ising
    ? "Each spin copies its neighbours. How cold must it get before they all agree?"
    : "Where does a random walk over your model's states spend its time?";
  const hint = network
    ? "Move the temperature. Tap a variable to hold it fixed."
    : `Move the temperature${model.lattice && settings.coupling === 1 ? " below 2.27, and then above it" : ""}.`;

  return html`<${Workspace} question=${question} hint=${hint} tools=${topics} controls=${controls} results=${results}
      legend=${html`<${Legend} items=${legend} />`} transport=${transport}>
    <${network ? Spins : model.request ? Pixels : NoGraph} model=${model} chain=${chain} />
  <//>`;
}

/** @param {{ chain: Chain, mean: number }} props */
function Balance({ chain: { history }, mean }) {
  return html`<${Stat} value=${percent((1 + mean) / 2)}>of the spins point up<//>
    <${Chart} title="The mean spin so far" height=${110} x=${{ label: "Sweep" }} y=${{ label: "", min: -1, max: 1 }}
      series=${[{ x: history.sweeps, y: history.means }]} />`;
}

/** From 0 in a variable's first state to 1 in its last. @param {Model} model @param {Uint8Array} state @param {number} v */
const shareOf = (model, state, v) => state[v] / Math.max(1, model.states(v) - 1);

/** @param {{ model: Model, chain: Chain }} props */
function Spins({ model, chain }) {
  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => chain.frame && leaning(shareOf(model, chain.frame.state, v)),
    over(scene) {
      paintHeld(scene, model);
      if (chain.frame?.redrawn !== undefined) scene.halo(chain.frame.redrawn, "accent", [4, 3]);
    },
  };
  return html`<${NetworkView} network=${model.network} look=${look} clock=${chain} onNode=${model.observe}
    describe=${(/** @type {number} */ v) => chain.frame && `Now ${model.stateName(chain.frame.state[v])}.`} />`;
}

const TONES = 16;

/** Single pixels are told apart by lightness and not by hue, so the first state is pale. @param {number} share */
const toneOf = (share) => (share > 0.5 ? blend("node", "active", share) : blend("node", "immune", 0.25 + share));

/** The lattice, or a model that is too large to lay out, row by row. @param {{ model: Model, chain: Chain }} props */
function Pixels({ model, chain }) {
  const raster = useMemo(() => new Raster(), []);
  /** @param {CanvasRenderingContext2D} context @param {import("../../canvas/surface.js").View} view */
  function draw(context, view) {
    if (!chain.frame) return;
    const { state, redrawn } = chain.frame;
    const palette = Array.from({ length: TONES + 1 }, (_, tone) => toneOf(tone / TONES));
    raster.paint(
      context,
      view,
      state.length,
      palette,
      model.ising ? (v) => TONES * state[v] : (v) => Math.round(TONES * shareOf(model, state, v)),
    );
    if (redrawn === undefined) return;
    const side = sideOf(state.length);
    Object.assign(context, { strokeStyle: color("ink"), lineWidth: 3 });
    context.beginPath();
    context.arc(
      view.x(((redrawn % side) + 0.5) / side),
      view.y((Math.floor(redrawn / side) + 0.5) / side),
      6 + view.scale / side / 2,
      0,
      2 * Math.PI,
    );
    context.stroke();
  }
  return html`<${Surface} bounds=${SQUARE} draw=${draw} clock=${chain} cursor="grab" label=${`${number(model.variables)} variables, one pixel each`} />`;
}
