// The point cloud of the exemplars and GreeDi labs: where it comes from, and its controls.
import { useMemo } from "preact/hooks";
import { run } from "../engine/client.js";
import { useOp } from "../engine/hooks.js";
import { boundsOf, sketch } from "../state/network.js";
import { attachFile, useFile } from "../state/open.js";
import { labsWith, useScenario } from "../state/scenario.js";
import { binder } from "../ui/bind.js";
import { Section, Select, Slider, TextField, Toggle } from "../ui/controls.js";
import { FileButton, useDrop } from "../ui/files.js";
import { count, list, number } from "../ui/format.js";
import { html } from "../ui/html.js";

/** @import { Request } from "../engine/client.js" */
/** @typedef {ReturnType<typeof useCloud>} Cloud */

/** The lab state of a cloud. `drawn` holds x, y, x, y, … */
export const CLOUD = {
  cloud: "blobs",
  size: 600,
  drawn: /** @type {number[]} */ ([]),
  columns: "",
  standardise: false,
  phantom: "far",
};

/** Where the random clouds lie, and where points can be drawn. */
const SHEET = { left: 0, top: 0, right: 150, bottom: 100 };
const FILE = "exemplars.points";

const SHAPES = [
  { value: "blobs", label: "Seven blobs" },
  { value: "rings", label: "Two rings" },
  { value: "uniform", label: "Evenly scattered" },
];

const PHANTOMS = [
  { value: "far", label: "Far away, serving nobody" },
  { value: "centre", label: "At the cloud's centre" },
  { value: "origin", label: "At the origin" },
];

/** A loss, with enough figures to tell close ones apart. @param {number} loss */
export const lossText = (loss) => number(loss, loss >= 10 && loss < 1000 ? 1 : undefined);

/** @param {typeof CLOUD} settings @param {(fields: Partial<typeof CLOUD & { mine: string[] }>, merge?: string) => void} set */
export function useCloud(settings, set) {
  const { cloud, size, drawn, columns, standardise, phantom } = settings;
  const { rng } = useScenario();
  const file = useFile(FILE);
  const loaded = cloud === "file" ? file : undefined;
  const blank = !loaded && (cloud === "file" || (cloud === "none" && drawn.length === 0));
  const source = /** @type {Request<"exemplarsPlaces">} */ (
    loaded ? { file: loaded, columns: columns || undefined, standardise, rng } : { cloud, size, points: drawn, rng }
  );
  const places = useOp("exemplarsPlaces", !blank && source, { network: null });
  const found = blank ? undefined : places.last;

  const points = useMemo(() => {
    const flat = found?.places ?? new Float32Array();
    const upright = Boolean(found?.columns); // a file's y grows upwards
    const x = flat.filter((_, i) => i % 2 === 0);
    const y = flat.filter((_, i) => i % 2 === 1).map((value) => (upright ? -value : value));
    const ids = found?.names ?? Array.from(x, (_, i) => String(i + 1));
    return { ...sketch({ x, y, ids, from: [], to: [] }), bounds: upright ? boundsOf(x, y) : SHEET };
  }, [found]);

  /** @param {import("../ui/files.js").LoadedFile} next */
  async function load(next) {
    await run("exemplarsPlaces", { file: next });
    await attachFile(FILE, next, { labs: labsWith({ ...settings, cloud: "file", columns: "", mine: [] }) });
  }
  useDrop(load);

  const request = !blank && { ...source, phantom: /** @type {Request<"exemplars">["phantom"]} */ (phantom) };
  /** What made the cloud, for a CSV file. */
  const parameters = loaded
    ? { file: loaded.name, columns: found?.columns, standardise, phantom, rng }
    : { cloud, size, drawn: drawn.length / 2, phantom, rng };
  return { settings, set, file, loaded, found, points, request, parameters, load, ready: Boolean(places.result ?? places.error) };
}

/** @param {{ cloud: Cloud, drawable?: boolean }} props */
export function CloudSection({ cloud: { settings, set, file, loaded, found, load }, drawable }) {
  const options = [
    ...SHAPES,
    ...(drawable ? [{ value: "none", label: "A blank sheet" }] : []),
    ...(file ? [{ value: "file", label: file.name }] : []),
  ];
  const bind = binder(settings, (fields, merge) => set(fields, merge));
  const more = html`<${Select} label="The phantom exemplar stands" ...${bind("phantom")} options=${PHANTOMS} />
    <p class="note">Gains count from one exemplar that is always there.</p>
    ${loaded && html`<${TextField} label="Columns" value=${settings.columns} placeholder="All that hold numbers" onChange=${(/** @type {string} */ columns) => set({ columns, mine: [] })} />`}`;
  return html`<${Section} title="Points" more=${more}>
    <${Select} label="Cloud" value=${settings.cloud} options=${options} onChange=${(/** @type {string} */ cloud) => set({ cloud, mine: [] })} />
    ${
      SHAPES.some(({ value }) => value === settings.cloud) &&
      html`<${Slider} label="How many" log value=${settings.size} min=${20} max=${20000} limit=${200000}
        onChange=${(/** @type {number} */ size, /** @type {string} */ merge) => set({ size, mine: [] }, merge)} />`
    }
    ${
      loaded &&
      found?.columns &&
      html`<p class="note">${count(found.points, "point")}, from ${list(found.columns)}.${found.dimensions > 2 && " They are drawn on their first two principal components."}</p>
        <${Toggle} label="Scale all columns alike" ...${bind("standardise")} />`
    }
    <${FileButton} onFile=${load}>Open a table of points<//>
  <//>`;
}
