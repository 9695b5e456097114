// Keeps one build of the site, whole, for when there is no network. docs/offline.md gives the rules.
//
// Every file but the page has a hash of its content in its name, so a page finds its own engine or none, in any cache.
// The page itself is part of this script, and so is never served unless all of its files were stored.

/** @type {any} */
const worker = globalThis;

/** Set by tools/bundle.js. `files` gives each file's hash, as for `integrity`. @type {{ id: string, page: string, files: Record<string, string> }} */
const build = worker.BUILD;

/** How long a page may take to come from the network before the stored one is shown. */
const PATIENCE_MS = 3000;

/** @type {string} */
const home = worker.registration.scope;
const family = `cascadelab ${home} `; // several copies may share an origin
const cacheName = family + build.id;

/** The names of this site's caches, the oldest first. */
const cacheNames = async () => (await caches.keys()).filter((name) => name.startsWith(family));

/** @param {string} url */
async function stored(url) {
  for (const name of (await cacheNames()).reverse()) {
    const response = await caches.match(url, { cacheName: name });
    if (response) return response;
  }
  return undefined;
}

/** Stores every file or fails, in which case the browser keeps the last worker and tries again at the next visit. */
async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(
    Object.entries(build.files).map(async ([name, integrity]) => {
      const url = home + name;
      /** @param {RequestCache} mode */
      const download = (mode) => fetch(url, { integrity, cache: mode });
      await cache.put(url, (await stored(url)) ?? (await download("force-cache").catch(() => download("reload"))));
    }),
  );
  await worker.skipWaiting();
}

/** The published page if it comes in time, and else the stored one. @param {Request} request */
async function page(request) {
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  /** @type {Response | undefined} */
  const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => undefined), late]);
  if (fresh && (fresh.ok || fresh.status === 401 || fresh.type === "opaqueredirect")) return fresh;
  return new Response(build.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Deletes earlier builds. While other tabs may still run them, the last two stay. @param {boolean} unused */
async function tidy(unused) {
  if (worker.registration.installing) return;
  const names = await cacheNames();
  const earlier = names.slice(0, Math.max(0, names.indexOf(cacheName)));
  await Promise.all((unused ? earlier : earlier.slice(0, -2)).map((name) => caches.delete(name)));
}

/** Tells a page, which sends the address of its script, whether it is of this build. @param {{ data: string, source: MessagePort }} event */
async function greet({ data, source }) {
  const current = Object.keys(build.files).some((name) => home + name === data);
  await tidy(current && (await worker.clients.matchAll({ type: "window" })).length === 1);
  source.postMessage({ current });
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(greet(event));

worker.onfetch = (/** @type {{ request: Request, respondWith: (response: Promise<Response>) => void }} */ event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/s, "");
  if (request.method !== "GET" || !url.startsWith(home)) return;
  const name = url.slice(home.length);
  if (request.mode === "navigate" && (name === "" || name === "index.html")) event.respondWith(page(request));
  // All else, such as api/, is left to the browser.
  else if (/^[\w.-]+-[A-Z0-9]{8}\.\w+$/.test(name)) event.respondWith(stored(url).then((response) => response ?? fetch(request)));
};
