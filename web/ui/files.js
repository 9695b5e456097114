// Files in and out of the page.
import { FolderOpen } from "lucide-static";
import { useLayoutEffect, useRef } from "preact/hooks";
import { runQuick } from "../engine/client.js";
import { cell } from "../state/cell.js";
import { Button } from "./buttons.js";
import { html } from "./html.js";
import { complain, withdrawComplaints } from "./notices.js";

/** @typedef {{ name: string, data: Uint8Array }} LoadedFile */

/** As in engine/api, so that a larger file is refused before it is read into memory. */
const MAX_FILE_MB = 1024;

/** @param {File} file @returns {Promise<LoadedFile>} */
async function readFile(file) {
  if (file.size > MAX_FILE_MB * 2 ** 20)
    throw new Error(`${file.name} is larger than ${MAX_FILE_MB} MB, the most that can be read`);
  return { name: file.name, data: new Uint8Array(await file.arrayBuffer()) };
}

/** Reads files and hands them over. An error is shown to the user. @param {Iterable<File>} files @param {(...files: LoadedFile[]) => unknown} take */
export async function takeFiles(files, take) {
  try {
    const loaded = await Promise.all([...files].map(readFile));
    withdrawComplaints();
    if (loaded.length > 0) await take(...loaded);
  } catch (error) {
    complain(error);
  }
}

/** A button that picks a file. If `onFile` throws, the user is told why. @param {{ onFile: (...files: LoadedFile[]) => unknown, multiple?: boolean, children: import("./html.js").Children } & Record<string, any>} props */
export function FileButton({ onFile, multiple, ...rest }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const onChange = ({ currentTarget }) => {
    takeFiles([...(currentTarget.files ?? [])], onFile);
    currentTarget.value = "";
  };
  return html`<${Button} icon=${FolderOpen} ...${rest} onClick=${() => input.current?.click()} />
    <input ref=${input} type="file" hidden multiple=${multiple} onChange=${onChange} />`;
}

/** Who gets the files that are dropped on the page, when not the network reader. */
export const dropTaker = cell(/** @type {((...files: LoadedFile[]) => unknown) | null} */ (null));

/** Takes dropped files while the component is shown: for a lab whose own files are not networks. @param {(...files: LoadedFile[]) => unknown} take */
export function useDrop(take) {
  const latest = useRef(take);
  latest.current = take;
  useLayoutEffect(() => {
    const before = dropTaker.get();
    dropTaker.set((...files) => latest.current(...files));
    return () => dropTaker.set(before);
  }, []);
}

/** @param {string} name @param {string | Uint8Array | Blob} content */
export function download(name, content) {
  const url = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Saves a table, followed by the parameters that made it, as CSV that is safe in a spreadsheet.
 * @param {string} name @param {string[]} header @param {unknown[][]} rows @param {Record<string, unknown>} [parameters]
 */
export async function downloadCSV(name, header, rows, parameters = {}) {
  /** @param {unknown} value */
  const text = (value) => (typeof value === "object" && value ? JSON.stringify(value) : String(value ?? ""));
  const facts = Object.entries(parameters).flatMap(([key, value]) => (value === undefined ? [] : [[key, text(value)]]));
  const sheet = await runQuick("csv", { facts, tables: [{ name, header, rows: rows.map((row) => row.map(text)) }] });
  download(name, `\uFEFF${sheet.text}`); // the mark makes Excel read it as UTF-8
}

/** What the open lab offers in the Export menu. */
export const labExports = cell(/** @type {{ label: string, save: () => unknown }[]} */ ([]));

/** Adds an entry to the Export menu while there is something to save. @param {string} label @param {(() => unknown) | null | undefined | false} save */
export function useExport(label, save) {
  const latest = useRef(save);
  latest.current = save;
  useLayoutEffect(() => {
    if (!save) return;
    const entry = { label, save: () => (latest.current ? latest.current() : undefined) };
    labExports.set([...labExports.get(), entry]);
    return () => labExports.set(labExports.get().filter((other) => other !== entry));
  }, [label, Boolean(save)]);
}
