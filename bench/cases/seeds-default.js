// With no ε, quality comes first.
import { median } from "../bench.js";
import { MODELS } from "../peers.js";
import { GRAPHS, mean, printRow, spreadOf } from "../seeding.js";

/** The best spreads known for 50 seeds, in the order of MODELS: from long runs of sampling and of snapshot selectors. */
const BEST_KNOWN = {
  nethept: [964.5, 1296.4, 72.86, 974.0],
  "ca-GrQc": [746.7, 966.0, 73.27, 594.4],
  "ego-Facebook": [1216.7, 2272.1, 438.2, 3122.2],
  "wiki-Vote": [672.3, 847.8, 277.3, 1862.9],
  "email-Enron": [11820.6, 16738.8, 715.3, 9784.7],
};

/** Half the time of the faster of PMC and PaC-IM, on a 2.6 GHz Xeon. Elsewhere the limit is a second. */
const LIMITS = {
  "nethept WC": 638,
  "nethept IC 0.01": 137,
  "nethept IC 0.1": 198,
  "ego-Facebook IC 0.1": 170,
  "email-Enron IC 0.1": 675,
};

export default async function (bench) {
  printRow("Graph", "Model", "ms", "Limit", "Certified", "Spread / best known");
  const rows = [];
  for (const name of GRAPHS) {
    await bench.open(bench.data(`graphs/${name}.txt.gz`));
    for (const [i, [model, fields]] of Object.entries(MODELS).entries()) {
      await bench.run("seeds", { ...fields, k: 50, epsilon: 0.1 });
      const runs = [];
      for (const rng of [1, 2, 3]) {
        const { ms, result } = await bench.run("seeds", { ...fields, k: 50, rng }, { repeat: 0 });
        runs.push({ ms, certified: result.certified, spread: await spreadOf(bench, fields, result.seeds, rng) });
      }
      const [ms, limit] = [median(runs.map((run) => run.ms)), LIMITS[`${name} ${model}`] ?? 1000];
      const quality = mean(runs.map((run) => run.spread)) / BEST_KNOWN[name][i];
      printRow(name, model, ms, limit, mean(runs.map((run) => run.certified)), quality.toFixed(3));
      rows.push({ ms, share: ms / limit, quality });
    }
  }
  bench.report("Least spread, of the best known", 100 * Math.min(...rows.map((row) => row.quality)), "%", { atLeast: 99 });
  bench.report("Longest time", Math.max(...rows.map((row) => row.ms)), "ms");
  bench.report("Largest share of its time limit", 100 * Math.max(...rows.map((row) => row.share)), "%", { atMost: 100 });
}
