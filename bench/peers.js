// Runs other people's programs for comparison. They are built outside this repository and named by the environment:
// OPIM and SUBSIM are the binaries of tangj90/OPIM (1.1) and qtguo/subsim, and CYNETDIFF is a Python that has that package.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const { OPIM, SUBSIM, CYNETDIFF } = process.env;

export const MODELS = {
  WC: { model: "ic", weights: "degree" },
  LT: { model: "lt", weights: "degree" },
  "IC 0.01": { model: "ic", weights: 0.01 },
  "IC 0.1": { model: "ic", weights: 0.1 },
};

/** Writes an edge list of integers as the peers take it: a line of counts, then distinct arcs between ids from 0. */
export function peerGraph(bench, path, info) {
  const bytes = readFileSync(path);
  const lines = String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes).split("\n");
  let pairs = lines.filter((line) => /^\d/.test(line)).map((line) => line.split(/[\s,]+/, 2).map(Number));
  if (pairs[0][1] === pairs.length - 1) pairs = pairs.slice(1); // a line of counts
  const ids = [...new Set(pairs.flat())].sort((a, b) => a - b);
  const index = new Map(ids.map((id, v) => [id, v]));
  const arcs = new Set();
  for (const [u, v] of pairs.map((pair) => pair.map((id) => index.get(id)))) {
    if (u !== v) arcs.add(`${u} ${v}`);
    if (u !== v && !info.directed) arcs.add(`${v} ${u}`);
  }
  if (arcs.size !== info.edges * (info.directed ? 1 : 2)) throw new Error(`The peers would get another graph than ${path}.`);
  const file = bench.write("graph", `${ids.length} ${arcs.size}\n${[...arcs].join("\n")}\n`);
  return { file, ids: ids.map(String), dir: bench.scratch };
}

/**
 * The peers that can choose seeds under a model. Each is a function of k and ε that returns {ms, whole, fromText, seeds}:
 * its own time, that of its whole process, and that with the conversion of the text to its binary file. It returns nothing if it fails.
 */
export function peerSelectors({ dir, ids }, { model, weights }) {
  const call = (binary, flags) => spawnSync(binary, [`-dir=${dir}`, "-gname=graph", ...flags], { cwd: dir, encoding: "utf8" });
  const convert = (binary, flags) => {
    const start = performance.now();
    call(binary, flags);
    return performance.now() - start;
  };
  const selector = (binary, converting, flags) => (k, epsilon) => {
    const out = join(dir, "out");
    rmSync(out, { recursive: true, force: true });
    mkdirSync(out);
    const start = performance.now();
    const { stdout, signal } = call(binary, [...flags, `-seedsize=${k}`, `-eps=${epsilon}`, `-outpath=${out}`]);
    const whole = performance.now() - start;
    const seconds = stdout.match(/\|Time \(sec\): *(\S+)/)?.[1];
    if (signal || !seconds) return undefined;
    const chosen = readFileSync(join(out, "seed", readdirSync(join(out, "seed"))[0]), "utf8");
    return { ms: 1000 * seconds, whole, fromText: converting + whole, seeds: chosen.match(/\d+/g).map((v) => ids[v]) };
  };
  const uniform = weights !== "degree";
  const selectors = {};
  if (OPIM) {
    const converting = convert(OPIM, ["-func=0"]);
    const chances = uniform ? ["-pdist=UNI", `-pedge=${weights}`] : ["-pdist=WC"];
    selectors["OPIM-C"] = selector(OPIM, converting, [
      "-func=1",
      "-alg=opim-c",
      "-mode=2",
      `-model=${model.toUpperCase()}`,
      ...chances,
    ]);
  }
  if (SUBSIM && model === "ic") {
    const chances = uniform ? ["-pdist=uniform", `-pedge=${weights}`] : ["-pdist=wc"];
    const converting = convert(SUBSIM, ["-func=format", ...chances]); // OPIM-C reads the same file, and sets its own weights
    selectors.SUBSIM = selector(SUBSIM, converting, ["-func=im", ...chances]);
    selectors.HIST = selector(SUBSIM, converting, ["-func=im", "-hist=1", ...chances]);
  }
  return selectors;
}

/** CyNetDiff's runs a second and mean spread, or nothing without it. */
export function peerSimulation({ file, ids }, { model, weights }, seeds, runs) {
  if (!CYNETDIFF) return undefined;
  const script = new URL("cynetdiff_rate.py", import.meta.url).pathname;
  const dense = seeds.map((id) => ids.indexOf(id));
  const { stdout, stderr } = spawnSync(CYNETDIFF, [script, file, model, weights, runs, ...dense].map(String), {
    encoding: "utf8",
  });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}
