// A small code's graph of bits and checks, with every message on its edge.
import { useMemo } from "preact/hooks";
import { NetworkView } from "../../canvas/network-view.js";
import { useOp } from "../../engine/hooks.js";
import { flightOf, leaning, paintMessages } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { sketch } from "../../state/network.js";
import { BudgetSection, CHOSEN, paintChosen, Spent, Standing, upTo, useChallenge } from "../../ui/challenge.js";
import { Chart } from "../../ui/chart.js";
import { Section } from "../../ui/controls.js";
import { count, list, number, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Outcome, Stat } from "../../ui/results.js";
import { Blank } from "../../ui/topics.js";
import { Workspace } from "../../ui/workspace.js";
import { CodeSection, NoiseSection, verdictOf } from "./link.js";

/** @import { AlistResult, DecodeResult } from "../../generated/operations.js" */

const UNDECIDED = 128;
const MET = { shape: /** @type {const} */ ("square"), fill: "node", stroke: "outline", size: 0.85 };
const UNMET = { ...MET, fill: "ink", stroke: "ink" };
/** Up to this many bits lie on a ring around their checks. */
const RING_BITS = 48;

const HINTS = {
  erasure: "Tap bits to lose them. A check with one lost bit can tell what it was.",
  symmetric: "Tap bits to flip them. Each check tells a bit what its other bits imply.",
  gaussian: "Every bit arrives blurred. Each check tells a bit what its other bits imply.",
};

/** @param {AlistResult} code */
function drawingOf({ diagram, bits, checks }) {
  if (!diagram || bits > RING_BITS) return diagram && sketch(diagram);
  const places = diagram.ids.map((_, v) => (v < bits ? [v / bits, 1] : [(v - bits + 0.25) / checks, 0.5]));
  const x = places.map(([turn, radius]) => radius * Math.sin(2 * Math.PI * turn));
  const y = places.map(([turn, radius]) => -radius * Math.cos(2 * Math.PI * turn));
  return sketch({ ...diagram, x, y });
}

