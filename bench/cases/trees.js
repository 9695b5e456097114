export default async function (bench) {
  // Level by level is for complete trees only.
  for (const [shape, methods] of [
    ["random", ["nj", "cherries"]],
    ["complete", ["nj", "levels", "cherries"]],
  ]) {
    const { fasta, newick } = bench.command(["evolve", "--shape", shape, "--leaves", 256, "--sites", 4000]).result;
    const file = await bench.file(bench.write("leaves.fasta", fasta));
    const tree = await bench.file(bench.write("true.nwk", newick));
    for (const method of methods) {
      const { ms, result } = await bench.run("phylogeny", { file, tree, method }, { repeat: 1 });
      bench.report(`256 leaves and 4,000 sites from FASTA, ${shape} tree, ${method} (${result.distance} splits off)`, ms, "ms", {
        atMost: 2000,
      });
    }
  }
}
