// Times a whole process.
import { spawnSync } from "node:child_process";

const HAS_GNU_TIME = spawnSync("time", ["-f", "%M", "true"]).status === 0;

/** Runs a program to its end. It returns {ms, output, megabytes}: its maximum resident size, or NaN without GNU time. */
export function measure(program, args, env = {}) {
  const [file, ...rest] = [...(HAS_GNU_TIME ? ["time", "-f", "%M"] : []), program, ...args.map(String)];
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(file, rest, { maxBuffer: 1 << 30, env: { ...process.env, ...env } });
  const ms = performance.now() - start;
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(" ")} failed: ${stderr}`);
  return { ms, output: stdout, megabytes: HAS_GNU_TIME ? String(stderr).trim().split("\n").at(-1) / 1024 : Number.NaN };
}
