// The open scenario as a link, and links as scenarios.
import { run } from "../engine/client.js";
import { workOf } from "../state/library.js";
import { commit, newId, restart, work, workAsShown } from "../state/scenario.js";
import { complain, withdrawComplaints } from "../ui/notices.js";

/** @import { Work } from "../state/scenario.js" */

/** Past this many characters, mail and chat programs begin to cut links. */
export const LONG_LINK = 2000;

/** This page's address, without a link or an embed's options. */
export const siteAddress = () => location.href.replace(/[?#].*/s, "");

/** Whether this page's address leads nowhere from another computer. */
export const isLocal = () => location.protocol === "file:" || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** The fields that describe some work to the operations `link` and `scenario`, which also need its network. @param {Pick<Work, "scenario" | "files">} item */
export const describeWork = ({ scenario, files }) => ({
  settings: JSON.stringify(scenario),
  files: Object.entries(files).map(([name, data]) => ({ name, data })),
});

/** An absolute URL that opens some work. It is rejected if that is too large. @param {Omit<Work, "id">} [item] */
export async function linkTo(item = workAsShown()) {
  const { link } = await run("link", { ...describeWork(item), site: siteAddress() }, { network: item.network, alone: true });
  return link;
}

/** What a link holds, as new work that is saved only once it is changed. @param {string} link @param {AbortSignal} [signal] @returns {Promise<Work>} */
export async function workOfLink(link, signal) {
  const { scenarios, blobs } = await run("unpack", { link }, { signal });
  return { ...(await workOf(newId(), JSON.parse(scenarios[0]), blobs)), untouched: true };
}

/** A short link or a class's join code, which the hub turns into a link. */
const ON_HUB = /^#(s|join)=/;

/** Whether the address holds a link, whole or not. Other fragments of the form `name=value` are left to others. */
export const addressHasLink = () => /^#(v\d|[^=]+$)/.test(location.hash) || ON_HUB.test(location.hash);

let following = new AbortController();

/**
 * The link stays in the address bar while its scenario is unchanged and therefore unsaved, so that it can be copied, bookmarked and reloaded.
 * After the first change it goes, and a reload finds the changed work in the library.
 * @param {string} id @param {AbortSignal} signal
 */
function keepAddressUntilChanged(id, signal) {
  const { hash } = location;
  const stop = work.subscribe(() => {
    const now = work.get();
    if (now.id === id && now.untouched) return;
    stop();
    if (location.hash === hash) history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  });
  signal.addEventListener("abort", stop);
}

/**
 * Opens the link in the address as a new scenario, or tells the visitor why it cannot.
 * @param {() => Promise<unknown>} [otherwise] what to open in place of a bad link
 */
export async function followAddress(otherwise) {
  following.abort();
  following = new AbortController();
  const { signal } = following;
  try {
    const { hash } = location;
    const link = ON_HUB.test(hash) ? await (await import("../hub/address.js")).expand(hash) : hash;
    const linked = await workOfLink(link, signal);
    if (signal.aborted) return;
    withdrawComplaints();
    (otherwise ? restart : commit)(linked);
  } catch (error) {
    complain(error);
    if (!signal.aborted) await otherwise?.();
  }
  if (!signal.aborted) keepAddressUntilChanged(work.get().id, signal);
}
