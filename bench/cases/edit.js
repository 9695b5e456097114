import { median } from "../bench.js";

const NODES = 100_000;

/** The time from an action in the page until the frame after `until` holds. Both are functions that run in the page. */
const timed = (page, action, until = () => true) =>
  page.evaluate(`(async () => {
    const start = performance.now();
    (${action})();
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (!(${until})());
    return performance.now() - start;
  })()`);

export default async function (bench) {
  const { page, lab } = bench;
  const addNode = () => dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
  const stored = () => !document.querySelector("[data-jobs]");
  const threeTimes = async (...steps) =>
    median([await timed(page, ...steps), await timed(page, ...steps), await timed(page, ...steps)]);

  await lab.switchTo("Draw and edit");
  await lab.settled();
  bench.report("Add a node to the first network", await threeTimes(addNode, stored), "ms", { atMost: 100 });

  const lines = Array.from({ length: NODES - 1 }, (_, i) => `user${i + 1},user${((i * 7919) % (i + 1 + (i % 5))) % (i + 1)}`);
  await bench.open(bench.write("tree.csv", `source,target\n${lines.join("\n")}\n`));
  await lab.settled();
  const showTable = () => dispatchEvent(new KeyboardEvent("keydown", { key: "5" }));
  const hasRows = () => document.querySelectorAll('[role="rowgroup"] > *').length > 9;
  bench.report("Show a table of 100,000 nodes", await timed(page, showTable, hasRows), "ms", { atMost: 200 });
  const byName = () => document.querySelector('[title="Sort by Name"]').click();
  bench.report("Sort it by name, the first time", await timed(page, byName), "ms", { atMost: 500 });
  const byLinks = () => document.querySelector('[title="Sort by Links"]').click();
  bench.report("Sort it by links", await threeTimes(byLinks), "ms", { atMost: 200 });
  const scroll = () => document.querySelector('[role="grid"]').scrollBy(0, 500_000);
  bench.report("Scroll to other rows", await threeTimes(scroll), "ms", { atMost: 50 });
  const filter = () => {
    const box = document.querySelector('[aria-label="Filter the rows"]');
    box.value += "1";
    box.dispatchEvent(new Event("input"));
  };
  bench.report("Filter it, for each letter", await threeTimes(filter), "ms", { atMost: 100 });
  bench.report("Add a node to it", await threeTimes(addNode, stored), "ms", { atMost: 1000 });
}
