import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, Lab, test } from "./lab.js";

const dist = new URL("../dist/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const built = () =>
  new Map(readdirSync(new URL("site", dist)).map((name) => [name, readFileSync(new URL(`site/${name}`, dist))]));

/** The same site as a later release would be: another script, under another name, which says that it is the new one. */
function nextRelease(files) {
  const hash = (content) => createHash("sha256").update(content).digest("base64");
  const script = [...files.keys()].find((name) => /^app-.*\.js$/.test(name));
  const changed = `${files.get(script)};window.release = 2;`;
  const next = new Map(files).set("app-RELEASE2.js", changed);
  next.delete(script);
  for (const name of ["index.html", "service-worker.js"]) {
    const text = String(files.get(name))
      .replaceAll(script, "app-RELEASE2.js")
      .replace(hash(files.get(script)), hash(changed));
    next.set(name, text.replace('{"id":"', '{"id":"2'));
  }
  return next;
}

/** A plain static host, under a sub-path. Its files can be replaced, and it can be taken down. */
async function staticHost(files) {
  const host = { files, down: false, asked: [] };
  const server = createServer((request, response) => {
    if (host.down) return request.socket.destroy();
    const name = request.url.replace(/^\/course\/lab\/|\?.*/g, "") || "index.html";
    host.asked.push(name);
    const content = host.files.get(name);
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(host, {
    url: `http://127.0.0.1:${server.address().port}/course/lab/`,
    stop: () => server.close().closeAllConnections(),
  });
}

/** Needs both a lab's script and the full engine. */
async function useAnotherLab(lab) {
  await lab.page.locator(".lab-switch").click();
  await lab.page.locator('.lab-list button[aria-current="false"]').first().click();
  await expect(lab.page.locator(".workspace")).toBeVisible();
  expect((await lab.page.evaluate(() => cascadelab.run("bounds", { seeds: ["Oak"] }))).upper).toBeGreaterThan(1);
}

test.describe("the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("keeps the site for when there is no network, and updates it whole", async ({ lab, page, context }) => {
    const first = built();
    const host = await staticHost(first);
    const release = () => page.evaluate(() => window.release ?? 1);
    const cached = () => page.evaluate(async () => (await caches.keys()).length);
    /** Asks for an update, and gives the state that the new worker ends in. */
    const update = () =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!/activated|redundant/.test(worker.state)) await new Promise((resolve) => (worker.onstatechange = resolve));
        return worker.state;
      });

    lab.url = host.url;
    const loaded = new Set(["index.html"]); // by the page, and not by its service worker
    page.on("request", (request) => loaded.add(request.url().replace(host.url, "")));
    await lab.start();
    const firstScreen = [...loaded].filter((name) => first.has(name));
    expect(firstScreen.filter((name) => name.startsWith("core"))).toHaveLength(1);
    expect(firstScreen.filter((name) => name.startsWith("full"))).toEqual([]);
    expect(firstScreen.reduce((sum, name) => sum + gzipSync(first.get(name)).length, 0)).toBeLessThan(2.5e6);
    await lab.tap("Oak");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.evaluate(() => fetch("api/anything"));
    expect(host.asked).toContain("api/anything");

    // A release that is published only in part is not taken.
    host.files = nextRelease(first).set("app-RELEASE2.js", "<p>Not here yet</p>");
    expect(await update()).toBe("redundant");
    host.down = true;
    await lab.reload();
    expect(await release()).toBe(1);
    await expect(page.locator(".tokens")).toContainText("1 of 2 seeds");

    Object.assign(host, { files: nextRelease(first), down: false, asked: [] });
    expect(await update()).toBe("activated");
    expect(host.asked.filter((name) => name.endsWith(".wasm"))).toEqual([]); // they have not changed
    await expect(page.getByText("A new version of Cascade Lab is ready.")).toBeVisible();
    host.down = true;
    await context.setOffline(true);
    await useAnotherLab(lab); // the old page lives on, with its own files
    expect(await cached()).toBe(2);
    await Promise.all([page.waitForEvent("load"), lab.button("Reload").click()]);
    await page.evaluate(() => cascadelab.ready);
    expect(await release()).toBe(2);
    await expect.poll(cached).toBe(1);
    host.stop();
  });
});

test("the single file works from the disk, with no network", async ({ lab, page, context }) => {
  const outside = [];
  context.on("request", (request) => /^(file:.*cascadelab\.html|blob:|data:)/.test(request.url()) || outside.push(request.url()));
  lab.url = new URL("cascadelab.html", dist).href;
  await lab.start();
  await lab.tap("Oak");
  await expect(lab.results).toContainText("over 10,000 runs");
  await lab.reload();
  await expect(page.locator(".tokens")).toContainText("1 of 2 seeds");
  const link = await page.evaluate(() => cascadelab.link());
  await useAnotherLab(lab);
  await lab.shot("single-file");

  const other = new Lab(await context.newPage(), link);
  await other.start();
  await other.tap("Willow");
  await expect(other.page.locator(".tokens")).toContainText("2 of 2 seeds");
  await other.button("Keys and gestures").click();
  const [notices] = await Promise.all([context.waitForEvent("page"), other.page.getByRole("link", { name: "Licences" }).click()]);
  for (const holder of ["preact", "Gonum", "Go Authors", "Open Font License"])
    await expect(notices.locator("body")).toContainText(holder);
  expect(outside).toEqual([]);
});
