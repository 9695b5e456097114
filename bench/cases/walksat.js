export default async function (bench) {
  // Too few flips to solve it, so all of them are made. The time includes making the formula.
  const { ms, result } = await bench.run("sat", { variables: 20000, density: 4.2, method: "walksat", flips: 5e6 }, { repeat: 1 });
  bench.report("WalkSAT on 20,000 variables at density 4.2", result.flips / ms / 1000, "million flips a second", { atLeast: 2 });
}
