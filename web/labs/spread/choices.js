// What a tap does to the scenario's seeds, immunized nodes and cut edges.
import { change, labsWith, work } from "../../state/scenario.js";
import { count } from "../../ui/format.js";
import { notify } from "../../ui/notices.js";

/** @typedef {{ k: number, vaccines: number }} Budgets */

const LISTS = /** @type {const} */ ({
  seeds: { budget: "k", other: "immunized", unit: "seed" },
  immunized: { budget: "vaccines", other: "seeds", unit: "vaccine" },
});

/** Adds a node to a list, or takes it out. A node is in one list at most. @param {keyof typeof LISTS} list @param {string} id @param {Budgets} budgets */
export function toggleNode(list, id, budgets) {
  const { budget, other, unit } = LISTS[list];
  const { scenario } = work.get();
  /** @param {string[]} ids */
  const without = (ids) => ids.filter((each) => each !== id);
  if (scenario[list].includes(id)) return change({ [list]: without(scenario[list]) });
  const used = scenario[list].length;
  const add = () => {
    if (work.get().scenario[list] !== scenario[list]) return; // the offer below has been overtaken
    const labs = labsWith({ ...budgets, [budget]: Math.max(budgets[budget], used + 1) });
    change({ [list]: [...scenario[list], id], [other]: without(work.get().scenario[other]), labs });
  };
  if (used < budgets[budget]) return add();
  notify(`The budget of ${count(budgets[budget], unit)} is spent. Tap one to take it back.`, {
    action: { label: "Raise the budget", run: add },
  });
}

/** @param {import("../../state/network.js").Network} network @param {number} e */
export function toggleCut(network, e) {
  const { cut } = work.get().scenario;
  const rest = cut.filter(([from, to]) => network.findEdge(network.find(from), network.find(to)) !== e);
  change({ cut: rest.length < cut.length ? rest : [...cut, [network.ids[network.from[e]], network.ids[network.to[e]]]] });
}
