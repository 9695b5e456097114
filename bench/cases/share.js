// The length of links, and what sharing and exporting cost on a large network.
import { statSync } from "node:fs";

export default async function (bench) {
  const link = () =>
    bench.page.evaluate(async () => {
      const start = performance.now();
      return { url: await cascadelab.link(), ms: performance.now() - start };
    });
  const save = async (label) => {
    await bench.page.getByRole("button", { name: "Export", exact: true }).click();
    const start = performance.now();
    const [download] = await Promise.all([
      bench.page.waitForEvent("download"),
      bench.page.getByRole("button", { name: label }).click(),
    ]);
    return { bytes: statSync(await download.path()).size, ms: performance.now() - start };
  };

  await bench.page.getByRole("button", { name: "Choose for me" }).click();
  await bench.page.getByText("Certified").waitFor();
  bench.report("Link to the first screen, with seeds and the optimiser's answer", (await link()).url.length, "characters", {
    atMost: 300,
  });

  const nodes = Array.from({ length: 100 }, (_, v) => ({ id: `${v + 1}`, x: 500 * Math.sin(v * v), y: 300 * Math.cos(v ** 3) }));
  const links = nodes.flatMap(({ id }, v) =>
    [1, 2 + ((v * v) % 37)].map((by) => ({ source: id, target: nodes[(v + by) % 100].id })),
  );
  await bench.open(bench.write("drawn.json", JSON.stringify({ nodes, links })));
  bench.report("Link to 100 placed nodes and 200 edges", (await link()).url.length, "characters", { atMost: 2000 });

  await bench.open(bench.data("graphs/nethept.txt.gz"));
  const { url, ms } = await link();
  bench.report("Link to NetHEPT", url.length, "characters");
  bench.report("Making it", ms, "ms");
  for (const label of ["Picture as PNG", "Picture as SVG", "Scenario file"]) {
    const saved = await save(label);
    bench.report(`NetHEPT: ${label}`, saved.bytes / 1e6, "MB");
    bench.report("Saving it", saved.ms, "ms");
  }
}
