// Sensors against simulated outbreaks, on a water network or on the open one.
import { Dices } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { cascadeLook } from "../../canvas/cascade.js";
import { isLarge, NetworkView } from "../../canvas/network-view.js";
import { NODE, shade } from "../../canvas/scene.js";
import { useOp } from "../../engine/hooks.js";
import { PICK, rangeOf, useContest } from "../../greedy/contest.js";
import { ContestBar, ContestTools, MethodSection } from "../../greedy/controls.js";
import { NetworkSection, SpreadingSection } from "../../network/sections.js";
import { networkOf } from "../../state/network.js";
import { spreadingOf, useNetwork, useScenario } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Section, Select, Slider } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Problem } from "../../ui/results.js";
import { Workspace } from "../../ui/workspace.js";
import { AimSection, aimOf, measureOf, Results } from "./objectives.js";

/** @import { Request } from "../../engine/client.js" */
/** @import { NodeStyle } from "../../canvas/scene.js" */

const WORDS = { outbreak: "outbreak", outbreaks: "outbreaks", nodes: "nodes", time: "rounds" };
const PIPE = { color: "outline", width: 2, alpha: 0.6 };
const VIEWS = [{ value: "outbreak", label: "An outbreak" }];

/** @param {string} who @param {import("../../generated/operations.js").SensorsCatch | undefined} caught @param {number} round */
function newsOf(who, caught, round) {
  return caught && `${who}: ${caught.by >= 0 && caught.time <= round ? `round ${caught.time}` : "no alarm"}`;
}

