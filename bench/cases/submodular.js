export default async function (bench) {
  for (const cloud of ["blobs", "uniform"]) {
    const { ms } = await bench.run("exemplars", { cloud, size: 10_000, k: 50 });
    bench.report(`50 exemplars of 10,000 points (${cloud}), with the online bound`, ms, "ms", { atMost: 2000 });
  }
  const { ms } = await bench.run("cameras", { method: "none", mine: ["3.5:3.5", "12.5:8.5"], gains: true });
  bench.report("Every spot's gain after a camera moves", ms, "ms");

  const refusal = await bench.page.evaluate(async () => {
    const start = performance.now();
    const error = await cascadelab.run("exemplars", { size: 10_000, k: 50, method: "exhaustive" }).catch((error) => error);
    if (!/10\^135 sets/.test(error.message)) throw new Error(`no refusal with the count: ${error.message}`);
    return performance.now() - start;
  });
  bench.report("Refusing to try every 50 of 10,000 points", refusal, "ms", { atMost: 200 });
}
