// The headline: 50 certified seeds on five graphs under four models.
import { GRAPHS, printHeader, race, summarize } from "../seeding.js";

const SETTINGS = [0.1, 0.01].map((epsilon) => ({ k: 50, epsilon }));

export default async function (bench) {
  printHeader();
  const rows = [];
  for (const name of GRAPHS) rows.push(...(await race(bench, name, bench.data(`graphs/${name}.txt.gz`), SETTINGS)));
  for (const { epsilon } of SETTINGS)
    summarize(
      bench,
      `ε = ${epsilon}`,
      rows.filter((row) => row.epsilon === epsilon),
    );
}
