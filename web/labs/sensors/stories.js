// Whom to follow: sensors on observed cascades.
import { useMemo, useState } from "preact/hooks";
import { fontOf } from "../../canvas/scene.js";
import { Surface } from "../../canvas/surface.js";
import { run } from "../../engine/client.js";
import { useContest } from "../../greedy/contest.js";
import { ContestBar, ContestTools, MethodSection } from "../../greedy/controls.js";
import { attachFile, useFile } from "../../state/open.js";
import { labsWith, useScenario } from "../../state/scenario.js";
import { color } from "../../state/theme.js";
import { Button } from "../../ui/buttons.js";
import { Section, Slider, TextField } from "../../ui/controls.js";
import { FileButton, useDrop } from "../../ui/files.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { Bars } from "../../ui/results.js";
import { Pane, Panes, Workspace } from "../../ui/workspace.js";
import { AimSection, aimOf, measureOf, Results } from "./objectives.js";
import "../../greedy/greedy.css";

/** @import { SensorsFollowResult } from "../../generated/operations.js" */

const FILE = "sensors.cascades";
const MOST_LISTED = 30;
const UNIT = { left: 0, top: 0, right: 1, bottom: 1 };

/** @param {import("../../ui/files.js").LoadedFile | null | undefined} file */
const sourceOf = (file) => (file ? { file } : { example: true });

/** One line a story, with a tick for each post and a mark where it is caught. @param {{ result: SensorsFollowResult, tint: string, time: string }} props */
function Timelines({ result: { sample, horizon }, tint, time }) {
  /** @param {CanvasRenderingContext2D} context @param {import("../../canvas/surface.js").View} view */
  function draw(context, { width, height, weight }) {
    const [left, right, bottom] = [Math.min(0.32 * width, 104 * weight), width - 14, height - 22 * weight];
    const stories = sample.slice(0, Math.max(1, Math.floor(bottom / (13 * weight))));
    const pitch = Math.min(30 * weight, (bottom - 4) / stories.length);
    /** @param {number} t */
    const at = (t) => left + ((right - left) * t) / horizon;
    Object.assign(context, { font: fontOf(11 * weight), textBaseline: "middle", textAlign: "right" });
    for (const [row, { name, times, yours }] of stories.entries()) {
      const y = 4 + (row + 0.5) * pitch;
      const caught = yours.by >= 0;
      context.fillStyle = color(caught ? "ink" : "muted");
      context.fillText(name.length > 16 ? `${name.slice(0, 15)}…` : name, left - 10, y, left - 14);
      context.fillStyle = color("line");
      context.fillRect(left, y - 0.5, right - left, 1);
      for (const t of times) {
        context.fillStyle = color(caught && t > yours.time ? tint : "outline");
        context.fillRect(at(t) - 1, y - 4, 2, 8);
      }
      if (!caught) continue;
      context.fillStyle = color(tint);
      context.fillRect(at(yours.time), y - 1, right - at(yours.time), 2);
      context.beginPath();
      context.arc(at(yours.time), y, 4.5 * weight, 0, 2 * Math.PI);
      context.fill();
    }
    const y = 4 + stories.length * pitch + 10 * weight;
    context.fillStyle = color("muted");
    context.fillText(`${number(horizon)} ${time}`, right, y);
    context.fillText("0", left + 4, y);
  }
  const caught = sample.filter(({ yours }) => yours.by >= 0).length;
  return html`<${Surface} fixed bounds=${UNIT} draw=${draw} label=${`Timelines of ${count(sample.length, "story", "stories")}, of which ${caught} are caught.`} />`;
}

