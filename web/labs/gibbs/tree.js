// The computation tree of one variable, which grows by a level in each round.
import { fontOf } from "../../canvas/scene.js";
import { Surface } from "../../canvas/surface.js";
import { useOp } from "../../engine/hooks.js";
import { flightOf, leaning, paintMessage, SQUARE } from "../../messages/paint.js";
import { useSteady } from "../../messages/parts.js";
import { color } from "../../state/theme.js";
import { count } from "../../ui/format.js";
import { html } from "../../ui/html.js";
import { Problem } from "../../ui/results.js";
import { Pane } from "../../ui/workspace.js";

/** @import { BeliefsResult, UnrollResult } from "../../generated/operations.js" */
/** @import { Network } from "../../state/network.js" */
/** @import { Clock } from "../../ui/playback.js" */

const MOST_LEVELS = 7;
const MOST_NODES = 130;

/** A message's chance of its last state, stretched so that a uniform message gives 1/2. @param {Float32Array} messages @param {Int32Array} start @param {number} message */
export function messageLeaning(messages, start, message) {
  const chance = messages[start[message + 1] - 1];
  const weight = chance * (start[message + 1] - start[message] - 1);
  return chance >= 1 ? 1 : weight / (weight + 1 - chance);
}

/** @param {{ model: import("./model.js").Model, network: Network, trace: BeliefsResult, root: number, clock: Clock }} props */
export function ComputationTree({ model, network, trace, root, clock }) {
  const request = {
    ...model.request,
    root: network.ids[root],
    maxNodes: Math.max(MOST_NODES, Math.min(2000, network.degree[root] + 1)),
  };
  const unrolling = useOp("unroll", { ...request, depth: MOST_LEVELS }, model.on);
  const tree = useSteady(unrolling, model.subject);
  // A tree that ends before the limit has all its levels, however many rounds pass.
  const whole = tree && tree.level[tree.level.length - 1] < tree.depth;
  const depth = Math.min(clock.step, tree?.depth ?? 0);
  const solved = useSteady(useOp("unroll", tree && { ...request, depth }, model.on), model.subject);
  const name = network.name(root);
  const identity = model.settings.damping > 0 ? "without damping that would be" : "that is";
  const caption =
    solved &&
    `Solved exactly to ${count(solved.depth, "level")}, it gives ${model.law(solved.marginal)}: ${identity} the belief of round ${solved.depth}.${clock.step > depth && !whole ? " Deeper levels do not fit." : ""}`;
  return html`<${Pane} title=${`The computation tree of ${name}`}>
    ${
      tree &&
      html`<${Surface} fixed bounds=${SQUARE} clock=${clock} label=${`Every walk from ${name} that never steps straight back, as a tree`}
        draw=${painterOf(tree, trace, network, clock)} />`
    }
    <div class="gibbs-caption"><${Problem} of=${unrolling} />${caption}</div>
  <//>`;
}

/** @param {UnrollResult} tree @param {BeliefsResult} trace @param {Network} network @param {Clock} clock @returns {import("../../canvas/surface.js").SurfaceProps["draw"]} */
function painterOf({ variable, parent, level, x, message }, { rounds, stateStart, messageStart }, network, clock) {
  const deepest = Math.max(1, level[level.length - 1]);
  /** The least distance between two nodes of each level, as a share of the width. */
  const room = new Float32Array(deepest + 1).fill(1);
  for (let i = 1; i < x.length; i++) if (level[i] === level[i - 1]) room[level[i]] = Math.min(room[level[i]], x[i] - x[i - 1]);
  return (context, view) => {
    const { step, travelled } = flightOf(clock);
    const [width, height] = [view.width - 24, view.height - 92];
    /** @param {number} i */
    const place = (i) => ({ x: 12 + x[i] * width, y: 24 + (height * level[i]) / deepest });
    /** @param {number} i */
    const radius = (i) => Math.max(1.4, Math.min(12 * view.weight, 0.45 * room[level[i]] * width, (0.3 * height) / deepest));
    /** Levels that the messages have not yet come from are faint. @param {number} i */
    const fade = (i) => {
      context.globalAlpha = level[i] > step ? 0.18 : level[i] === step ? 0.18 + 0.82 * travelled : 1;
    };
    for (let i = 1; i < x.length; i++) {
      const [from, to] = [place(i), place(parent[i])];
      fade(i);
      context.strokeStyle = color("edge");
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
      if (level[i] > step) continue;
      const chance = messageLeaning(rounds[step + 1 - level[i]].messages, messageStart, message[i]);
      paintMessage(context, from, to, { chance, along: 0.1 + 0.4 * travelled, size: Math.min(7, 1.5 + radius(i)) });
    }
    Object.assign(context, { font: fontOf(10 * view.weight), textAlign: "center", textBaseline: "middle" });
    for (let i = 0; i < x.length; i++) {
      const [at, copy] = [place(i), variable[i] === variable[0]];
      const belief = rounds[clock.step].beliefs[stateStart[variable[0] + 1] - 1];
      fade(i);
      context.fillStyle = color(i === 0 ? (leaning(belief).fill ?? "node") : copy ? "accent" : "node");
      context.strokeStyle = color(copy ? "accent" : "outline");
      context.beginPath();
      context.arc(at.x, at.y, radius(i), 0, 2 * Math.PI);
      context.fill();
      context.stroke();
      const name = network.name(variable[i]);
      context.fillStyle = color(copy && i > 0 ? "on-accent" : "ink");
      if (radius(i) > 6 && context.measureText(name).width < 2 * radius(i)) context.fillText(name, at.x, at.y + 0.5);
    }
  };
}
