// Bundles web/ into dist/site. Every file but index.html has a hash of its content in its name, so a cached page can
// never meet an engine of another build.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const site = "dist/site";

/** Lists the labs: each is a folder with a lab.json and a lab.js, which loads when the lab is opened. */
function writeLabIndex() {
  const rows = readdirSync("web/labs")
    .filter((name) => existsSync(`web/labs/${name}/lab.json`))
    .map((name) => {
      const about = JSON.stringify({ name, ...JSON.parse(readFileSync(`web/labs/${name}/lab.json`, "utf8")) });
      return `  { ...${about}, load: () => import("../labs/${name}/lab.js") },\n`;
    });
  writeFileSync("web/generated/labs.js", `export default [\n${rows.join("")}];\n`);
}

const common = /** @type {const} */ ({ bundle: true, minify: true, target: "es2022", logLevel: "warning" });

/** The worker is a classic script, since a module cannot be a worker in a page opened from a file. */
async function writeWorker() {
  const goroot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
  await build({
    ...common,
    entryPoints: ["web/engine/worker.js"],
    inject: [`${goroot}/lib/wasm/wasm_exec.js`],
    outfile: "web/generated/worker.classic.js",
  });
  writeFileSync("web/generated/worker.classic.d.ts", "declare const url: string;\nexport default url;\n");
}

async function writeSite() {
  rmSync(site, { recursive: true, force: true });
  const { metafile } = await build({
    ...common,
    entryPoints: ["web/app.js"],
    format: "esm",
    splitting: true,
    outdir: site,
    entryNames: "[name]-[hash]",
    chunkNames: "part-[hash]",
    loader: { ".wasm": "file", ".woff2": "file", ".classic.js": "file", ".svg": "dataurl", ".md": "text" },
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  const [script, { cssBundle = "" }] = outputs.find(([, output]) => output.entryPoint === "web/app.js") ?? ["", {}];
  for (const [path] of outputs) if (path.endsWith(".css") && path !== cssBundle) rmSync(path); // the first holds them all
  const page = readFileSync("web/index.html", "utf8")
    .replace("app.js", basename(script))
    .replace("styles.css", basename(cssBundle))
    .replace("logo.svg", `data:image/svg+xml;base64,${readFileSync("web/logo.svg", "base64")}`);
  writeFileSync(`${site}/index.html`, page);
}

writeLabIndex();
await writeWorker();
await writeSite();
