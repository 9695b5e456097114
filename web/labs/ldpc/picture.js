// A picture goes through noise, and heals round by round.
import { Dices, Image } from "lucide-static";
import { useMemo } from "preact/hooks";
import { useCamera } from "../../canvas/camera.js";
import { Surface } from "../../canvas/surface.js";
import { useOp } from "../../engine/hooks.js";
import { blend, channelsOf, Raster, SQUARE } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { change } from "../../state/scenario.js";
import { Button } from "../../ui/buttons.js";
import { Chart } from "../../ui/chart.js";
import { Section, Toggle } from "../../ui/controls.js";
import { FileButton } from "../../ui/files.js";
import { count, percent } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Transport, usePlayback } from "../../ui/playback.js";
import { Outcome, Stat } from "../../ui/results.js";
import { KeptFile } from "../../ui/topics.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { ErrorCurve } from "./curve.js";
import { CodeSection, NoiseSection, PICTURE, verdictOf } from "./link.js";

/** @import { DecodeResult, LdpcFrame } from "../../generated/operations.js" */

/** The face of one word of 10,000 bits. A shorter code sends it in several words, and a longer one a finer face. */
const FACE_SIDE = 70;
const UNDECIDED = 128;
const WRONG = 256;

/** @param {import("./link.js").TopicProps} props */
export function Picture({ link, topics }) {
  const { code, decoding, noise, picture, settings } = link;
  const side = !link.file && settings.bits > 2 * FACE_SIDE ** 2 ? undefined : FACE_SIDE;
  const task = useOp("decode", { ...code, ...decoding, noise, side, picture: picture?.data, trace: true }, { network: null });
  const result = useSteady(task, null);
  const frames = result?.frames ?? [];
  const clock = usePlayback(Math.max(0, frames.length - 1), result, { stepMs: Math.min(300, 8000 / frames.length) });
  const frame = frames[clock.step];
  const camera = useCamera();

  /** @param {DecodeResult} shown */
  function summary(shown) {
    const [headline, story] = verdictOf(shown);
    const { history, predicted, words, bits } = shown;
    const series = [
      { y: Array.from(history.wrong, (wrong) => wrong / (words * bits)), label: "This run", strong: true },
      predicted && { y: predicted, label: "Predicted", color: "series6", dashed: true },
    ];
    return html`<${Stat} value=${headline} />
      <p>${story}</p>
      <${Chart} title="The damage after each round" height=${150} x=${{ label: "Round", whole: true }} y=${{ label: "Bits wrong or undecided", format: percent }} series=${series}
        cursor=${frame?.round} onCursor=${(/** @type {number} */ round) => clock.seek(frames.findIndex((each) => each.round >= round))} />
      ${words > 1 && html`<p class="note">The picture takes ${count(words, "word")} of this code, and each must heal by itself.</p>`}`;
  }

  const controls = html`<${NoiseSection} link=${link} />
    <${CodeSection} link=${link} size=${result} />
    <${Section} title="Picture">
      ${picture && html`<${KeptFile} slot=${PICTURE} name=${picture.name} />`}
      <${FileButton} icon=${Image} onFile=${link.openPicture}>Send your own<//>
      <${Toggle} label="Mark the wrong pixels" ...${link.bind("marked")} />
    <//>`;
  const results = html`<${Section} title="This picture"><${Outcome} of=${task}>${summary}<//><//>
    ${result && html`<${ErrorCurve} link=${link} bits=${result.bits} />`}`;
  const legend = [
    { label: "Surely 1", node: { fill: "ink", shape: "square" } },
    { label: "Unsure or lost", node: { fill: `rgb(${blend("node", "ink", 0.5)})`, shape: "square" } },
    { label: "Surely 0", node: { shape: "square" } },
    settings.marked && { label: "Wrong, unknown to the decoder", node: { fill: "active", shape: "square" } },
  ];
  const transport = html`<${Transport} clock=${clock} unit=${result && result.rounds > clock.steps ? "Frame" : "Round"}
      status=${result && frame && `${count(result.history.wrongPixels[frame.round], "pixel")} to mend`}>
    <${Button} icon=${Dices} onClick=${() => change({ rng: code.rng + 1 })}>Send again<//>
  <//>`;
  const common = { sent: result?.picture, marked: settings.marked, camera };

  return html`<${Workspace} question="How much noise can a picture heal from?"
      hint="Parity bits travel with the pixels. Raise the noise until healing suddenly fails." tools=${topics} controls=${controls} results=${results}
      legend=${html`<${Legend} items=${legend} />`} transport=${transport}>
    <${Panes}>
      <${Pane} title="As it arrived"><${Pixels} ...${common} frame=${frames[0]} bare label="The picture as it arrived" /><//>
      <${Pane} title=${`After ${count(frame?.round ?? 0, "round")}`}><${Pixels} ...${common} frame=${frame} label="The picture as it is decoded" /><//>
    <//>
  <//>`;
}

/** @param {{ frame?: LdpcFrame, sent?: Uint8Array, marked: boolean, label: string, bare?: boolean, camera: import("../../canvas/camera.js").Camera }} props */
function Pixels({ frame, sent, marked, ...surface }) {
  const raster = useMemo(() => new Raster(), []);
  /** @type {import("../../canvas/surface.js").SurfaceProps["draw"]} */
  function draw(context, view) {
    if (!frame || !sent) return;
    const palette = [...Array.from({ length: WRONG }, (_, chance) => blend("node", "ink", chance / 255)), channelsOf("active")];
    raster.paint(context, view, sent.length, palette, (p) => {
      const chance = frame.pixels[p];
      return marked && chance !== UNDECIDED && Number(chance > UNDECIDED) !== sent[p] ? WRONG : chance;
    });
  }
  return html`<${Surface} bounds=${SQUARE} draw=${draw} ...${surface} />`;
}
