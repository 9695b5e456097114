// The notices that must travel with the built site: its own, and those of the code, fonts and data inside it.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** Development packages of which something is bundled. */
const BUNDLED = ["@fontsource-variable/inter", "@fontsource/stix-two-math", "lucide-static"];

/** @param {string[]} args */
const go = (...args) => execFileSync("go", args, { encoding: "utf8" }).trim();

/** The texts of a file, or of all files in a folder. @param {string} path @returns {string[]} */
const textsAt = (path) =>
  statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => textsAt(join(path, name))) : [readFileSync(path, "utf8")];

/** @param {string} title @param {string[]} texts */
const section = (title, texts) => `${"=".repeat(78)}\n${title}\n${"=".repeat(78)}\n\n${texts.join("\n\n").trim()}\n\n`;

/** @param {string} title @param {string} folder */
function noticesIn(title, folder) {
  const names = readdirSync(folder).filter((name) => /^(third_party_)?(licen[sc]es?|copying|notice|patents)\b/i.test(name));
  if (names.length === 0) throw new Error(`${title} has no licence file in ${folder}`);
  return section(
    title,
    names.flatMap((name) => textsAt(join(folder, name))),
  );
}

function npmPackages() {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  return Object.entries(packages).flatMap(([folder, { dev, version }]) => {
    const name = folder.replace(/.*node_modules\//, "");
    return name && (!dev || BUNDLED.includes(name)) && existsSync(folder) ? [noticesIn(`${name} ${version}`, folder)] : [];
  });
}

/** A module that no build has needed has not been downloaded, and has no folder. */
function goModules() {
  const paths = readFileSync("go.mod", "utf8").match(/\S+(?= v\d)/g) ?? [];
  const modules = go("list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}", ...paths).split("\n");
  return modules.map((line) => line.split("\t")).flatMap(([title, folder]) => (folder ? [noticesIn(title, folder)] : []));
}

/** Some distributions of Go leave out its licence, which is word for word that of its own modules. */
function goItself() {
  const root = go("env", "GOROOT");
  return noticesIn("Go", existsSync(join(root, "LICENSE")) ? root : go("list", "-m", "-f", "{{.Dir}}", "golang.org/x/text"));
}

export const licences = () =>
  [
    section("Cascade Lab", textsAt("LICENSE")),
    section("The built-in networks", textsAt("engine/catalog/data/NOTICE.md")),
    goItself(),
    ...goModules(),
    ...npmPackages(),
  ]
    .join("")
    .replace(/^/, "\uFEFF"); // so that it is read as UTF-8 whatever the host says
