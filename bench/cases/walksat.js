export default async function (bench) {
  // Too few flips to solve them, so all are made. The time includes making the formula.
  for (const variables of [2000, 20000]) {
    const { ms, result } = await bench.run("sat", { variables, density: 4.3, method: "walksat", flips: 5e6 }, { repeat: 1 });
    bench.report(`WalkSAT on ${variables} variables`, result.flips / ms / 1000, "million flips a second", { atLeast: 2 });
  }
}