/** @param {import("./link.js").TopicProps} props */
export function Tanner({ link, topics }) {
  const { code, decoding, noise, settings, bind } = link;
  const reading = useOp("alist", { ...code, diagram: true }, { network: null });
  const network = useMemo(() => reading.result && drawingOf(reading.result), [reading.result]);
  const { bits, checks } = reading.result ?? { bits: 0, checks: 0 };
  const tappable = decoding.channel !== "gaussian";
  const channel = /** @type {"erasure"} */ (decoding.channel);
  const harm = useChallenge("harm", tappable && reading.result && { ...code, ...decoding, channel, noise: settings.symmetric }, {
    mine: bind("hit"),
    budget: bind("k"),
    nouns: ["bit", "bits"],
    exists: upTo(bits),
    network: null,
  });
  const hit = tappable ? harm.chosen.map(Number) : undefined;
  // A word always has room for this many bits, and a mixed message shows more than a blank one.
  const picture = useMemo(
    () => Uint8Array.from({ length: Math.max(1, bits - checks) }, (_, i) => Number(i % 3 !== 1)),
    [bits, checks],
  );
  const task = useOp("decode", reading.result && { ...code, ...decoding, noise, picture, hit, trace: true }, { network: null });
  const result = useSteady(task, reading.result);
  const frames = result?.frames ?? [];
  const clock = usePlayback(Math.max(0, frames.length - 1), result, { stepMs: frames.length > 20 ? 500 : 1400 });
  const frame = frames[clock.step];

  /** @type {import("../../canvas/network-view.js").Look} */
  const look = {
    node: (v) => (v < bits ? frame && leaning(frame.bits[v] / 255) : frame?.checks[v - bits] ? UNMET : MET),
    under(scene) {
      const { step, travelled } = flightOf(clock);
      const { toCheck, toBit } = frames[step] ?? {};
      const { from, to } = scene.network;
      if (!toCheck || !toBit) return;
      if (travelled < 0.5) paintMessages(scene, from, to, (e) => toCheck[e] / 255, 2 * travelled);
      else paintMessages(scene, to, from, (e) => toBit[e] / 255, 2 * travelled - 1);
    },
    over(scene) {
      paintChosen(scene, scene.network.findAll(tappable ? harm.chosen : []));
      for (let v = 0; frame && v < bits && scene.unit > 7; v++) {
        const chance = frame.bits[v];
        scene.text(chance === UNDECIDED ? "?" : String(Number(chance > UNDECIDED)), scene.x(v), scene.y(v), {
          color: "ink",
          bold: true,
        });
      }
    },
  };
  /** @param {number} v */
  function describe(v) {
    if (!frame || !network) return "";
    if (v < bits)
      return `Sent as ${result?.word[v]}. Now ${frame.bits[v] === UNDECIDED ? "undecided" : `${percent(frame.bits[v] / 255)} likely to be 1`}.`;
    const members = Array.from(network.edgesAt(v), (e) => network.ids[network.from[e]]);
    return `Bits ${list(members, 12)} must add up to an even number. That is ${frame.checks[v - bits] ? "not yet so" : "so"}.`;
  }
  /** @param {number} v */
  const toggle = (v) => v < bits && harm.toggle(String(v + 1));

  /** @param {DecodeResult} shown */
  function summary(shown) {
    const [headline, story] = verdictOf(shown);
    const series = [
      { y: shown.history.wrong, label: "Bits", kind: "both" },
      { y: shown.history.failing, label: "Checks", kind: "both" },
    ];
    return html`<${Stat} value=${headline} />
      <p>${story}</p>
      ${shown.status === "failed" && shown.channel === "erasure" && shown.rounds < settings.rounds && html`<p>The bits that are left form a stopping set: no check has exactly one of them.</p>`}
      <${Chart} title="Bad bits and unmet checks" x=${{ label: "Round", whole: true }} y=${{ label: "Count", whole: true }} series=${series}
        cursor=${clock.step} onCursor=${(/** @type {number} */ round) => clock.seek(round)} />`;
  }
  const controls = html`<${NoiseSection} link=${link}>
      ${decoding.channel === "symmetric" && html`<p class="note">You choose the flips. This is the chance that the receiver assumes.</p>`}
    <//>
    ${tappable && html`<${BudgetSection} of=${harm} label="Bits to harm" />`}
    <${CodeSection} link=${link} size=${reading.result} />`;
  /** @param {import("../../generated/operations.js").HarmResult} result */
  const damage = ({ score }) =>
    html`<p>Your damage is <b>${number(score)}</b>: the bad bits on arrival and after each of ${count(settings.rounds, "round")}, added up.</p>`;
  const results = html`<${Section} title="This word"><${Outcome} of=${task}>${summary}<//><//>
    ${tappable && html`<${Standing} of=${harm} typed=${reading.result && !network} measure="Damage: a bit that is never mended counts most.">${damage}<//>`}`;
  const legend = [
    { label: "Bit 1", node: leaning(1) },
    { label: "Bit 0", node: leaning(0) },
    { label: "Undecided", node: leaning(0.5) },
    tappable && { label: "Harmed", node: CHOSEN },
    { label: "▸ A message", edge: {} },
    { label: "Check met", node: MET },
    { label: "Check unmet", node: UNMET },
  ];

  return html`<${Workspace} question="How many bits can you harm before the checks are stumped?" hint=${HINTS[decoding.channel]}
      tools=${html`${topics}${tappable && html`<${Spent} of=${harm} />`}`} controls=${controls} results=${results}
      legend=${network && html`<${Legend} items=${legend} />`}
      transport=${html`<${Transport} clock=${clock} status=${result && `${count(result.history.failing[clock.step], "check")} unmet`} />`}>
    ${
      network
        ? html`<${NetworkView} network=${network} look=${look} clock=${clock} describe=${describe} onNode=${tappable ? toggle : undefined} label="Bits and checks" />`
        : html`<${Blank}><${Outcome} of=${reading}>${() => html`<p>This code has more than 2,000 edges, too many to draw. Type the bits to harm under Your choice.</p>`}<//><//>`
    }
  <//>`;
}
