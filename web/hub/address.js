import { run } from "../engine/client.js";
import { notify } from "../ui/notices.js";
import { ask, ungrouped } from "./client.js";
import { rememberJoining } from "./memory.js";
import { insist } from "./retry.js";

/** @import { ClassInfo } from "./client.js" */

/** How long to keep trying, while the visitor has nothing else to look at. */
const OPENING_SECONDS = 4;

/** The class with a join code, and the id of its set of exercises. @param {string} code as it was typed */
export async function findClass(code) {
  if (!ungrouped(code)) throw new Error("type the class's join code");
  /** @type {ClassInfo & { link: string }} */
  const found = await insist(() => ask("GET", `classes/${ungrouped(code)}`), OPENING_SECONDS);
  const { id } = await run("exerciseSet", { link: found.link });
  return { ...found, setId: id };
}

/** The fragment that `#s=ID` or `#join=CODE` stands for. @param {string} hash @returns {Promise<string>} */
export async function expand(hash) {
  const [kind, name] = hash.replaceAll("%20", "").split("=");
  if (kind === "#s") return insist(() => ask("GET", `links/${ungrouped(name) || "-"}`), OPENING_SECONDS);
  const { setId, code, title, link } = await findClass(name);
  rememberJoining(setId, code);
  notify(`You have joined “${title}”. Nothing is sent until you hand in.`);
  return link;
}
