export default async function (bench) {
  await bench.open(bench.data("graphs/nethept.txt.gz"));
  for (const matrix of ["normalized", "adjacency", "laplacian"]) {
    const { ms, result } = await bench.run("spectrum", { k: 10, matrix }, { repeat: 1 });
    if (!result.converged) throw new Error(`the eigenvectors of the ${matrix} matrix did not converge`);
    bench.report(`10 eigenvectors of NetHEPT's largest component, ${matrix}`, ms, "ms", { atMost: 2000 });
  }
}
