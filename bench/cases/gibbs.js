export default async function (bench) {
  const { lab, page } = bench;
  await lab.switchTo("Gibbs measures");
  await page.getByLabel("Speed").selectOption("300");
  await lab.settled();
  // The lab as it opens, on 256 × 256, from one change of its counter to another three seconds later.
  const { sweeps, frames } = await page.evaluate(async () => {
    const counted = () => Number(document.querySelector(".gibbs-count b").textContent.replace(/\D/g, ""));
    let frames = 0;
    const nextCount = async () => {
      for (const before = counted(); counted() === before; frames++) await new Promise(requestAnimationFrame);
      return { sweeps: counted(), frames, at: performance.now() };
    };
    const first = await nextCount();
    let last = first;
    while (last.at - first.at < 3000) last = await nextCount();
    const rate = (name) => (1000 * (last[name] - first[name])) / (last.at - first.at);
    return { sweeps: rate("sweeps"), frames: rate("frames") };
  });
  bench.report("Glauber dynamics on 256 × 256, drawn, at the lab's top speed", sweeps, "sweeps a second", { atLeast: 60 });
  bench.report("The page meanwhile", frames, "frames a second");
}
