// The network as it is about to be. Steps that still wait are sketched in, so that a new node shows, and can be linked, at once.
import { useCell } from "../state/cell.js";
import { sketch, withMoves } from "../state/network.js";
import { currentNetwork, work } from "../state/scenario.js";
import { edgesOf } from "./pairs.js";
import { waiting } from "./queue.js";

/** @import { EditEdit as Edit } from "../generated/operations.js" */
/** @import { Network } from "../state/network.js" */

/** @param {Network} network @param {Edit} edit @returns {Network} */
function sketchIn(network, { do: kind, nodes = [], edges = [], x = [], y = [] }) {
  const { ids, from, to, find } = network;
  /** @param {Partial<Parameters<typeof sketch>[0]>} columns */
  const changed = (columns) => sketch({ ...network, ...columns }, network.frame);
  if (kind === "move")
    return withMoves(
      network,
      nodes.map((id, i) => ({ id, x: x[i], y: y[i] })),
    );
  if (kind === "add" && network.findAll(nodes).length === 0)
    return changed({ ids: [...ids, ...nodes], x: [...network.x, ...x], y: [...network.y, ...y] });
  if (kind === "link") {
    const pairs = edges.map((pair) => pair.map(find)).filter(([u, v]) => u >= 0 && v >= 0 && u !== v);
    return changed({ from: [...from, ...pairs.map(([u]) => u)], to: [...to, ...pairs.map(([, v]) => v)] });
  }
  if (kind === "unlink") {
    const gone = edgesOf(network, edges);
    return changed({ from: from.filter((_, e) => !gone.has(e)), to: to.filter((_, e) => !gone.has(e)) });
  }
  if (kind !== "delete") return network;
  const gone = new Set(network.findAll(nodes));
  let next = 0;
  const place = ids.map((_, v) => (gone.has(v) ? -1 : next++));
  /** @param {unknown} _ @param {number} v */
  const stays = (_, v) => place[v] >= 0;
  /** @param {Int32Array} ends */
  const left = (ends) => ends.filter((_, e) => place[from[e]] >= 0 && place[to[e]] >= 0).map((v) => place[v]);
  const [keptX, keptY] = [network.x.filter(stays), network.y.filter(stays)];
  return changed({
    ids: ids.filter(stays),
    labels: network.labels?.filter(stays),
    x: keptX,
    y: keptY,
    from: left(from),
    to: left(to),
  });
}

/** Each waiting edit's sketch, with the network that it was drawn on. @type {WeakMap<Edit, [Network, Network]>} */
const sketched = new WeakMap();

export function draftNetwork() {
  const edits = waiting.get().flatMap((step) => (step.on === work.get().id ? step.edits : []));
  return edits.reduce((network, edit) => {
    const [base, known] = sketched.get(edit) ?? [];
    const result = base === network && known ? known : sketchIn(network, edit);
    sketched.set(edit, [network, result]);
    return result;
  }, currentNetwork());
}

export function useDraft() {
  useCell(work);
  useCell(waiting);
  return draftNetwork();
}
