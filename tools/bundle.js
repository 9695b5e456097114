// Bundles web/ into dist/site, and into the one file dist/cascadelab.html. In the site, every file but the page and the
// service worker has a hash of its content in its name, so a cached page can never meet an engine of another build.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "esbuild";
import { writeLessons } from "./lessons.js";
import { licences } from "./licences.js";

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

const loader = /** @type {const} */ ({ ".svg": "dataurl" });

/** @param {string | Uint8Array} content @param {"base64" | "hex"} [encoding] */
const sha256 = (content, encoding = "base64") => createHash("sha256").update(content).digest(encoding);

const template = readFileSync("web/index.html", "utf8").replace(
  "logo.svg",
  `data:image/svg+xml;base64,${readFileSync("web/logo.svg", "base64")}`,
);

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
    loader: { ...loader, ".wasm": "file", ".woff2": "file", ".classic.js": "file", ".txt": "file" },
    metafile: true,
  });
  const outputs = Object.entries(metafile.outputs);
  const [script, { cssBundle = "" }] = outputs.find(([, output]) => output.entryPoint === "web/app.js") ?? ["", {}];
  for (const [path] of outputs) if (path.endsWith(".css") && path !== cssBundle) rmSync(path); // the first holds them all
  const page = template.replace("app.js", basename(script)).replace("styles.css", basename(cssBundle));
  await writeServiceWorker(page);
  writeFileSync(`${site}/index.html`, page);
}

/** Gives the service worker the page, and the list of all that is in the site so far. @param {string} page */
async function writeServiceWorker(page) {
  const files = Object.fromEntries(readdirSync(site).map((name) => [name, `sha256-${sha256(readFileSync(`${site}/${name}`))}`]));
  const id = sha256(JSON.stringify([page, files]), "hex").slice(0, 16);
  await build({
    ...common,
    entryPoints: ["web/offline/service-worker.js"],
    banner: { js: `self.BUILD = ${JSON.stringify({ id, page, files })};` },
    outdir: site,
  });
}

/** The full engine, gzipped. The last one is kept, since most builds do not change it. */
async function packedEngine() {
  const engine = readFileSync("web/generated/full.wasm");
  const [folder, name] = [".cache/engine", `${sha256(engine, "hex")}.gz`];
  if (existsSync(`${folder}/${name}`)) return readFileSync(`${folder}/${name}`);
  const packed = await promisify(gzip)(engine);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/unfinished`, packed);
  renameSync(`${folder}/unfinished`, `${folder}/${name}`);
  return packed;
}

/** @type {import("esbuild").Plugin} */
const inlineSources = {
  name: "inline sources",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/sources\.js$/ }, ({ resolveDir, path }) =>
      resolve(resolveDir, path) === resolve("web/offline/sources.js") ? { path: resolve("web/offline/sources.inline.js") } : null,
    ),
};

/** Writes the whole site as one page, whose policy lets nothing run but its own script. */
async function writeSingleFile() {
  const [engine, { outputFiles }] = await Promise.all([
    packedEngine(),
    build({
      ...common,
      entryPoints: ["web/app.js"],
      format: "esm",
      outdir: "dist",
      write: false,
      plugins: [inlineSources],
      loader: { ...loader, ".woff2": "dataurl", ".classic.js": "text", ".txt": "text" },
    }),
  ]);
  /** @param {string} ending */
  const output = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
  // esbuild escapes </script>, but an HTML comment in a string could still hide the script's end.
  const [script, styles] = [output(".js").replaceAll("<!--", "\\x3C!--"), output(".css")];
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${sha256(script)}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${sha256(styles)}'`,
    "worker-src blob:; connect-src data:; font-src data:; img-src data: blob:; media-src blob:; base-uri 'none'; form-action 'none'",
  ].join("; ");
  const scripts = `<script type="text/plain" id="engine">${engine.toString("base64")}</script><script type="module">${script}</script>`;
  const page = template
    .replace(/default-src[^"]*/, policy)
    .replace(/\s*<script.*<\/script>/, "")
    .replace(/<link rel="stylesheet".*>/, () => `<style>${styles}</style>`)
    .replace("</body>", () => `${scripts}</body>`);
  writeFileSync("dist/cascadelab.html", page);
}

writeLabIndex();
writeLessons();
writeFileSync("web/generated/licences.txt", licences());
mkdirSync("dist", { recursive: true });
await writeWorker();
await Promise.all([writeSite(), writeSingleFile()]);
