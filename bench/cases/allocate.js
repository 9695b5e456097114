// A budget of 1,000 on 1,000 sources, 100,000 customers and a million edges, plain and with ten scenarios.
import { appendFileSync } from "node:fs";

const [SOURCES, CUSTOMERS, DEGREE] = [1000, 100_000, 1000];

/** A table with a row for every edge in every scenario. The chances are drawn from 0 to 0.2, and each scenario weakens a third of the sources. */
function table(bench, scenarios) {
  const stream = (state) => () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const path = bench.write(`reach-${scenarios}.csv`, scenarios > 1 ? "source,customer,p,scenario\n" : "source,customer,p\n");
  const luck = stream(2);
  for (let scenario = 0; scenario < scenarios; scenario++) {
    const [random, rows, end] = [stream(1), [], scenarios > 1 ? `,${scenario}\n` : "\n"];
    for (let s = 0; s < SOURCES; s++) {
      const [customers, strength] = [new Set(), scenarios > 1 && luck() < 1 / 3 ? 0.05 : 0.2];
      while (customers.size < DEGREE) customers.add(Math.floor(random() * CUSTOMERS));
      for (const t of customers) rows.push(`s${s},c${t},${(strength * random()).toFixed(4)}${end}`);
    }
    appendFileSync(path, rows.join(""));
  }
  return path;
}

export default async function (bench) {
  for (const [scenarios, atMost] of [
    [1, 1000],
    [10, 10_000],
  ]) {
    const what = scenarios > 1 ? "Allocate with ten scenarios" : "Allocate";
    await bench.freshPage();
    await bench.run("allocate", { example: "trap" }, { repeat: 0 }); // loads the engine
    const generated = {
      example: "random",
      sources: SOURCES,
      customers: CUSTOMERS,
      edges: SOURCES * DEGREE,
      scenarios,
      budget: 1000,
    };
    bench.report(`${what}, a million generated edges`, (await bench.run("allocate", generated, { repeat: 0 })).ms, "ms", {
      atMost,
    });

    await bench.freshPage();
    await bench.run("allocate", { example: "trap" }, { repeat: 0 });
    // A worker keeps the table that it has read, so only the first call includes the reading.
    const { cold, ms, result } = await bench.run(
      "allocate",
      { file: await bench.file(table(bench, scenarios)), budget: 1000 },
      { repeat: 1 },
    );
    bench.report(`${what}, reading a table of ${scenarios} million rows`, cold, "ms", { atMost });
    bench.report(`${what}, again on the same table`, ms, "ms");
    bench.report(`${what}, certified share of the optimum`, 100 * result.certified, "%");
  }
}
