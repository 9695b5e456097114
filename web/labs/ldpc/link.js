// The code, the channel and the picture, and the controls that choose them.
import { run } from "../../engine/client.js";
import { RandomSeed } from "../../network/sections.js";
import { attachFile, useFile } from "../../state/open.js";
import { labsWith, useScenario } from "../../state/scenario.js";
import { Section, Select, Slider } from "../../ui/controls.js";
import { download, FileButton, useDrop, useExport } from "../../ui/files.js";
import { count } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { KeptFile, useSettings } from "../../ui/topics.js";
import { isImage, pixelsOf } from "./image.js";

/** @import { LoadedFile } from "../../ui/files.js" */
/** @import { Children } from "../../ui/html.js" */
/** @typedef {ReturnType<typeof useLink>} Link */
/** @typedef {{ link: Link, topics: Children }} TopicProps */

const CODE = "ldpc.code";
export const PICTURE = "ldpc.picture";

const CHANNELS = /** @type {const} */ ([
  { value: "erasure", label: "Lost (erasure)", noise: "Chance of a loss (ε)", max: 0.7, limit: 1, step: 0.005 },
  { value: "symmetric", label: "Flipped (symmetric)", noise: "Chance of a flip (p)", max: 0.15, limit: 0.5, step: 0.001 },
  { value: "gaussian", label: "Blurred (Gaussian)", noise: "Blur (σ)", max: 1.4, limit: 100, step: 0.005 },
]);

const SHAPES = [
  [3, 6],
  [3, 4],
  [4, 8],
  [3, 12],
  [2, 4],
].map(([bitDegree, checkDegree]) => ({
  value: `${bitDegree},${checkDegree}`,
  label: `(${bitDegree},${checkDegree}): ${Math.round((100 * bitDegree) / checkDegree)}% parity`,
  degrees: { bitDegree, checkDegree },
}));

export function useLink() {
  const [settings, set, bind] = useSettings({
    topic: "picture",
    bits: 10000,
    smallBits: 20,
    bitDegree: 3,
    checkDegree: 6,
    channel: "symmetric",
    smallChannel: "erasure",
    erasure: 0.4,
    symmetric: 0.075,
    gaussian: 0.82,
    rounds: 100,
    marked: true,
    /** The bits of the small code that are lost or flipped, from 1. */
    hit: ["2", "5", "7", "11", "14", "18"],
    k: 8,
  });
  const [{ rng }, file, picture] = [useScenario(), useFile(CODE), useFile(PICTURE)];
  const small = settings.topic === "tanner";
  const degrees = { bitDegree: settings.bitDegree, checkDegree: settings.checkDegree };
  const channel = CHANNELS.find(({ value }) => value === (small ? settings.smallChannel : settings.channel)) ?? CHANNELS[0];
  /** A random code of about so many bits, which must fill its checks. @param {number} bits */
  const randomCode = (bits) => ({
    ...degrees,
    rng,
    bits: (bits * degrees.bitDegree) % degrees.checkDegree ? bits - (bits % degrees.checkDegree) : bits,
  });
  const code = file ? { file, rng } : randomCode(small ? settings.smallBits : settings.bits);

  /** @param {LoadedFile} taken */
  async function openCode(taken) {
    await run("alist", { file: taken });
    await attachFile(CODE, taken);
  }
  /** @param {LoadedFile} taken */
  async function openPicture(taken) {
    await attachFile(
      PICTURE,
      { name: taken.name, data: await pixelsOf(taken) },
      { labs: labsWith({ ...settings, topic: "picture" }) },
    );
  }
  useDrop((taken) => (isImage(taken) ? openPicture(taken) : openCode(taken)));
  useExport("The code (alist)", async () => download("code.alist", (await run("alist", code)).text));

  const decoding = { channel: channel.value, rounds: settings.rounds };
  return {
    settings,
    set,
    bind,
    small,
    file,
    picture,
    channel,
    code,
    randomCode,
    decoding,
    noise: settings[channel.value],
    openCode,
    openPicture,
  };
}

/** @param {{ link: Link, size?: { bits: number, checks: number } }} props */
export function CodeSection({ link: { settings, set, bind, small, file, openCode }, size }) {
  const shape = {
    value: `${settings.bitDegree},${settings.checkDegree}`,
    onChange: (/** @type {string} */ next) => set({ ...SHAPES.find(({ value }) => value === next)?.degrees }),
  };
  const more = html`<${Slider} label="Most rounds" min=${1} max=${300} limit=${2000} ...${bind("rounds")} /><${RandomSeed} />`;
  const length = small
    ? { min: 12, max: 96, limit: 400, step: 4, ...bind("smallBits") }
    : { min: 100, max: 100000, limit: 200000, log: true, ...bind("bits") };
  return html`<${Section} title="Code" more=${more}>
    ${
      file
        ? html`<${KeptFile} slot=${CODE} name=${file.name} />`
        : html`<${Slider} label="Bits" ...${length} /><${Select} label="Checks per bit, bits per check" options=${SHAPES} ...${shape} />`
    }
    ${size && html`<p class="note">${count(size.bits, "bit")} under ${count(size.checks, "check")}</p>`}
    <${FileButton} onFile=${openCode}>Open an alist file<//>
  <//>`;
}

/** @param {{ link: Link, children?: Children }} props */
export function NoiseSection({ link: { bind, small, channel }, children }) {
  const { value, noise, max, limit, step } = channel;
  return html`<${Section} title="Noise">
    <${Select} label="Bits are" options=${CHANNELS} ...${bind(small ? "smallChannel" : "channel")} />
    ${!(small && value === "erasure") && html`<${Slider} key=${value} label=${noise} min=${0} max=${max} limit=${limit} step=${step} ...${bind(value)} />`}
    ${children}
  <//>`;
}

/** How a transmission ended, as a headline and a sentence. @param {import("../../generated/operations.js").DecodeResult} result */
export function verdictOf({ status, rounds, history: { wrong, failing }, channel }) {
  const harm = channel === "erasure" ? "lost" : "wrong";
  const [before, after] = [count(wrong[0], "bit"), count(wrong[rounds], "bit")];
  if (status === "decoded") {
    if (wrong[0] === 0) return ["Untouched", "No bit was harmed."];
    return ["Healed", `${before} arrived ${harm}. After ${count(rounds, "round")}, every bit is as it was sent.`];
  }
  if (status === "wrong") return ["Fooled", `Every check holds, but for another word than was sent: it differs in ${after}.`];
  return [
    "Not healed",
    `${before} arrived ${harm}. After ${count(rounds, "round")}, that is still true of ${after}, with ${count(failing[rounds], "check")} unmet.`,
  ];
}
