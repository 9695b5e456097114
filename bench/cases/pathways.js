export default async function (bench) {
  await bench.open(bench.data("graphs/nethept.txt.gz"));
  for (const [how, chance] of [
    ["close", 0.8],
    ["scattered", 0.05],
  ]) {
    let marked = [];
    // A walk that starts in a small component runs out of nodes.
    for (let run = 0; marked.length < 50; run++) {
      ({ marked } = (await bench.run("marks", { count: 50, walks: 3, chance, run }, { repeat: 0 })).result);
    }
    const { ms } = await bench.run("pathways", { marked });
    bench.report(`Pathways for ${marked.length} ${how} marks on NetHEPT, by four methods`, ms, "ms", { atMost: 300 });
  }
}
