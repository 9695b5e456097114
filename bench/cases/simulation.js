// Runs a second from the 50 best connected nodes. The samplers were tuned on NetHEPT alone.
import { median } from "../bench.js";
import { MODELS, peerGraph, peerSimulation } from "../peers.js";

/** The runs of a round on each graph. */
const RUNS = { nethept: 20_000, "ca-GrQc": 20_000, "ego-Facebook": 4000, "wiki-Vote": 4000, "email-Enron": 1000 };

export default async function (bench) {
  for (const [name, runs] of Object.entries(RUNS)) await race(bench, name, runs);
}

async function race(bench, name, runs) {
  const path = bench.data(`graphs/${name}.txt.gz`);
  const graph = peerGraph(bench, path, (await bench.open(path)).result);
  const { seeds } = (await bench.run("seeds", { k: 50, method: "degree" }, { repeat: 0 })).result;
  for (const [model, fields] of Object.entries(MODELS)) {
    await bench.run("spread", { ...fields, seeds, runs: runs / 10 });
    const rounds = [];
    for (const rng of [1, 2, 3]) {
      const { ms, result } = await bench.run("spread", { ...fields, seeds, runs, rng }, { repeat: 0 });
      const peer = peerSimulation(graph, fields, seeds, model === "LT" ? runs / 10 : runs / 2);
      if (peer && Math.abs(peer.mean / result.mean - 1) > 0.02) throw new Error(`${model}: ${result.mean} against ${peer.mean}`);
      rounds.push({ rate: (1000 * runs) / ms, peer: peer?.rate });
    }
    bench.report(`${name}, ${model}, in the page`, median(rounds.map(({ rate }) => rate)), "runs a second");
    const atLeast = model === "LT" ? 15 : 8;
    if (rounds[0].peer)
      bench.report(`${name}, ${model}, over CyNetDiff`, median(rounds.map(({ rate, peer }) => rate / peer)), "times", {
        atLeast,
      });
  }
}
