// Seeded input files of any size. Each function returns a Source, which stands for the file in a request.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { binary } from "../../tools/browser.js";

/** A file that is written when it is first needed. Its name tells its content. */
export class Source {
  static #written = new Set();

  constructor(name, make) {
    Object.assign(this, { name, make });
  }

  pathIn(folder) {
    const path = join(folder, this.name);
    if (!Source.#written.has(path)) writeFileSync(path, this.make(folder));
    Source.#written.add(path);
    return path;
  }
}

export const times = (n, item) => Array.from({ length: n }, (_, i) => item(i));
const lines = (rows) => `${rows.join("\n")}\n`;

/** Uniform numbers in (0, 1), by the generator of Park and Miller. */
export function draws(seed) {
  let state = 20_271 + 7919 * seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/**
 * The edges of a connected network with hubs and neighbourhoods. Each newcomer links to two recent nodes and to two chosen by
 * degree. The ids, from 0, are shuffled by `order`, so that neighbours are not near in memory.
 */
function ties(nodes, order = 1) {
  const [draw, shuffle] = [draws(0), draws(order)];
  const ids = times(nodes, (v) => v);
  for (let v = nodes - 1; v > 0; v--) {
    const other = Math.floor(shuffle() * (v + 1));
    [ids[v], ids[other]] = [ids[other], ids[v]];
  }
  const edges = [[1, 0]];
  for (let v = 2; v < nodes; v++) {
    const recent = () => v - 1 - Math.floor(draw() * Math.min(v, 20));
    const popular = () => edges[Math.floor(draw() * edges.length)][Math.round(draw())];
    for (const u of new Set([recent(), recent(), popular(), popular()])) edges.push([v, u]);
  }
  return edges.map(([u, v]) => [ids[u], ids[v]]).sort(([a, b], [c, d]) => a - c || b - d);
}

function zip(files) {
  const [bodies, directory] = [[], []];
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  let offset = 0;
  for (const [name, text] of Object.entries(files)) {
    const packed = deflateRawSync(text);
    const common = Buffer.concat([Buffer.of(20, 0, 0, 0, 8, 0), words(0, crc32(text), packed.length, text.length, name.length)]);
    bodies.push(Buffer.concat([words(0x04034b50), common, Buffer.from(name), packed]));
    directory.push(
      Buffer.concat([words(0x02014b50), Buffer.of(20, 0), common, Buffer.alloc(10), words(offset), Buffer.from(name)]),
    );
    offset += bodies.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  return Buffer.concat([
    ...bodies,
    listing,
    words(0x06054b50, 0, 0x10001 * bodies.length, listing.length, offset),
    Buffer.alloc(2),
  ]);
}

function workbook(edges) {
  const root = "http://schemas.openxmlformats.org";
  const [main, related] = [`xmlns="${root}/spreadsheetml/2006/main"`, `${root}/officeDocument/2006/relationships`];
  const kind = "application/vnd.openxmlformats-officedocument.spreadsheetml";
  const link = (type, target) =>
    `<Relationships xmlns="${root}/package/2006/relationships"><Relationship Id="r1" Type="${related}/${type}" Target="${target}"/></Relationships>`;
  const row = ([u, v], i) => `<row r="${i + 1}"><c r="A${i + 1}"><v>${u}</v></c><c r="B${i + 1}"><v>${v}</v></c></row>`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="${root}/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="${kind}.sheet.main+xml"/></Types>`,
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${related}"><sheets><sheet name="Edges" sheetId="1" r:id="r1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet ${main}><dimension ref="A1:B${edges.length}"/><sheetData>${edges.map(row).join("")}</sheetData></worksheet>`,
  });
}

function neighbours(n, edges) {
  const lists = times(n, () => []);
  for (const [u, v] of edges) lists[u].push(v);
  return lists;
}

const each = (n, node) => lines(times(n, node));
const over = (edges, edge) => lines(edges.map(([u, v], e) => edge(u, v, e)));

/** How to write a network, by the ending of its file. */
const WRITERS = {
  txt: (_, edges) => over(edges, (u, v) => `${u} ${v}`),
  "txt.gz": (n, edges) => gzipSync(WRITERS.txt(n, edges)),
  ncol: (_, edges) => over(edges, (u, v, e) => `user${u} user${v} 0.${1 + (e % 97)}`),
  adjlist: (n, edges) => lines(neighbours(n, edges).map((list, v) => [v, ...list].join(" "))),
  "matrix.csv": (n, edges) => lines(neighbours(n, edges).map((list) => times(n, (v) => Number(list.includes(v))))),
  mtx: (n, edges) =>
    `%%MatrixMarket matrix coordinate pattern general\n${n} ${n} ${edges.length}\n${over(edges, (u, v) => `${u + 1} ${v + 1}`)}`,
  net: (n, edges) => `*Vertices ${n}\n${each(n, (v) => `${v + 1} "n${v}"`)}*Edges\n${over(edges, (u, v) => `${u + 1} ${v + 1}`)}`,
  gml: (n, edges) =>
    `graph [\n${each(n, (v) => `node [ id ${v} label "n${v}" ]`)}${over(edges, (u, v) => `edge [ source ${u} target ${v} ]`)}]\n`,
  dot: (_, edges) => `graph G {\n${over(edges, (u, v) => `n${u} -- n${v};`)}}\n`,
  graphml: (n, edges) =>
    `<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns"><graph edgedefault="undirected">\n${each(n, (v) => `<node id="n${v}"/>`)}${over(edges, (u, v) => `<edge source="n${u}" target="n${v}"/>`)}</graph></graphml>\n`,
  gexf: (n, edges) =>
    `<?xml version="1.0"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2"><graph defaultedgetype="undirected"><nodes>\n${each(n, (v) => `<node id="${v}" label="n${v}"/>`)}</nodes><edges>\n${over(edges, (u, v, e) => `<edge id="${e}" source="${u}" target="${v}"/>`)}</edges></graph></gexf>\n`,
  json: (n, edges) =>
    JSON.stringify({
      directed: false,
      nodes: times(n, (id) => ({ id })),
      edges: edges.map(([source, target]) => ({ source, target })),
    }),
  xlsx: (_, edges) => workbook(edges),
};

/** A network of about four edges a node. Another `order` gives the same one under other ids. */
export const network = (nodes, ending = "txt", order = 1) =>
  new Source(`network-${nodes}-${order}.${ending}`, () => WRITERS[ending](nodes, ties(nodes, order)));

/** What an operation prints. */
function printed(name, ...args) {
  const text = (folder) => args.map((arg) => (arg instanceof Source ? arg.pathIn(folder) : String(arg)));
  return new Source(name, (folder) => execFileSync(binary, text(folder), { maxBuffer: 1 << 30, stdio: "pipe" }));
}

/** As many small cascades as the network has nodes. */
export const cascades = (nodes, change = 0) =>
  printed(
    `cascades-${nodes}-${change}.csv`,
    "plant",
    network(nodes),
    `--count=${nodes}`,
    "--chance=0.15",
    "--horizon=1",
    `--change=${change}`,
    "--rng=7",
  );

export const formula = (variables) => printed(`formula-${variables}.cnf`, "cnf", `--variables=${variables}`, "--rng=7");
export const code = (bits) => printed(`code-${bits}.alist`, "alist", `--bits=${bits}`, "--rng=7");
export const tree = (leaves, rng) =>
  printed(`tree-${leaves}-${rng}.nwk`, "evolve", `--leaves=${leaves}`, "--sites=1", "--format=newick", `--rng=${rng}`);
export const alignment = (leaves, sites) =>
  printed(
    `alignment-${leaves}-${sites}.fasta`,
    "evolve",
    `--leaves=${leaves}`,
    `--sites=${sites}`,
    "--shortest=0.01",
    "--longest=0.04",
    "--rng=7",
  );

/** An exercise of the first lab, to immunize two nodes, on a generated network. */
export const draft = (nodes) =>
  new Source(`draft-${nodes}.json`, () => {
    const { title, lab, goals } = JSON.parse(readFileSync(new URL("../../web/labs/spread/lesson.json", import.meta.url)));
    const scenario = { network: `preferential,nodes=${nodes},rng=7`, model: "ic", weights: 0.1, seeds: ["0"] };
    const exercises = [{ title, prompt: "Immunize two nodes.", scenario, goal: "shield", budget: 2 }];
    return JSON.stringify({ title, lab, goals, exercises });
  });

export const exercises = (nodes) => printed(`exercises-${nodes}.txt`, "exercises", draft(nodes), "--effort=0");

/** The codes of some students, who all answer differently. */
export const handIns = (students, nodes) =>
  new Source(`hand-ins-${students}-${nodes}.txt`, (folder) => {
    const handIn = (i) => printed("", "handin", exercises(nodes), `--student=S${i}`, `--answers=[["${i + 1}","${i + 2}"]]`);
    return Buffer.concat(times(students, (i) => handIn(i).make(folder)));
  });

/** A table with a header, whose rows are made from their number and a source of uniform numbers. */
function table(name, header, rows, row) {
  const draw = draws(2);
  return new Source(`${name}-${rows}.csv`, () => lines([header, ...times(rows, (i) => row(i, draw))]));
}

/** Three sources for each customer, out of 30 whose popularity is skewed. */
export const market = (customers) =>
  table("market", "source,customer,p", 3 * customers, (i, draw) => [
    `s${10 * (i % 3) + Math.floor(10 * draw() ** 2)}`,
    `c${Math.floor(i / 3)}`,
    (0.01 + 0.4 * draw()).toFixed(3),
  ]);

/** Points in seven overlapping blobs, in four dimensions. */
export const points = (count) =>
  table("points", "a,b,c,d", count, (i, draw) =>
    times(4, (axis) => ((((i % 7) * (axis + 2)) % 5) + draw() + draw() + draw()).toFixed(4)),
  );

/** Short walls at all angles, on a floor that grows with their number. */
export const walls = (count) =>
  table("walls", "x1,y1,x2,y2", count, (_, draw) => {
    const [x, y] = times(2, () => 6 * Math.sqrt(count) * draw());
    return [x, y, x + 8 * draw() - 4, y + 8 * draw() - 4].map((value) => value.toFixed(3));
  });

/** Samples of a chain of 20 bits, each of which tends to copy the last. */
export const samples = (count) =>
  table(
    "samples",
    times(20, (v) => `x${v}`),
    count,
    (_, draw) => {
      let bit = Math.round(draw());
      return times(20, () => {
        bit ^= draw() < 0.3;
        return bit;
      });
    },
  );
