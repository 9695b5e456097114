import { median } from "../bench.js";

/** Each formula takes most of a minute. FORMULAS=20 narrows the success rate. */
const FORMULAS = Number(process.env.FORMULAS ?? 5);

export default async function (bench) {
  const times = [];
  let solved = 0;
  for (let rng = 1; rng <= FORMULAS; rng++) {
    const { ms, result } = await bench.run("sat", { variables: 20000, density: 4.2, method: "sp", rng }, { repeat: 0 });
    bench.report(`Formula ${rng}: ${result.status}, with ${result.fixed} variables set by surveys`, ms / 1000, "s");
    times.push(ms / 1000);
    if (result.status === "satisfied") solved++;
  }
  bench.report("Survey propagation on 20,000 variables at density 4.2 (median)", median(times), "s", { atMost: 60 });
  bench.report(`Its success, ${solved} of ${FORMULAS}`, (100 * solved) / FORMULAS, "%");
}
