import { readFileSync } from "node:fs";
import { command, expect, Lab, PHONE, test } from "./lab.js";

const fixture = (name) => readFileSync(new URL(`../engine/scenario/testdata/v1/${name}`, import.meta.url), "utf8");
const fragmentOf = (link) => link.trim().replace(/^[^#]*/, "");

/** All that the results panel says, once it is still. */
async function numbers(lab) {
  await lab.settled();
  return (await lab.results.innerText()).replace(/^This run.*$/gm, "");
}

/** The same site in a browser that has never seen it. */
async function stranger(browser, url, options) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
    reducedMotion: "reduce",
    ...options,
  });
  return new Lab(await context.newPage(), url);
}

async function libraryNames(lab) {
  await lab.button("Library").click();
  await expect(lab.page.locator(".library li").or(lab.page.getByText("Nothing is saved yet.")).first()).toBeVisible();
  const names = await lab.page.locator(".library .saved b").allTextContents();
  await lab.button("Close").click();
  return names.map((name) => name.replace(/ open$/, "")).sort();
}

const tokens = (lab) => lab.page.locator(".tokens");

test("a link opens the same numbers, and leaves the visitor's work alone", async ({ lab, page, browser }) => {
  await lab.start();
  await lab.button("Many runs").click();
  await lab.tap("Oak");
  await lab.tap("Willow");
  const seen = await numbers(lab);
  await lab.button("Share").click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  expect(link.length).toBeLessThanOrEqual(300);
  expect(await page.evaluate(() => cascadelab.link())).toBe(link);
  expect(command("scenario", "--link", link).scenario.seeds).toEqual(["Oak", "Willow"]);
  await lab.expectAccessible();
  await lab.shot("share-link");
  await lab.button("QR code").click();
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await lab.shot("share-qr");

  const visitor = await stranger(browser, link);
  await visitor.start();
  expect(await numbers(visitor)).toBe(seen);
  expect(await libraryNames(visitor)).toEqual([]);
  await visitor.tap("Oak");
  await visitor.reload();
  await expect(tokens(visitor)).toContainText("1 of 2 seeds");

  await visitor.page.evaluate((hash) => (location.hash = hash), fragmentOf(link));
  await expect(tokens(visitor)).toContainText("2 of 2 seeds");
  await visitor.tap("Willow");
  expect(await libraryNames(visitor)).toEqual(["Three villages", "Three villages"]);
  await visitor.page.context().close();
});

test("a drawn network keeps its numbers, its stored answer and its picture", async ({ lab, page, browser }) => {
  const nodes = Array.from({ length: 100 }, (_, v) => ({ id: `n${v}`, x: 500 * Math.sin(v * v), y: 300 * Math.cos(v ** 3) }));
  const links = nodes.flatMap(({ id }, v) => [1, 2 + ((v * v) % 37)].map((by) => ({ source: id, target: `n${(v + by) % 100}` })));
  await lab.start();
  await page.evaluate((text) => cascadelab.open("drawn.json", text), JSON.stringify({ nodes, links }));
  await lab.button("Many runs").click();
  await lab.button("Choose for me").click();
  await expect(tokens(lab)).toContainText("2 of 2 seeds");
  const seen = await numbers(lab);
  const link = await page.evaluate(() => cascadelab.link());
  expect(link.length).toBeLessThanOrEqual(2000);

  const visitor = await stranger(browser, link);
  await visitor.start();
  expect(await numbers(visitor)).toBe(seen);
  const [here, there] = [await lab.place("n17"), await visitor.place("n17")];
  expect(Math.hypot(here.x - there.x, here.y - there.y)).toBeLessThan(1);
  // Had the optimiser been asked again, its answer would be stored under another question.
  const labsOf = (url) => command("scenario", "--link", url).scenario.labs;
  expect(labsOf(await visitor.page.evaluate(() => cascadelab.link()))).toEqual(labsOf(link));
  await visitor.page.context().close();
});

