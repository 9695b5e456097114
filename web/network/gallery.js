// The dialog in which a built-in or generated network is picked by its picture.
import { Pencil } from "lucide-static";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Camera } from "../canvas/camera.js";
import { useOp } from "../engine/hooks.js";
import first from "../generated/first.json";
import { useCell } from "../state/cell.js";
import { boundsOf } from "../state/network.js";
import { openNamed } from "../state/open.js";
import { color, theme } from "../state/theme.js";
import { Icon } from "../ui/buttons.js";
import { closeDialog, Dialog } from "../ui/dialog.js";
import { html } from "../ui/html.js";
import { complain } from "../ui/notices.js";

/** @import { CatalogEntry, Drawing } from "../generated/operations.js" */

export const catalog = /** @type {CatalogEntry[]} */ (first.catalog);

/** @param {{ drawing?: Pick<Drawing, "x" | "y" | "from" | "to">, width: number, height: number }} props */
export function Thumbnail({ drawing, width, height }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || !drawing) return;
    const { x, y, from, to } = drawing;
    const camera = new Camera();
    camera.fit(boundsOf(x, y));
    const { scale, dx, dy } = camera.transform(context.canvas);
    context.reset();
    context.strokeStyle = color("haze");
    context.globalAlpha = Math.max(
      0.12,
      Math.min(0.7, 150 / from.length, 3 * (x.length / from.length) ** 2) + (from.length < 1.5 * x.length ? 0.5 : 0),
    );
    context.beginPath();
    for (let e = 0; e < from.length; e += Math.ceil(from.length / 1500)) {
      context.moveTo(x[from[e]] * scale + dx, y[from[e]] * scale + dy);
      context.lineTo(x[to[e]] * scale + dx, y[to[e]] * scale + dy);
    }
    context.stroke();
    context.globalAlpha = 1;
    context.fillStyle = color("accent");
    const r = Math.max(0.7, Math.min(3.5, width / 6 / Math.sqrt(x.length)));
    for (let v = 0; v < x.length; v += Math.ceil(x.length / 1500)) {
      context.beginPath();
      context.arc(x[v] * scale + dx, y[v] * scale + dy, r, 0, 2 * Math.PI);
      context.fill();
    }
  }, [drawing, useCell(theme)]);
  return html`<canvas ref=${canvas} class="thumbnail" width=${2 * width} height=${2 * height} style=${{ width: `${width}px` }} />`;
}

/** @param {{ entry: CatalogEntry, onPick: (source: string, title: string) => unknown }} props */
function Choice({ entry, onPick }) {
  const { result } = useOp("open", { network: entry.name }, { network: null });
  const pick = async () => {
    closeDialog();
    await onPick(entry.name, entry.title);
  };
  return html`<button type="button" class="choice" onClick=${() => pick().catch(complain)}>
    <${Thumbnail} drawing=${result} width=${150} height=${92} />
    <b>${entry.title}</b><span>${entry.about}</span>
  </button>`;
}

function BlankChoice() {
  const pick = () => {
    closeDialog();
    import("../editing/queue.js").then(({ openBlank }) => openBlank()).catch(complain);
  };
  return html`<button type="button" class="choice blank" onClick=${pick}>
    <${Icon} of=${Pencil} /><b>Blank canvas</b><span>Draw a network of your own.</span>
  </button>`;
}

/** @param {{ onPick?: (source: string, title: string) => unknown }} props by default, the pick becomes the open network */
export function Gallery({ onPick = openNamed }) {
  /** @param {boolean} generated */
  const group = (generated) =>
    html`<div class="gallery">
      ${!generated && onPick === openNamed && html`<${BlankChoice} />`}
      ${catalog.filter((entry) => Boolean(entry.parameters) === generated).map((entry) => html`<${Choice} entry=${entry} onPick=${onPick} />`)}
    </div>`;
  return html`<${Dialog} title="Choose a network" wide>
    <h3>Ready-made</h3>${group(false)}
    <h3>Generated, at any size</h3>${group(true)}
  <//>`;
}
