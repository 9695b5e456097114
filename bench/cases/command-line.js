// Seeding on the command line: ten million arcs from a file, then the pairs of the headline against the peers.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { binary } from "../../tools/browser.js";
import { median } from "../bench.js";
import { draws } from "../operations/inputs.js";
import { MODELS, peerGraph, peerSelectors } from "../peers.js";
import { measure } from "../process.js";
import { GRAPHS, geometricMean, HOPELESS, printRow } from "../seeding.js";

const K = 50;
const EPSILONS = [0.1, 0.01];
const REPEATS = 3;

const flags = (fields) => Object.entries(fields).map(([name, value]) => `--${name}=${value}`);

/** Ten arcs a node, whose ends are both skewed towards hubs. Repeats and loops are made up for. */
function writeArcs(bench, arcs) {
  const [path, draw, nodes] = [bench.write("arcs.txt", ""), draws(3), arcs / 10];
  const end = (stride) => (Math.floor(nodes * draw() ** 2) * stride) % nodes;
  for (let written = 0; written < 1.001 * arcs; written += 10_000) {
    appendFileSync(path, Array.from({ length: 10_000 }, () => `${end(7919)}\t${end(104_729)}\n`).join(""));
  }
  return path;
}

function tenMillionArcs(bench) {
  const path = writeArcs(bench, 1e7);
  if (bench.command(["info", path, "--directed"]).result.edges < 1e7) throw new Error("The file has too few distinct arcs.");
  for (const model of ["WC", "LT"]) {
    for (const [setting, fields] of Object.entries({ "ε = 0.1": { epsilon: 0.1 }, "default quality": {} })) {
      const { ms, megabytes } = measure(binary, ["seeds", path, "--directed", ...flags({ k: K, ...MODELS[model], ...fields })]);
      const what = `${K} seeds on ten million arcs, ${model}, ${setting}`;
      bench.report(`${what}, reading included`, ms / 1000, "s", { atMost: 10 });
      bench.report(`${what}, peak memory`, megabytes, "MB", { atMost: 1500 });
    }
  }
}

/** Our times for one request: the choice alone on one thread and on all, and the whole process. */
function timeOurs(bench, seedtime, path, fields) {
  const whole = bench.command(["seeds", path, ...flags(fields)]);
  const { seeds, certified } = whole.result;
  if (certified < 1 - 1 / Math.E - fields.epsilon) throw new Error(`${path}: the target was not proved`);
  const [one, all] = [{ GOMAXPROCS: "1" }, {}].map((env) => {
    const { ms, result } = JSON.parse(measure(seedtime, [path, ...flags(fields).map((flag) => flag.slice(2))], env).output);
    if (String(result.seeds) !== String(seeds)) throw new Error(`${path}: seedtime chose other seeds than the command line`);
    return ms;
  });
  return { one, all, whole: whole.ms };
}

/** Medians of our times and the fastest peer's. The runs take turns. */
function racePair(bench, seedtime, path, fields, selectors) {
  const ours = [];
  let peers = Object.keys(selectors).map((peer) => ({ peer, runs: [] }));
  for (let rng = 1; rng <= REPEATS; rng++) {
    ours.push(timeOurs(bench, seedtime, path, { ...fields, k: K, rng }));
    for (const { peer, runs } of peers) runs.push(selectors[peer](K, fields.epsilon));
    peers = peers.filter(({ runs }) => runs.every(Boolean));
    peers = peers.filter(({ runs }) => runs[0].ms <= HOPELESS * Math.min(...peers.map((other) => other.runs[0].ms)));
  }
  const middle = (runs, key) => median(runs.map((run) => run[key]));
  const [best] = peers.sort((a, b) => middle(a.runs, "ms") - middle(b.runs, "ms"));
  return {
    one: middle(ours, "one"),
    all: middle(ours, "all"),
    whole: middle(ours, "whole"),
    peer: best && {
      name: best.peer,
      ms: middle(best.runs, "ms"),
      whole: Math.min(...peers.map(({ runs }) => middle(runs, "whole"))),
      fromText: Math.min(...peers.map(({ runs }) => middle(runs, "fromText"))),
    },
  };
}

function summarize(bench, title, rows) {
  const raced = rows.filter(({ peer }) => peer);
  if (raced.length === 0)
    return bench.report(`${title}, geometric mean on all cores`, geometricMean(rows.map(({ all }) => all)), "ms");
  const speedUp = (what, ratio, target) =>
    bench.report(`${title}, geometric mean of the speed-ups, ${what}`, geometricMean(raced.map(ratio)), "times", target);
  speedUp("one thread", ({ peer, one }) => peer.ms / one);
  speedUp("all cores", ({ peer, all }) => peer.ms / all, { atLeast: 10 });
  speedUp("whole process", ({ peer, whole }) => peer.whole / whole);
  speedUp("from text", ({ peer, whole }) => peer.fromText / whole);
}

export default function (bench) {
  tenMillionArcs(bench);

  const paths = GRAPHS.map((name) => bench.data(`graphs/${name}.txt.gz`));
  const seedtime = join(bench.scratch, "seedtime");
  execFileSync("go", ["build", "-buildvcs=false", "-o", seedtime], {
    cwd: fileURLToPath(new URL("../seedtime", import.meta.url)),
  });
  console.log(`\nTimes are in ms. The choice leaves out reading and weighting, on both sides. Our whole process reads gzipped text; a peer's
reads its own binary file, whose making from plain text counts in the last column only. The seeds are the page's, whose spread the case seeds compares.\n`);
  const header = [
    "Graph",
    "Model",
    "ε",
    "Choice, one thread",
    "All cores",
    "Whole process",
    "Fastest peer",
    "Its choice",
    "Its process",
    "From text",
  ];
  printRow(...header);
  printRow(...header.map(() => "---"));
  const rows = [];
  for (const [i, path] of paths.entries()) {
    const graph = peerGraph(bench, path, bench.command(["info", path]).result);
    for (const [model, fields] of Object.entries(MODELS)) {
      const selectors = peerSelectors(graph, fields);
      for (const epsilon of EPSILONS) {
        const row = racePair(bench, seedtime, path, { ...fields, epsilon }, selectors);
        printRow(GRAPHS[i], model, epsilon, row.one, row.all, row.whole, ...Object.values(row.peer ?? ["", "", "", ""]));
        rows.push({ epsilon, ...row });
      }
    }
  }
  console.log();
  for (const epsilon of EPSILONS)
    summarize(
      bench,
      `ε = ${epsilon}`,
      rows.filter((row) => row.epsilon === epsilon),
    );
}