test("version 1 opens, and bad links say what is wrong", async ({ lab, page }) => {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${lab.url}blank`);
  await page.evaluate(
    async (stores) => {
      const request = indexedDB.open("cascadelab", 1);
      request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(stores)) {
          const store = request.result.createObjectStore(name);
          const stored = (value) => (name === "blobs" ? Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0)) : value);
          for (const [key, value] of Object.entries(records)) store.put(stored(value), key);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
    },
    JSON.parse(fixture("database.json")),
  );

  const drawn = fragmentOf(fixture("drawn.link"));
  await page.goto(lab.url + drawn.slice(0, -30));
  await expect(page.getByRole("alert")).toContainText("This link is cut short");
  await expect(page.locator(".network-button")).toContainText("Friends6 nodes, 6 arrows");
  const fromDatabase = await numbers(lab);
  expect(await libraryNames(lab)).toEqual(["Marriages", "Six friends"]);

  for (const [fragment, message] of [
    ["#v2.AAAA", "newer Cascade Lab"],
    [`${drawn.slice(0, -5)}AAAAA`, "damaged"],
    ["#<script>alert(1)</script>", "not a Cascade Lab link"],
  ]) {
    await page.goto(lab.url + fragment);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await page.goto(lab.url + fragmentOf(fixture("named.link")));
  await expect(page.locator(".network-button")).toContainText("Small world60 nodes, 120 edges");
  await page.goto(lab.url + drawn);
  await expect(page.locator(".network-button")).toContainText("Friends");
  expect(await numbers(lab)).toBe(fromDatabase);
});

test("a scenario file and a backup open again", async ({ lab, page }) => {
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), lab.button(name).click()]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  };
  await lab.start();
  await lab.tap("Oak");
  await lab.drop("backup.cascadelab", fixture("backup.cascadelab"));
  await expect(page.getByText("Added 2 scenarios to the library.")).toBeVisible();
  await lab.settled();
  await lab.button("Share").click();
  await lab.button("File").click();
  const [file, original] = [JSON.parse(await saved("Save the scenario file")), JSON.parse(fixture("drawn.cascadelab"))];
  expect(file).toMatchObject(original);
  await lab.button("Close").click();

  await lab.button("Library").click();
  await lab.shot("share-library");
  const backup = await saved("Back up");
  await lab.button("Clear all").click();
  await lab.button("Delete everything").click();
  await expect(page.getByText("Nothing is saved yet.")).toBeVisible();
  await lab.button("Close").click();
  await lab.drop("library.cascadelab", backup);
  await expect(page.getByText("Added 3 scenarios to the library.")).toBeVisible();
  await lab.drop("renamed.json", backup);
  await expect(page.getByText("The library already has all of this backup.")).toBeVisible();
  await lab.drop("half.cascadelab", backup.subarray(0, 2000));
  await expect(page.getByRole("alert")).toContainText("cut short");
  expect(await libraryNames(lab)).toEqual(["Marriages", "Six friends", "Three villages"]);
});

test("an embed hides controls, answers its page and saves nothing", async ({ lab, page }) => {
  await lab.start();
  await lab.tap("Oak");
  await lab.button("Share").click();
  await lab.button("Embed").click();
  for (const name of ["All of Results", "Network"]) await page.getByRole("checkbox", { name, exact: true }).check();
  const snippet = await page.getByRole("textbox", { name: "Embed code" }).inputValue();
  await lab.shot("share-embed-dialog");

  await page.route("**/course", (route) => route.fulfill({ contentType: "text/html", body: snippet }));
  await page.goto(`${lab.url}course`);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".tokens")).toContainText("1 of 2 seeds");
  await expect(frame.getByRole("heading", { name: "Budget" })).toBeVisible();
  await expect(frame.getByRole("heading", { name: "Network", exact: true })).toBeHidden();
  await expect(frame.locator(".panel.results")).toBeHidden();
  await lab.shot("share-embed");
  const ask = (method, ...args) =>
    page.evaluate(
      (message) =>
        new Promise((resolve) => {
          addEventListener("message", ({ data }) => data.id === message.id && resolve(data));
          frames[0].postMessage(message, location.origin);
        }),
      { cascadelab: method, id: Math.random(), args },
    );
  expect((await ask("open", "pair.txt", "a b\nb c")).result.nodes).toBe(3);
  expect((await ask("link")).result).toContain(`${lab.url}#v1.`);
  expect((await ask("constructor")).error).toContain("no call");

  await lab.start();
  expect(await libraryNames(lab)).toEqual(["Three villages"]);
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("the Share dialog fits", async ({ lab, page }) => {
    await lab.start();
    await lab.shot("share-phone-page");
    await lab.button("Share").tap();
    await expect(lab.button("Copy")).toBeInViewport({ ratio: 1 });
    await lab.shot("share-phone");
    await lab.button("Copy").tap();
    await expect(lab.button("Copied")).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
