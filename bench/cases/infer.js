// To compare with SNAP, set CASCADELAB_NETINF to the path of its netinf program.
import { spawnSync } from "node:child_process";

/** SNAP is stopped once it has taken this many times as long. */
const PATIENCE = 30;

export default async function (bench) {
  const planted = bench.command([
    "plant",
    "--network",
    "erdos-renyi,nodes=1000,degree=4",
    "--count",
    5000,
    "--chance",
    0.27,
  ]).result;
  const [cascades, truth] = [bench.write("cascades.txt", planted.cascades), bench.write("truth.txt", planted.truth)];
  const input = `1,000 nodes and 5,000 cascades of ${Math.round(planted.infections / 5000)} infections`;

  await bench.run("plant", { count: 1 }, { repeat: 0 }); // loads the labs' engine
  const idle = await bench.peakMemory();
  const { ms, result } = await bench.run(
    "infer",
    { file: await bench.file(cascades), truth: await bench.file(truth) },
    { repeat: 0 },
  );
  bench.report(`Inference from ${input}`, ms, "ms", { atMost: 10_000 });
  const peak = await bench.peakMemory();
  bench.report("The memory that it adds", peak - idle, "MB", { atMost: 300 });
  bench.report("The peak memory of the tab's process", peak, "MB");
  bench.report("Its break-even F1", 100 * result.accuracy.breakEven, "%");

  const edges = result.accuracy.true;
  const ours = bench.command(["infer", cascades, "--method", "netinf", "--edges", edges]).ms;
  bench.report(`NetInf's ${edges} edges on the command line`, ours, "ms");
  if (!process.env.CASCADELAB_NETINF) return;
  const start = performance.now();
  const snap = spawnSync(process.env.CASCADELAB_NETINF, [`-i:${cascades}`, `-n:${truth}`, "-o:snap", `-e:${edges}`], {
    cwd: bench.scratch,
    stdio: "ignore",
    timeout: Math.ceil(PATIENCE * ours),
  });
  const stopped = snap.error?.code === "ETIMEDOUT";
  if (snap.error && !stopped) throw snap.error;
  bench.report(
    `SNAP's time over ours${stopped ? ", when it was stopped unfinished" : ""}`,
    (performance.now() - start) / ours,
    "times",
    { atLeast: 2 },
  );
}
