// Reading long edge lists. Each node has five edges to nodes drawn at random, which is the worst case for the cache.
import { gzipSync } from "node:zlib";

function edgeList(edges, row) {
  const blocks = [];
  for (let e = 0, state = 1; e < edges; ) {
    let block = "";
    for (const end = e + 10_000; e < end; e++) {
      state = (state * 48271) % 2147483647;
      block += row(Math.floor(e / 5), state % (edges / 5), state);
    }
    blocks.push(Buffer.from(block));
  }
  return Buffer.concat(blocks);
}

const numbered = (u, v) => `${u}\t${v}\n`;
const named = (u, v, draw) => `user${u},user${v},0.${draw % 997}\n`;

export default async function (bench) {
  const million = edgeList(1e6, numbered);
  for (const [what, name, content, target] of [
    ["A million edges, numbered nodes", "edges.txt", million, { atMost: 1000 }],
    ["The same, gzipped", "edges.txt.gz", gzipSync(million)],
    ["A million edges, named nodes and weights", "edges.csv", edgeList(1e6, named)],
  ]) {
    await bench.freshPage();
    const { ms } = await bench.run("info", { file: await bench.file(bench.write(name, content)) });
    bench.report(`${what}: read in the page`, ms, "ms", target);
    bench.report(`${what}: the page's peak memory`, await bench.peakMemory(), "MB");
  }
  const { ms } = bench.command(["info", bench.write("arcs.txt", edgeList(1e7, numbered)), "--directed=true"]);
  bench.report("Ten million arcs on the command line", ms, "ms");
}
