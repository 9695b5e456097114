// Certified seeding in the page, against the fastest peer, on one graph.
import { median, round } from "./bench.js";
import { MODELS, peerGraph, peerSelectors } from "./peers.js";

export const GRAPHS = ["nethept", "ca-GrQc", "ego-Facebook", "wiki-Vote", "email-Enron"];

const REPEATS = 5;
/** A peer this many times slower than the fastest in the first round is not run again. */
export const HOPELESS = 2.5;

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));
export const printRow = (...cells) =>
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? round(cell) : cell)).join(" | ")} |`);

/** The spread of some seeds, to about 0.2%, from the forward simulator on draws of its own. */
export async function spreadOf(bench, fields, seeds, rng) {
  const estimate = async (runs) => (await bench.run("spread", { ...fields, seeds, runs, rng: 1000 + rng }, { repeat: 0 })).result;
  const rough = await estimate(200);
  return (await estimate(Math.max(200, Math.ceil(200 * (rough.stderr / rough.mean / 0.002) ** 2)))).mean;
}

/** Prints a row for each model and setting {k, epsilon}, and returns them. Our runs and the peers' take turns. */
export async function race(bench, name, path, settings, models = Object.keys(MODELS)) {
  const graph = peerGraph(bench, path, (await bench.open(path)).result);
  const rows = [];
  for (const model of models) {
    const fields = MODELS[model];
    const selectors = peerSelectors(graph, fields);
    for (const { k, epsilon } of settings) {
      await bench.run("seeds", { ...fields, k, epsilon, rng: 99 }, { repeat: 4 });
      const ours = [];
      let peers = Object.keys(selectors).map((peer) => ({ peer, runs: [] }));
      for (let rng = 1; rng <= REPEATS; rng++) {
        await bench.run("seeds", { ...fields, k, epsilon, rng: 100 + rng }, { repeat: 0 }); // the peers have had the caches
        const { ms, result } = await bench.run("seeds", { ...fields, k, epsilon, rng }, { repeat: 0 });
        if (result.certified < 1 - 1 / Math.E - epsilon) throw new Error(`${name}, ${model}: the target was not proved`);
        ours.push({ ms, seeds: result.seeds });
        for (const { peer, runs } of peers) runs.push(selectors[peer](k, epsilon));
        peers = peers.filter(({ runs }) => runs.every(Boolean));
        peers = peers.filter(({ runs }) => runs[0].ms <= HOPELESS * Math.min(...peers.map((other) => other.runs[0].ms)));
      }
      const timeOf = (runs) => median(runs.map((run) => run.ms));
      const reachOf = async (runs) => {
        const spreads = [];
        for (const [i, run] of runs.entries()) spreads.push(await spreadOf(bench, fields, run.seeds, i));
        return mean(spreads);
      };
      const [best] = peers.sort((a, b) => timeOf(a.runs) - timeOf(b.runs));
      const row = { k, epsilon, ms: timeOf(ours), spread: await reachOf(ours) };
      if (best) Object.assign(row, { speed: timeOf(best.runs) / row.ms, quality: row.spread / (await reachOf(best.runs)) });
      printRow(
        name,
        model,
        k,
        epsilon,
        row.ms,
        row.spread,
        ...(best ? [best.peer, timeOf(best.runs), row.speed, row.quality.toFixed(3)] : []),
      );
      rows.push(row);
    }
  }
  return rows;
}

export function printHeader() {
  printRow("Graph", "Model", "k", "ε", "Ours, ms", "Spread", "Fastest peer", "Its ms", "Speed-up", "Spread / peer's");
}

/** Reports rows against the targets, if there were peers. */
export function summarize(bench, title, rows, withTargets = true) {
  const raced = rows.filter((row) => row.speed);
  if (raced.length === 0) return bench.report(`${title}, geometric mean`, geometricMean(rows.map((row) => row.ms)), "ms");
  const [speeds, qualities] = [raced.map((row) => row.speed), raced.map((row) => 100 * row.quality)];
  const target = (atLeast) => (withTargets ? { atLeast } : {});
  bench.report(`${title}, geometric mean of the speed-ups`, geometricMean(speeds), "times", target(5));
  bench.report(`${title}, least speed-up`, Math.min(...speeds), "times", target(0.9));
  bench.report(`${title}, mean spread over the peer's`, mean(qualities) - 100, "%", target(0));
  bench.report(`${title}, least spread over the peer's`, Math.min(...qualities) - 100, "%", target(-2));
}