/** @param {import("./lab.js").Half} props */
export function OnNetwork({ settings, set, chooser }) {
  const { source, objective, horizon, chance, costs, budget } = settings;
  const [scenario, open] = [useScenario(), useNetwork()];
  const water = source !== "open";
  const opened = useOp("open", water && { network: source }, { network: null });
  const example = useMemo(() => opened.result && networkOf(opened.result), [opened.result]);
  const network = water ? example : open;
  const spreading = /** @type {Request<"trace">} */ (
    water ? { model: "ic", weights: chance, rng: scenario.rng } : spreadingOf(scenario)
  );
  const problem = /** @type {Request<"sensors">} */ ({
    ...spreading,
    network: water ? source : undefined,
    objective,
    horizon,
    outbreaks: settings.outbreaks || undefined,
    costs: budget ? costs : undefined,
  });
  const items = (network?.nodes ?? Infinity) - (water ? 0 : scenario.immunized.length);
  const contest = useContest("sensors", network && problem, settings, set, {
    noun: "sensor",
    network,
    items,
    drawing: budget ? { gains: true } : undefined,
  });
  const { solved, scored, shown, side, picks } = contest;

  const outbreaks = settings.outbreaks || (scored.last?.outbreaks ?? 2000);

  const [turn, setTurn] = useState(0);
  const sample = solved.result?.sample;
  const at = turn % (sample?.length || 1);
  const outbreak = side === "outbreak" ? sample?.[at] : undefined;
  const played = useOp(
    "trace",
    network && outbreak && { ...spreading, seeds: [network.ids[outbreak.source]], run: Number(outbreak.name) },
    { network },
  );
  const trace = played.result?.trace;
  const clock = usePlayback(trace ? trace.active.length - 1 : 0, trace);

  const measure = measureOf(objective, WORDS);
  const gains = side !== "outbreak" && settings.gains && shown?.gains?.length === network?.nodes ? shown?.gains : undefined;
  const most = useMemo(() => rangeOf(gains)[1], [gains]);
  const style = contest.watching ? PICK.rival : PICK.you;
  /** @type {Map<number, NodeStyle>} */
  const marks = new Map();
  for (const v of network?.findAll(water ? [] : scenario.immunized) ?? []) marks.set(v, NODE.immune);
  for (const v of network?.findAll(outbreak ? (solved.result?.chosen ?? []) : []) ?? []) marks.set(v, PICK.rival);
  for (const v of network?.findAll(picks) ?? []) marks.set(v, style);
  const faint = network && isLarge(network) ? most / 32 : 0;
  /** The junctions of a small water network lie close, which would make them specks. @param {number} share */
  const shadeOf = (share) => (source === "net3" ? { ...shade(share), least: 4.5 } : shade(share));
  const still = {
    node: (/** @type {number} */ v) => marks.get(v) ?? (gains && gains[v] > faint ? shadeOf(gains[v] / most) : undefined),
    edge: water ? () => PIPE : undefined,
    label: water ? /** @type {const} */ (false) : undefined,
  };
  const look = network && trace ? cascadeLook(network, trace, clock, still) : still;

  /** @param {number} v */
  const describe = (v) =>
    [
      gains && !marks.has(v) && `A sensor here would add ${measure.format(gains[v])}.`,
      shown?.prices && `It costs ${number(shown.prices[v])}.`,
    ]
      .filter(Boolean)
      .join(" ");

  const priced = [
    { value: "degree", label: "Its number of links" },
    { value: "activity", label: "How often it is reached" },
  ];
  const controls = html`<${Section} title="Outbreaks">
      ${chooser}
      ${
        water &&
        html`<${Slider} label="Chance along a pipe" value=${chance} min=${0} max=${1} step=${0.01}
            onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ chance: value }, merge)} />
          <p class="note">A pollutant enters at a random junction and moves one pipe a round. Flow is not modelled.</p>`
      }
    <//>
    ${!water && html`<${NetworkSection} /><${SpreadingSection} />`}
    <${AimSection} settings=${settings} set=${set} words=${WORDS} horizon=${solved.last?.horizon}>
      <${Slider} label="Outbreaks simulated" log value=${outbreaks} min=${10} max=${100000} limit=${1e6}
        onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ outbreaks: value }, merge)} />
    <//>
    <${MethodSection} contest=${contest} most=${Math.max(1, Math.min(items, 30))}
        costs=${{ budget: costs === "degree" ? 10 : outbreaks, about: costs === "degree" ? "A sensor costs its node's number of links." : "A sensor costs 1, plus the outbreaks that reach it." }}>
      ${budget > 0 && html`<${Select} label="A node costs" value=${costs} options=${priced} onChange=${(/** @type {string} */ value) => set({ costs: value, budget: value === "degree" ? 10 : outbreaks })} />`}
    <//>`;
  const legend = [
    { label: outbreak ? "Your sensor" : "Sensor", node: style },
    outbreak && { label: `${contest.rival}'s`, node: PICK.rival },
    outbreak && { label: "Reached", node: NODE.active },
    gains && { label: "One more sensor would add", ramp: ["0", measure.format(most)] },
  ];
  const news = [
    picks.length > 0 && newsOf("You", scored.result?.sample[at]?.yours, clock.step),
    newsOf(contest.rival, outbreak?.caught, clock.step),
  ];
  const transport =
    side === "outbreak"
      ? html`<${Transport} clock=${clock} status=${news.filter(Boolean).join(" · ")}>
          <${Button} icon=${Dices} onClick=${() => setTurn(turn + 1)}>Another<//>
        <//>`
      : html`<${ContestBar} contest=${contest} format=${measure.format} />`;
  return html`<${Workspace} question=${`Where ${budget ? "should sensors" : `should ${count(contest.k, "sensor")}`} go to ${aimOf(objective, WORDS)}?`}
      hint="Tap a node to put a sensor there. Tap it again to take it back." controls=${controls}
      tools=${html`<${ContestTools} contest=${contest} views=${VIEWS} />`} legend=${html`<${Legend} items=${legend} />`} transport=${transport}
      results=${network ? html`<${Results} contest=${contest} objective=${objective} words=${WORDS} parameters=${{ ...problem, network: water ? source : scenario.network.title }} />` : html`<${Section}><${Problem} of=${opened} /><//>`}>
    ${
      network &&
      html`<${NetworkView} network=${network} look=${look} clock=${clock} onNode=${(/** @type {number} */ v) => contest.toggle(network.ids[v])}
        describe=${describe} />`
    }
  <//>`;
}
