export default async function (bench) {
  await bench.open(bench.data("graphs/nethept.txt.gz"));
  const { infected } = (await bench.run("snapshot", { cases: 500, on: "alternative", beta: 5 }, { repeat: 0 })).result;
  const { ms, result } = await bench.run("graphtest", { infected, runs: 10_000 });
  if (result.runs !== 10_000) throw new Error(`${result.runs} shuffles were made`);
  bench.report("10,000 shuffles on NetHEPT with 500 cases", ms, "ms", { atMost: 500 });
}
