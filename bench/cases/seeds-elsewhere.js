// Seeding on generated graphs that no constant was chosen for, and at other budgets.
import { execFileSync } from "node:child_process";
import { binary } from "../../tools/browser.js";
import { printHeader, race, summarize } from "../seeding.js";

const GENERATED = [
  "erdos-renyi,nodes=30000,degree=6,rng=7",
  "preferential,nodes=150000,links=2,rng=7",
  "communities,nodes=25000,groups=200,inside=7,outside=0.5,rng=7",
  "grid,rows=100,columns=120",
];

export default async function (bench) {
  printHeader();
  const others = [];
  for (const network of GENERATED) {
    const path = bench.write(
      "generated.csv",
      execFileSync(binary, ["export", "--as=csv", "--network", network], { maxBuffer: 1 << 30 }),
    );
    others.push(...(await race(bench, network.split(",")[0], path, [{ k: 50, epsilon: 0.1 }], ["WC", "LT", "IC 0.1"])));
  }
  const budgets = [];
  const settings = [5, 500].map((k) => ({ k, epsilon: 0.1 }));
  for (const name of ["nethept", "ego-Facebook", "wiki-Vote"]) {
    budgets.push(...(await race(bench, name, bench.data(`graphs/${name}.txt.gz`), settings, ["WC", "LT", "IC 0.1"])));
  }
  summarize(bench, "Generated graphs", others, false);
  for (const { k } of settings)
    summarize(
      bench,
      `k = ${k}`,
      budgets.filter((row) => row.k === k),
      false,
    );
}
