// Exemplars: pick the few points that best stand for a cloud.
import { MousePointer2, SprayCan, Trash2 } from "lucide-static";
import { useMemo, useState } from "preact/hooks";
import { CLOUD, CloudSection, lossText, useCloud } from "../../greedy/cloud.js";
import { CloudView, groupColor, paintDots } from "../../greedy/cloud-view.js";
import { CONTEST, PICK, rangeOf, useContest } from "../../greedy/contest.js";
import { ContestBar, ContestTools, MethodSection } from "../../greedy/controls.js";
import { ContestResults } from "../../greedy/results.js";
import { useLab } from "../../state/scenario.js";
import { color, ramp } from "../../state/theme.js";
import { IconButton } from "../../ui/buttons.js";
import { Section, Segmented } from "../../ui/controls.js";
import { count, number } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Legend } from "../../ui/legend.js";
import { notify } from "../../ui/notices.js";
import { Workspace } from "../../ui/workspace.js";

/** @import { Point } from "../../canvas/surface.js" */

/** Drawn points travel in links, so there are few. */
const MOST_DRAWN = 3000;
const MOST_SPOKES = 3000;
const SHADES = 24;

/** A few points around a place on the sheet, as x, y, x, y, … @param {{ x: number, y: number }} at @param {number} radius */
function puff({ x, y }, radius, dots = 3) {
  return Array.from({ length: dots }).flatMap(() => {
    const [turn, away] = [2 * Math.PI * Math.random(), radius * Math.sqrt(Math.random())];
    return [x + away * Math.cos(turn), y + away * Math.sin(turn)].map((value) => Math.round(10 * value) / 10);
  });
}

export default function ExemplarsLab() {
  const [settings, set] = useLab({ ...CONTEST, ...CLOUD, k: 5 });
  const cloud = useCloud(settings, set);
  const { points, loaded } = cloud;
  const contest = useContest("exemplars", cloud.ready && cloud.request, settings, set, {
    noun: "exemplar",
    items: points.nodes || Infinity,
    drawing: { assign: true },
  });
  const [chosenTool, setTool] = useState("pick");
  const [wet, setWet] = useState(/** @type {number[]} */ ([]));
  const drawing = !loaded && (chosenTool === "draw" || !cloud.request);
  const shown = contest.shown?.points === points.nodes ? contest.shown : undefined;
  const gains = settings.gains ? shown?.gains : undefined;
  const [least, most] = useMemo(() => rangeOf(gains), [gains]);
  const style = contest.watching ? PICK.rival : PICK.you;

  /** @param {number[]} more */
  function add(more) {
    if (settings.drawn.length + more.length > 2 * MOST_DRAWN)
      notify(`Up to ${number(MOST_DRAWN)} points can be drawn. Open a table for more.`);
    set({ drawn: [...settings.drawn, ...more].slice(0, 2 * MOST_DRAWN) });
    setTool("draw");
    setWet([]);
  }

  /** @param {Point} start */
  function spray(start) {
    const radius = 22 / start.view.scale;
    let stroke = puff(start, radius);
    return {
      move(/** @type {Point} */ point) {
        stroke = [...stroke, ...puff(point, radius)];
        setWet(stroke);
      },
      end: () => add(stroke),
      cancel: () => setWet([]),
    };
  }

  /** @param {import("../../canvas/scene.js").Scene} scene */
  function paint(scene) {
    const { context, view } = scene;
    const exemplars = shown?.yours?.steps.map(({ index }) => index) ?? [];
    const nearest = exemplars.length > 0 ? shown?.nearest : undefined;
    if (nearest && points.nodes <= MOST_SPOKES) {
      scene.links(
        [...nearest].flatMap((at, v) => [v, exemplars[at]]),
        { color: "edge", alpha: 0.55 },
      );
    }
    // The faint end of the ramp is the colour of the page, where a dot would vanish.
    const shades = Array.from({ length: SHADES + 1 }, (_, i) => ramp(0.2 + (0.8 * i) / SHADES));
    paintDots(scene, (v) => {
      if (gains) return shades[Math.round((SHADES * Math.max(0, gains[v] - least)) / (most - least || 1))];
      return nearest ? groupColor(nearest[v]) : "dot";
    });
    context.fillStyle = color("accent");
    for (let i = 0; i < wet.length; i += 2) context.fillRect(view.x(wet[i]) - 2, view.y(wet[i + 1]) - 2, 4, 4);
    scene.nodes(points.findAll(contest.picks), style);
  }

  const inflated = settings.phantom === "far";
  // The first gain counts from the distant phantom, and says nothing by itself.
  const first = inflated && contest.picks.length === 0;
  /** @param {number} gain */
  const told = (gain) => (first ? Math.max(0, (shown?.baseline ?? 0) - gain) : gain);
  const measure = {
    title: "Your loss",
    what: "mean squared distance to the nearest exemplar",
    axis: "Fall in loss",
    format: lossText,
    scores: (/** @type {import("../../generated/operations.js").ExemplarsResult} */ result) => [result.yourLoss, result.loss],
    lower: true,
    inflated,
  };
  const tools = [
    { value: "pick", label: "Pick", icon: MousePointer2, disabled: !cloud.request },
    { value: "draw", label: "Draw", icon: SprayCan, disabled: Boolean(loaded) },
  ];
  const legend = [
    { label: "Exemplar", node: style },
    points.nodes <= MOST_SPOKES && { label: "To the nearest", edge: {} },
    gains && {
      label: first ? "Loss with it alone" : "Would lower the loss by",
      ramp: [least, most].map((gain) => number(told(gain))),
    },
  ];
  const results = cloud.request
    ? html`<${ContestResults} contest=${contest} measure=${measure} parameters=${cloud.parameters} />`
    : html`<${Section} title="Your loss"><p class="note">Draw some points first, or open a table of them.</p><//>`;
  return html`<${Workspace} question=${`Which ${count(contest.k, "point")} can best stand for the whole cloud?`}
      hint=${drawing ? "Drag to spray points of your own." : "Tap a point to make it an exemplar. Tap it again to take it back."}
      controls=${html`<${CloudSection} cloud=${cloud} drawable /><${MethodSection} contest=${contest} most=${50} />`}
      tools=${html`<${ContestTools} contest=${contest}>
        <${Segmented} label="Tool" value=${drawing ? "draw" : "pick"} options=${tools} onChange=${setTool} />
        ${drawing && html`<${IconButton} icon=${Trash2} label="Remove the drawn points" disabled=${settings.drawn.length === 0} onClick=${() => set({ drawn: [], mine: [] })} />`}
      <//>`}
      results=${results} legend=${html`<${Legend} items=${legend} />`} transport=${html`<${ContestBar} contest=${contest} format=${lossText} />`}>
    <${CloudView} points=${points} paint=${paint} marked=${settings.mine}
      describe=${(/** @type {number} */ v) => (gains?.[v] ? `would ${first ? "leave a loss of" : "lower the loss by"} ${lossText(told(gains[v]))}.` : "")}
      onPoint=${(/** @type {number} */ v) => contest.toggle(points.ids[v])}
      onPlace=${drawing ? (/** @type {{ x: number, y: number }} */ at) => add(puff(at, 5, 8)) : undefined}
      onTap=${drawing ? (/** @type {Point} */ point) => add(puff(point, 0, 1)) : undefined} onDrag=${drawing ? spray : undefined} />
  <//>`;
}
