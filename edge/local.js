// Runs the built Worker under miniflare, as wrangler.json describes it: on loopback, offline, and with KV in memory.
// It prints its address, and stops when its input ends. An argument such as {"limits": {"batch": 5}, "rates": {"LINKS": 9}}
// changes those settings.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Miniflare } from "miniflare";

const here = (path) => resolve(import.meta.dirname, path);
const config = JSON.parse(readFileSync(here("wrangler.json"), "utf8"));
const { limits = {}, rates = {} } = JSON.parse(process.argv[2] ?? "{}");

const worker = new Miniflare({
  host: "127.0.0.1",
  port: 0,
  cf: false,
  telemetry: { enabled: false },
  name: config.name,
  compatibilityDate: config.compatibility_date,
  scriptPath: here(config.main),
  modules: true,
  modulesRoot: dirname(here(config.main)),
  modulesRules: [
    { type: "ESModule", include: ["**/*.js", "**/*.mjs"] },
    { type: "CompiledWasm", include: ["**/*.wasm"] },
  ],
  assets: { directory: here(config.assets.directory), routerConfig: { has_user_worker: true } },
  kvNamespaces: config.kv_namespaces.map(({ binding }) => binding),
  ratelimits: Object.fromEntries(
    config.ratelimits.map(({ name, simple }) => [
      name,
      { simple: { ...simple, limit: rates[name.replace("RATE_", "")] ?? simple.limit } },
    ]),
  ),
  bindings: { LIMITS: { ...config.vars.LIMITS, ...limits } },
});

console.log((await worker.ready).href);
process.stdin.on("end", () => worker.dispose()).resume();
