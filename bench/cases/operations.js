// Every operation, in the page and on the command line, at three sizes. Each call is handed its files, so reading counts.
// OPERATIONS=rank,info selects some. PEER_PYTHON names a Python with igraph, SciPy, NetworkX and openpyxl; QuickTree, Clearcut,
// CaDiCaL and Graphviz are found on the PATH.
import { fileURLToPath } from "node:url";
import { binary } from "../../tools/browser.js";
import { round } from "../bench.js";
import { Source } from "../operations/inputs.js";
import { ROWS } from "../operations/table.js";
import { measure } from "../process.js";
import { printRow } from "../seeding.js";

const { OPERATIONS, PEER_PYTHON } = process.env;
const PEERS = fileURLToPath(new URL("../operations/peers.py", import.meta.url));

/** Fails the case, but lets the other rows be timed. */
function fail(message) {
  console.error(`FAILED: ${message}`);
  process.exitCode = 1;
}

function chooseRows() {
  const commands = String(measure(binary, ["--help"]).output).match(/(?<=^ {2})\w+/gm);
  const wanted = OPERATIONS?.split(",");
  const missing = [...commands, ...(wanted ?? [])].filter((name) => name !== "serve" && !ROWS.some(({ op }) => op === name));
  if (missing.length > 0) fail(`bench/operations/table.js has no row for ${missing.join(", ")}.`);
  return ROWS.filter(({ op }) => wanted?.includes(op) ?? true);
}

/** The path of each file of a request, by its field. */
function pathsOf(bench, request) {
  const files = Object.entries(request).filter(([, value]) => value instanceof Source);
  return Object.fromEntries(files.map(([name, source]) => [name, source.pathIn(bench.scratch)]));
}

function onCommandLine(bench, op, request) {
  const fields = bench.write("request.json", JSON.stringify({ ...request, ...pathsOf(bench, request) }));
  return measure(binary, [op, "--request", fields]);
}

async function inPage(bench, op, request) {
  const fields = { ...request };
  for (const [name, path] of Object.entries(pathsOf(bench, request))) fields[name] = await bench.file(path);
  return (await bench.run(op, fields, { repeat: 0, discard: true })).ms;
}

/** The name and time of the fastest peer, or of the baseline, if there is one. */
function rival(bench, { op, beside }, request) {
  if (beside?.baseline) {
    return [`own ${beside.baseline.method}`, onCommandLine(bench, op, { ...request, ...beside.baseline }).ms];
  }
  if (!beside || !PEER_PYTHON) return undefined;
  const [job, ...numbers] = beside;
  const { output } = measure(PEER_PYTHON, [PEERS, job, ...Object.values(pathsOf(bench, request)), ...numbers]);
  return Object.entries(JSON.parse(output)).sort(([, a], [, b]) => a - b)[0];
}

const series = (values) => values.map((value) => Math.round(value).toLocaleString("en")).join(" / ");
const growth = ([, large, larger]) => (larger / large).toFixed(1);

async function timeRow(bench, row) {
  const requests = row.sizes.map((size) => row.request(size));
  const commands = requests.map((request) => onCommandLine(bench, row.op, request));
  const native = commands.map(({ ms }) => ms);

  await bench.freshPage();
  await bench.lab.settled();
  const cold = await inPage(bench, row.op, requests[0]);
  const page = [];
  for (const request of requests) page.push(await inPage(bench, row.op, request));
  const memory = await bench.peakMemory();

  const [peer, peerTime] = rival(bench, row, requests[2]) ?? [];
  printRow(
    row.title.replace(row.op, `\`${row.op}\``),
    `${series(row.sizes)} ${row.unit}`,
    series([cold]),
    series(page),
    series(native),
    `${growth(page)} / ${growth(native)}`,
    series([memory, commands[2].megabytes]),
    peer ? `${peer}, ${series([peerTime])} ms` : "",
    peer ? round(peerTime / native[2]) : "",
  );
}

export default async function (bench) {
  const rows = chooseRows();
  console.log(`A network has about four edges a node. Each figure is one call. The cold call is the small input in a new profile, and
loads the full engine. The command line is timed from start to exit, on all cores. Growth is from the second size to the third.
Peak memory and the peer are at the third size; a peer's time counts its reading, but not the start of Python.\n`);
  const header = [
    "Operation",
    "Sizes",
    "Cold, ms",
    "Page, ms",
    "Command, ms",
    "Growth: page / command",
    "Peak MB: tab / command",
    "Peer or baseline",
    "Its time / command's",
  ];
  printRow(...header);
  printRow(...header.map(() => "---"));
  for (const row of rows) {
    try {
      await timeRow(bench, row);
    } catch (error) {
      fail(`${row.title}: ${error.message}`);
    }
  }
}
