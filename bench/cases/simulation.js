// Runs a second on NetHEPT, from the 50 best connected nodes.
import { median } from "../bench.js";
import { MODELS, peerGraph, peerSimulation } from "../peers.js";

const RUNS = 20_000;

export default async function (bench) {
  const path = bench.data("graphs/nethept.txt.gz");
  const graph = peerGraph(bench, path, (await bench.open(path)).result);
  const { seeds } = (await bench.run("seeds", { k: 50, method: "degree" }, { repeat: 0 })).result;
  for (const [model, fields] of Object.entries(MODELS)) {
    await bench.run("spread", { ...fields, seeds, runs: 2000 });
    const rounds = [];
    for (const rng of [1, 2, 3]) {
      const { ms, result } = await bench.run("spread", { ...fields, seeds, runs: RUNS, rng }, { repeat: 0 });
      const peer = peerSimulation(graph, fields, seeds, model === "LT" ? RUNS / 10 : RUNS / 2);
      if (peer && Math.abs(peer.mean / result.mean - 1) > 0.02) throw new Error(`${model}: ${result.mean} against ${peer.mean}`);
      rounds.push({ rate: (1000 * RUNS) / ms, peer: peer?.rate });
    }
    bench.report(`${model}, in the page`, median(rounds.map(({ rate }) => rate)), "runs a second");
    const atLeast = model === "LT" ? 15 : 8;
    if (rounds[0].peer)
      bench.report(`${model}, over CyNetDiff`, median(rounds.map(({ rate, peer }) => rate / peer)), "times", { atLeast });
  }
}
