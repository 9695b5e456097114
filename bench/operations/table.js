// What is timed for each operation. Fields that a row does not give have their defaults.
import {
  alignment,
  cascades,
  code,
  draft,
  exercises,
  formula,
  handIns,
  market,
  network,
  points,
  samples,
  times,
  tree,
  walls,
} from "./inputs.js";

/**
 * `title` is the operation, then a colon if it has several rows. `request` is called with the small size, the large one and ten
 * times the large. `beside` is a function of peers.py and its arguments after the files, or {baseline}: the fields of a plain method.
 */
const row = (title, unit, [small, large], request, beside) => ({
  title,
  op: title.split(":")[0],
  unit,
  sizes: [small, large, 10 * large],
  request,
  beside,
});

const onNetwork = (title, large, fields, beside) =>
  row(title, "nodes", [Math.min(50, large), large], (n) => ({ file: network(n), ...fields }), beside);
const reading = (format, ending, large, fields) =>
  row(`info: ${format}`, "nodes", [50, large], (n) => ({ file: network(n, ending), ...fields }), ["read"]);
const scaling = (title, field, sizes, fields, beside) => row(title, field, sizes, (n) => ({ [field]: n, ...fields }), beside);

const ids = (count, first = 0) => times(count, (v) => String(first + v));
const seeds = ids(5);
const greedy = { baseline: { method: "greedy" } };

const NETWORKS = [
  reading("edge list", "txt", 10_000),
  reading("gzipped", "txt.gz", 10_000),
  reading("names and weights", "ncol", 5000),
  reading("adjacency list", "adjlist", 5000, { format: "adjlist" }),
  row("info: matrix", "cells", [2500, 250_000], (n) => ({ file: network(Math.round(n ** 0.5), "matrix.csv") }), ["read"]),
  reading("Matrix Market", "mtx", 10_000),
  reading("Pajek", "net", 5000),
  reading("GML", "gml", 3000),
  reading("DOT", "dot", 3000),
  reading("GraphML", "graphml", 2000),
  reading("GEXF", "gexf", 1000),
  reading("JSON", "json", 2000),
  reading("Excel", "xlsx", 1000),
  onNetwork("preview", 10_000),
  onNetwork("export", 5000, {}, ["export"]),
  onNetwork("edit: largest component", 5000, { edits: "largest", as: "csv" }, ["largest"]),
  onNetwork("edit: layout", 200, { edits: "layout" }, ["layout"]),
  onNetwork("shortcuts", 100),
  onNetwork("link", 200),
  onNetwork("scenario", 500),
  row("networks", "files", [0, 0], () => ({})),
];

const SPREADING = [
  onNetwork("spread", 5000, { seeds }),
  onNetwork("trace", 5000, { seeds }),
  onNetwork("seeds", 2000),
  onNetwork("gains", 2000, { seeds }),
  onNetwork("compare", 500, { seeds }),
  onNetwork("sweep", 500, { seeds }),
  onNetwork("race", 100, { k: 3, runs: 1000, timed: false }),
  onNetwork("bounds", 5000, { seeds }),
  onNetwork("model", 5000),
  onNetwork("counterexample", 300, { model: "watts" }),
  scaling("runtimes", "nodes", [25, 40], { runs: 10, timed: false }),
  onNetwork("immunize", 100, { budget: "5%" }),
  onNetwork("defences", 60, { budget: "5%", runs: 1000 }),
  onNetwork("attack", 500, { nodes: seeds }),
  onNetwork("exposure", 100, { nodes: seeds, k: 3 }),
  onNetwork("quarantine", 1000, { nodes: seeds }),
  row("allocate", "customers", [30, 3000], (n) => ({ file: market(n) })),
  row("allocate: adversary", "customers", [30, 300], (n) => ({ file: market(n), gamma: 5 })),
  row("allocation", "customers", [30, 5000], (n) => ({ file: market(n), units: { s0: 2, s10: 1, s21: 3 }, gamma: 5 })),
];

const GREEDY = [
  row("cameras", "walls", [10, 200], (n) => ({ file: walls(n), k: 20 }), greedy),
  onNetwork("sensors", 500, { k: 20 }, greedy),
  row("follow", "cascades", [50, 2000], (n) => ({ file: cascades(n), k: 20 }), greedy),
  row("exemplars", "points", [100, 500], (n) => ({ file: points(n) }), greedy),
  row("greedi", "points", [100, 400], (n) => ({ file: points(n) })),
  row("proof", "elements", [6, 50], (n) => ({
    sets: times(
      12,
      (s) =>
        `S${s}: ${ids(n)
          .filter((e) => (e * e + s * e) % 13 < 3)
          .join(" ")}`,
    ).join("; "),
    k: 4,
  })),
  onNetwork("coupling", 500, { a: seeds, b: ids(5, 3) }),
];