/** The nodes that are followed, then the best others. @param {{ result: SensorsFollowResult, contest: import("./objectives.js").Contest, format: (value: number) => string }} props */
function Candidates({ result: { nodes, gains, prices, yours }, contest, format }) {
  const [query, setQuery] = useState("");
  const { gains: hinted } = contest.settings;
  const ranked = useMemo(() => {
    const by = (hinted ? gains : nodes?.activity) ?? [];
    const wanted = query.trim().toLowerCase();
    const matching = [...(nodes?.ids.keys() ?? [])].filter((v) =>
      `${nodes?.ids[v]} ${nodes?.labels[v]}`.toLowerCase().includes(wanted),
    );
    return matching.sort((u, v) => by[v] - by[u]);
  }, [nodes, hinted, query]);
  if (!nodes || !gains || !yours) return null;
  const followed = new Set(yours.steps.map(({ index }) => index));
  /** @param {number} v */
  const barOf = (v) => ({
    label: `${nodes.labels[v]}${nodes.labels[v] === nodes.ids[v] ? "" : ` (${nodes.ids[v]})`}${prices ? ` · costs ${number(prices[v])}` : ""}`,
    title: followed.has(v) ? "Stop following" : "Follow",
    onClick: () => contest.toggle(nodes.ids[v]),
  });
  const others = ranked.filter((v) => !followed.has(v)).slice(0, MOST_LISTED);
  const bars = [
    ...yours.steps.map(({ index, gain }) => ({
      ...barOf(index),
      value: gain,
      text: `✓ ${format(gain)}`,
      strong: true,
      color: contest.watching ? "best" : "you",
    })),
    ...others.map((v) => ({
      ...barOf(v),
      value: hinted ? gains[v] : 0,
      text: hinted ? `+${format(gains[v])}` : count(nodes.activity[v], "post"),
    })),
  ];
  return html`<div class="greedy-sheet">
    ${nodes.ids.length > MOST_LISTED && html`<${TextField} label=${`Find among ${number(nodes.ids.length)}`} value=${query} onChange=${setQuery} />`}
    <${Bars} bars=${bars} />
  </div>`;
}

/** @param {import("./lab.js").Half} props */
export function OnStories({ settings, set, chooser }) {
  const { objective, horizon, holdout, budget } = settings;
  const { rng } = useScenario();
  const own = useFile(FILE);
  const name = own?.name ?? "Made-up blogs";
  const problem = /** @type {import("../../engine/client.js").Request<"follow">} */ ({
    ...sourceOf(own),
    objective,
    horizon,
    holdout,
    rng,
  });
  const contest = useContest("follow", problem, settings, set, { noun: "source", drawing: { gains: true } });
  const { shown } = contest;
  const words = {
    outbreak: "story",
    outbreaks: "stories",
    nodes: "sources",
    time: !own ? "hours" : shown?.dated ? "days" : "time units",
  };
  const { format } = measureOf(objective, words);

  /** @param {import("../../ui/files.js").LoadedFile | null} next */
  async function load(next) {
    const { items } = await run("follow", { ...sourceOf(next), method: "none" });
    await attachFile(FILE, next, { labs: labsWith({ ...settings, k: Math.min(settings.k, items), mine: [], horizon: 0 }) });
  }
  useDrop(load);

  const tint = contest.watching ? "best" : "you";
  const controls = html`<${Section} title="Outbreaks">
      ${chooser}
      <p class="note"><b>${name}.</b> ${own ? "" : "Yours can be a table of cascade, node and time, or a NetInf or InfoPath file."}</p>
      <${FileButton} onFile=${load}>Open cascades<//>
      ${own && html`<${Button} kind="quiet" onClick=${() => load(null)}>Back to the example<//>`}
      <${Slider} label="Share set aside" value=${holdout} min=${0} max=${0.9} step=${0.05}
        onChange=${(/** @type {number} */ value, /** @type {string} */ merge) => set({ holdout: value }, merge)} />
    <//>
    <${AimSection} settings=${settings} set=${set} words=${words} horizon=${shown?.horizon} />
    <${MethodSection} contest=${contest} most=${Math.min(30, shown?.items ?? 30)}
      costs=${{ budget: Math.max(2, shown?.outbreaks ?? 0), about: "A source costs 1, plus the posts that you would have to read." }} />`;
  const legend = [
    { label: "A post", edge: { color: "outline" } },
    { label: "You hear of it", node: { fill: tint } },
    { label: "Time in hand", edge: { color: tint, width: 2 } },
  ];
  return html`<${Workspace} question=${`Which ${budget ? "sources" : count(contest.k, "source")} should you follow to ${aimOf(objective, words)}?`}
      hint="Tap a name to follow it. Tap it again to stop." controls=${controls} tools=${html`<${ContestTools} contest=${contest} />`}
      results=${html`<${Results} contest=${contest} objective=${objective} words=${words} parameters=${{ file: name, holdout, rng }} />`}
      legend=${html`<${Legend} items=${legend} />`} transport=${html`<${ContestBar} contest=${contest} format=${format} />`}>
    <${Panes}>
      <${Pane} title="Whom to follow">${shown && html`<${Candidates} key=${name} result=${shown} contest=${contest} format=${format} />`}<//>
      <${Pane} title=${shown?.fresh ? "Stories set aside" : "The first stories"}>${shown && html`<${Timelines} result=${shown} tint=${tint} time=${words.time} />`}<//>
    <//>
  <//>`;
}
