// Bringing networks and files into the scenario. If one cannot be read, the open scenario stays as it was.
import { run, runQuick } from "../engine/client.js";
import { useCell } from "./cell.js";
import { networkOf } from "./network.js";
import { blankScenario, commit, newId, work } from "./scenario.js";

/** @import { Drawing, FileField, Scenario } from "../generated/operations.js" */
/** @import { Request } from "../engine/client.js" */

let opening = new AbortController();

/** Reads and lays out a network, abandoning any that is still being opened. @param {Request<"open">} request */
function read(request) {
  opening.abort();
  opening = new AbortController();
  return run("open", request, { signal: opening.signal });
}

/** Of all that the labs hold, only the open one's `topic` goes along to another network. @param {Scenario} scenario */
const keptOf = ({ lab, labs }) => (labs[lab]?.topic ? { [lab]: { topic: labs[lab].topic } } : {});

/**
 * Starts a new scenario on a drawing, in the same lab and model. The one before stays in the library.
 * @param {Drawing} drawing
 * @param {string} title
 * @param {Partial<Scenario>} [fields]
 */
export function showDrawing(drawing, title, fields = {}) {
  const { lab, model } = work.get().scenario;
  const scenario = { ...blankScenario({ title, hash: drawing.hash }), lab, model, labs: keptOf(work.get().scenario), ...fields };
  commit({ id: newId(), scenario, network: networkOf(drawing), files: {} });
}

/**
 * Opens a file as a new scenario.
 * @param {FileField} file
 * @param {Request<"open">} [reading] how to read it
 * @param {Partial<Scenario>} [fields] for the new scenario
 */
export async function openFile(file, reading = {}, fields = {}) {
  const drawing = await read({ ...reading, file });
  showDrawing(drawing, file.name, fields);
  return drawing.info;
}

/**
 * Opens a network of the catalogue as a new scenario.
 * @param {string} source such as "grid,rows=20"
 * @param {string} title
 * @param {Partial<Scenario>} [fields] for the new scenario
 */
export async function openNamed(source, title, fields = {}) {
  const drawing = await read({ network: source });
  const before = work.get();
  const { lab, model, weights } = before.scenario;
  const keepsWeights = model === "ic" && weights !== "file" && !drawing.info.weighted;
  const blank = blankScenario({ title, source, hash: drawing.hash });
  const scenario = { ...blank, lab, model, labs: keptOf(before.scenario), weights: keepsWeights ? weights : "", ...fields };
  const next = { id: newId(), scenario, network: networkOf(drawing), files: {} };
  // Trying one example after another should not fill the library, so a scenario with no choices in it is replaced.
  const { network, seeds, immunized, cut, moved, labs, files, name } = before.scenario;
  const unset = JSON.stringify(labs) === JSON.stringify(keptOf(before.scenario));
  const empty = unset && [seeds, immunized, cut, moved, files].every((part) => Object.keys(part).length === 0);
  if (network.source && name === network.title && empty) next.id = before.id;
  commit(next, `open ${source.split(",")[0]}`);
}

/**
 * Replaces the network of the open scenario with an edited one, keeping the view.
 * @param {Drawing} drawing
 * @param {Partial<Scenario>} [fields] such as the seeds that are left
 * @param {string} [frame] another one fits the view again
 */
export function replaceNetwork(drawing, fields = {}, frame = work.get().network.frame) {
  const now = work.get();
  const network = { title: now.scenario.network.title, hash: drawing.hash };
  commit({
    ...now,
    scenario: { ...now.scenario, network, ...fields },
    network: networkOf(drawing, frame),
    untouched: false,
  });
}

/**
 * Keeps a lab's file with the scenario, or drops it. Let the engine read the file first, so that a bad one replaces nothing.
 * @param {string} key such as "sat.formula"
 * @param {{ name: string, data: Uint8Array } | null} file
 * @param {Partial<Scenario>} [fields] to change in the same step, such as `{ labs: labsWith(…) }`
 */
export async function attachFile(key, file, fields = {}) {
  const added = file && { name: file.name, hash: (await runQuick("hash", { file })).hash };
  const now = work.get();
  const { [key]: _, ...named } = now.scenario.files;
  if (added) named[key] = added;
  const bytes = file && added ? { ...now.files, [added.hash]: file.data } : now.files;
  const files = Object.fromEntries(Object.values(named).map(({ hash }) => [hash, bytes[hash]]));
  commit({ ...now, scenario: { ...now.scenario, ...fields, files: named }, files, untouched: false });
}

/** The file that `attachFile` keeps under a key, ready for a request. @param {string} key */
export function useFile(key) {
  const { scenario, files } = useCell(work);
  const named = scenario.files[key];
  return named ? { name: named.name, data: files[named.hash] } : undefined;
}
