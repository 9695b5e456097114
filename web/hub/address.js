import { ask, ungrouped } from "./client.js";

/** The fragment that an address of the hub stands for. @param {string} hash */
export const expand = (hash) => ask("GET", `links/${ungrouped(hash.slice(hash.indexOf("="))) || "-"}`);
