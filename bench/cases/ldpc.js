export default async function (bench) {
  // The noise is 90% of each threshold. The time includes making the code and encoding.
  for (const channel of ["erasure", "symmetric", "gaussian"]) {
    const { ms, result } = await bench.run("decode", { bits: 10000, channel }, { repeat: 5 });
    if (result.status !== "decoded") throw new Error(`the ${channel} word was not decoded`);
    bench.report(`A 10,000-bit word through ${channel} noise of ${result.noise}, in ${result.rounds} rounds`, ms, "ms", {
      atMost: 100,
    });
  }
}
