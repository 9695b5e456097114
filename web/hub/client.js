// Requests to the hub, which docs/hub.md lists. Nothing here runs until the user opens something that could use it.
import { useEffect } from "preact/hooks";
import { cell, useCell } from "../state/cell.js";

/** @typedef {{ linkLength: number, classSeconds: number, batch: number, pollSeconds: number, lagSeconds: number }} Limits */
/** @typedef {{ code: string, title: string, expires: string }} ClassInfo */
/** @typedef {ClassInfo & { key: string }} OwnClass */

const PATIENCE_MS = 30_000;

export class HubError extends Error {
  /** @param {string} message @param {number} status 0 if no hub answered @param {boolean} [passing] another try may go better */
  constructor(message, status, passing = status === 429 || (status >= 500 && status !== 507)) {
    super(message);
    this.status = status;
    this.passing = passing;
  }
}

/**
 * The hub's answer: a value if it is JSON, and else text.
 * @param {"GET" | "POST" | "DELETE"} method @param {string} path under api/ @param {{ body?: string, secret?: string }} [options]
 */
export async function ask(method, path, { body, secret } = {}) {
  /** @type {Record<string, string>} */
  const headers = secret ? { Authorization: `Bearer ${encodeURIComponent(secret)}` } : {};
  let response, type, answer;
  try {
    response = await fetch(`api/${path}`, { method, body, headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    type = response.headers.get("Content-Type")?.split(";")[0];
    answer = await (type === "application/json" ? response.json() : response.text());
  } catch {
    throw new HubError("the hub does not answer; check your connection, and try again", 0, true);
  }
  if (typeof answer?.error === "string") throw new HubError(answer.error, response.status);
  if (response.status >= 500)
    throw new HubError(`the hub failed with status ${response.status}; try again later`, response.status);
  // Some static hosts answer every address with the page.
  if (!response.ok || type === "text/html") throw new HubError("this site has no hub, so ask for the full link", 0);
  return answer;
}

const limits = cell(/** @type {Limits | null} */ (null));

async function findHub() {
  if (limits.get() || !location.protocol.startsWith("http")) return;
  const found = await ask("GET", "hub").catch(() => null);
  if (found?.hub === "cascadelab" && found.version === 1) limits.set(found.limits);
}

/** The hub's limits, or null while no hub has answered. */
export function useHub() {
  useEffect(() => void findHub(), []);
  return useCell(limits);
}

/** A code or a key in groups of four, for the eye. @param {string} code */
export const grouped = (code) => code.toUpperCase().replace(/(.{4})(?!$)/g, "$1-");

/** What the leaderboard calls a student while it hides names. @param {string} student */
export const aliasOf = (student) => `Student ${student.slice(0, 4).toUpperCase()}`;

/** The letters and digits of what was typed. @param {string} text */
export const ungrouped = (text) => text.replace(/[^a-z0-9]/gi, "").toLowerCase();