const infected = ids(20);
const OUTBREAKS = [
  onNetwork("snapshot", 5000),
  row("graphtest", "nodes", [50, 1000], (n) => ({ file: network(n), infected: ids(n / 10) })),
  onNetwork("graphpower", 1000, { infected, trials: 50 }),
  onNetwork("marks", 5000),
  onNetwork("pathways", 1000, { marked: infected }),
  onNetwork("connect", 1000, { marked: infected, budget: 5 }),
  onNetwork("pathcosts", 200, { draws: 5 }),
  row("plant", "cascades", [50, 2000], (n) => ({ file: network(n), count: n, chance: 0.15, horizon: 1 })),
  row("cascades", "cascades", [50, 2000], (n) => ({ file: cascades(n) })),
  row("infer", "cascades", [50, 200], (n) => ({ file: cascades(n) }), { baseline: { method: "netinf" } }),
  row("inferlinks", "cascades", [50, 200], (n) => ({ file: cascades(n), edges: 20, method: "netinf" })),
  row("inferscores", "cascades", [20, 50], (n) => ({ file: cascades(n), truth: network(n) })),
  row("inferonline", "cascades", [50, 100], (n) => ({ file: cascades(n, 0.3) })),
];

const STRUCTURE = [
  onNetwork("rank", 5000, {}, ["rank"]),
  onNetwork("spectrum", 500, {}, ["spectrum", 10]),
  onNetwork("cluster", 1000, {}, ["spectrum", 2]),
  onNetwork("side", 1000, { k: 20 }),
  scaling("clustercurve", "nodes", [30, 50]),
  row("isomorphic", "nodes", [50, 2000], (n) => ({ file: network(n), other: network(n, "txt", 2) }), ["isomorphic"]),
  { ...scaling("cospectral", "nodes", [4, 6]), sizes: [4, 6, 7] }, // 6.7 times as many graphs
  row("learn", "samples", [100, 5000], (n) => ({ file: samples(n) })),
  row("panel", "samples", [100, 5000], (n) => ({ file: samples(n) })),
  scaling("learncurve", "trials", [2, 4], { network: "trap" }),
  onNetwork("landscape", 500),
  onNetwork("walks", 100, { runs: 50 }),
  onNetwork("lifts", 200),
  onNetwork("walkcurve", 30, { functions: 3 }),
];

const TREES = [
  scaling("evolve", "leaves", [16, 400]),
  row("phylogeny", "leaves", [16, 100], (n) => ({ file: alignment(n, 1000) }), ["join_neighbours"]),
  scaling("phylogeny: cherries", "leaves", [8, 16], { method: "cherries" }),
  row("quartet", "sites", [100, 100_000], (n) => ({ file: alignment(4, n) })),
  row("treedistance", "leaves", [16, 400], (n) => ({ tree: tree(n, 1), other: tree(n, 2) })),
  row("rogues", "leaves", [16, 100], (n) => ({ tree: tree(n, 1), other: tree(n, 2) })),
  scaling("witnesses", "leaves", [16, 400]),
  { ...scaling("root", "depth", [4, 9]), sizes: [4, 9, 12] }, // 8 times as many leaves
  scaling("rootcurve", "runs", [10, 40]),
  scaling("sitescurve", "trials", [1, 1], { leaves: [8, 16, 32] }),
];

const MESSAGES = [
  onNetwork("marginals", 1000, { method: "bp", field: 0.1, temperature: 20 }),
  onNetwork("marginals: Glauber", 100, { method: "glauber", sweeps: 200 }),
  onNetwork("sway", 1000, { temperature: 20 }),
  onNetwork("correlations", 200),
  onNetwork("magnetization", 50, { temperatures: [2, 5, 10] }),
  scaling("alist", "bits", [100, 10_000]),
  row("decode", "bits", [200, 2000], (n) => ({ file: code(n) })),
  row("errorcurve", "bits", [100, 200], (n) => ({ file: code(n), words: 5 })),
  row("harm", "bits", [200, 2000], (n) => ({ file: code(n), k: 8 })),
  scaling("cnf", "variables", [50, 10_000]),
  row("sat", "variables", [50, 2000], (n) => ({ file: formula(n) }), ["satisfy"]),
  row("mend", "variables", [50, 2000], (n) => ({ file: formula(n) })),
  scaling("satcurve", "variables", [20, 50], { trials: 2, flips: 50_000 }),
];

const CLASS = [
  row("exercises", "nodes", [10, 20], (n) => ({ file: draft(n), effort: 20 })),
  row("handin", "nodes", [10, 20], (n) => ({ file: exercises(n), student: "S", answers: '[["1","2"]]' })),
  row("mark", "hand-ins", [1, 10], (n) => ({ file: exercises(120), handIns: handIns(n, 120) })),
];

export const ROWS = [...NETWORKS, ...SPREADING, ...GREEDY, ...OUTBREAKS, ...STRUCTURE, ...TREES, ...MESSAGES, ...CLASS];
