import { median } from "../bench.js";

export default async function (bench) {
  const { lab, page } = bench;
  await page.evaluate(async () => {
    const { ids, from, to } = await cascadelab.run("open", { network: "preferential,nodes=1000,links=3" });
    await cascadelab.open("thousand.txt", Array.from(from, (u, e) => `${ids[u]} ${ids[to[e]]}`).join("\n"));
  });
  await lab.switchTo("Bounds");
  // From the release of the pointer to the band holding the new bounds.
  await page.evaluate(() => {
    window.taps = [];
    let start = 0;
    addEventListener("pointerup", () => (start = performance.now()), true);
    new MutationObserver(() => taps.push(performance.now() - start)).observe(document.querySelector(".stage"), {
      subtree: true,
      attributeFilter: ["aria-label"],
    });
  });
  const times = [];
  for (let node = 100; node < 1000; node += 60) {
    await lab.settled();
    await page.evaluate(() => taps.splice(0));
    await lab.tap(String(node));
    times.push(await (await page.waitForFunction(() => taps[0])).jsonValue());
  }
  bench.report("Bounds follow a tap at 1,000 nodes (median)", median(times), "ms", { atMost: 16.7 });

  await bench.freshPage();
  await bench.open(bench.data("graphs/nethept.txt.gz"));
  const { ms } = await bench.run("seeds", { k: 50, method: "lb2" });
  bench.report("LB2 greedy, k = 50, on NetHEPT", ms, "ms", { atMost: 50 });
}
