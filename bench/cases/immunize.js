// Immunization: how soon the page has a plan and a comparison, and what the optimiser leaves of the best baseline's worst case.
import { round } from "../bench.js";

const TUNED_ON = ["ca-GrQc", "nethept"];
const NOT_TUNED_ON = { "wiki-Vote": ["--directed", true], "email-Enron": [] };
const BASELINES = "uniform,random,degree,adaptive,adaptive-count,acquaintance,netshield,netmelt";
/** Unit, weights, budget, and the target for the ratio. */
const CASES = [
  ["arcs", "degree", "5%", 0.5],
  ["arcs", "degree", "20%", 0.5],
  ["arcs", 0.1, "5%", 0.7],
  ["arcs", 0.1, "20%", 0.7],
  ["nodes", "degree", "5%", 0.8],
  ["nodes", "degree", "10%", 0.8],
];

async function small(bench) {
  await bench.freshPage();
  const network = "communities,nodes=100";
  for (const unit of ["arcs", "doses", "nodes"]) {
    const { ms } = await bench.run("immunize", { network, model: "ic", k: 3, unit, budget: "10%", method: "optimiser" });
    bench.report(`100 nodes, ${unit}: the optimiser's plan, judged before and after`, ms, "ms", { atMost: 200 });
  }
}

async function large(bench, name) {
  await bench.freshPage();
  await bench.open(bench.data(`graphs/${name}.txt.gz`));
  const { lab, page } = bench;
  await lab.switchTo("Immunize");
  await lab.button("Cascade").click();
  await page.getByLabel("Chances").selectOption("degree");
  await lab.button("Edges").click();
  await lab.settled();
  const start = performance.now();
  await lab.button("Optimise").click();
  await lab.results.locator('[data-section="Optimiser\'s plan"] .outcome[aria-busy="false"]').waitFor();
  bench.report(`${name}, arcs at 10%: a judged plan in the page`, performance.now() - start, "ms", { atMost: 5000 });
  await lab.settled();
  bench.report(`${name}: the plan and the judged comparison`, performance.now() - start, "ms", { atMost: 15_000 });
  bench.report(`${name}: peak memory of the tab`, await bench.peakMemory(), "MB", { atMost: 300 });
  await lab.shot(`immunize-${name}`);
  const { ms } = await bench.run("immunize", { model: "ic", unit: "nodes", budget: "5%" }, { repeat: 0 });
  bench.report(`${name}, nodes at 5%: a judged plan`, ms, "ms", { atMost: 5000 });
}

function quality(bench, name, [unit, weights, budget, atMost], more = []) {
  const request = ["--model", "ic", "--k", 10, "--unit", unit, "--weights", weights, "--budget", budget, ...more];
  const { result } = bench.command([
    "defences",
    bench.data(`graphs/${name}.txt.gz`),
    ...request,
    "--methods",
    `optimiser,${BASELINES}`,
  ]);
  const [ours, ...baselines] = result.defences;
  const rival = baselines.reduce((a, b) => (b.mean < a.mean ? b : a));
  const what = `${name}, ${unit} at ${budget}, weights ${weights}: ${round(ours.mean)} against ${round(rival.mean)} by ${rival.method}`;
  bench.report(what, ours.mean / rival.mean, "times", { atMost });
}

export default async function (bench) {
  await small(bench);
  for (const name of TUNED_ON) await large(bench, name);
  for (const name of TUNED_ON) for (const each of CASES) quality(bench, name, each);
  for (const [name, more] of Object.entries(NOT_TUNED_ON)) {
    for (const [unit, weights, budget] of [CASES[0], CASES[3], CASES[4]]) quality(bench, name, [unit, weights, budget], more);
  }
}
