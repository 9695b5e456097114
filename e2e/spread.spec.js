import { readFileSync } from "node:fs";
import { command, expect, needData, PHONE, test } from "./lab.js";

const VILLAGE = ["--network", "village", "--model", "ic", "--weights", 0.25];
const reach = (lab) => lab.results.locator(".outcome:not(.stale) .stat b").first();
const meanOf = (...flags) => command("spread", ...VILLAGE, ...flags).mean.toFixed(1);

test("the first screen is drawn before the engine loads, and keeps an early tap", async ({ lab, page }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.goto(lab.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Pick 2 people to start a rumour. How far can it spread?");
  await lab.tap("Oak");
  await expect(page.locator(".tokens")).toHaveText("1 of 2 seeds");
  release();
  await expect(reach(lab)).toHaveText(meanOf("--seeds", "Oak"));
});

test("the two hubs lose to the optimiser, and every step can be undone", async ({ lab, page }) => {
  await lab.start();
  await lab.tap("Oak");
  await lab.tap("Elm");
  await expect(lab.results).toContainText(/Greedy reaches 2\.\d+ more than you/);
  await expect(page.getByTestId("certificate")).toContainText("Greedy reaches at least");
  await lab.shot("spread");
  await lab.expectAccessible();

  await lab.tap("Fig");
  await expect(page.locator(".notice")).toContainText("The budget of 2 seeds is spent");
  await lab.button("Dismiss").click();
  await lab.button("Immunize").click();
  await lab.tap("Ash");
  await lab.button("Cut").click();
  const [a, b] = [await lab.place("Yew"), await lab.place("Palm")];
  await page.mouse.click((a.x + b.x) / 2, (a.y + b.y) / 2);
  await expect(reach(lab)).toHaveText(meanOf("--seeds", "Oak,Elm", "--immunized", "Ash", "--cut", "Yew,Palm"));
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  await expect(reach(lab)).toHaveText(meanOf("--seeds", "Oak,Elm"));
  await page.keyboard.press("Control+Shift+z");
  await expect(reach(lab)).toHaveText(meanOf("--seeds", "Oak,Elm", "--immunized", "Ash"));

  await lab.button("Choose for me").click();
  await expect(page.getByTestId("certificate")).toContainText("These seeds reach at least");
  const { seeds } = command("seeds", ...VILLAGE, "--k", 2, "--immunized", "Ash");
  expect(String(await lab.export("Seeds (CSV)"))).toContain(`1,${seeds[0]},${seeds[0]}\n2,${seeds[1]}`);
  await lab.button("Next seed").click();
  await expect(lab.results).toContainText(/The best next seeds\s*(Juniper|Willow)/);
});

test("a run is found, stepped and explained from the keyboard", async ({ lab, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce", colorScheme: "dark" });
  await lab.start();
  await lab.button("Threshold").click();
  await lab.visit("Oak");
  await page.keyboard.press("Enter");
  const { steps, trace } = command("trace", "--network", "village", "--seeds", "Oak");
  const status = page.locator(".transport output");
  await expect(status).toContainText(`of ${trace.active.length - 1}`);
  for (const _ of trace.active) await page.keyboard.press(",");
  await expect(status).toContainText("Round 0");
  await lab.visit(steps.node[1]);
  await expect(page.locator(".card")).toContainText(/0 of \d+ neighbours active.*needs/);
  await page.keyboard.press(".");
  await expect(status).toContainText(`${trace.active[1]} reached`);
  await expect(page.locator(".card")).toContainText(/Round 1: 1 of \d+ neighbours active.*needed/);
  await lab.visit("Willow");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".card b")).toHaveText("Poplar");
  await lab.expectAccessible();
});

test("a dragged node stays where it was put, and the view pans and zooms", async ({ lab, page }) => {
  await lab.start();
  const drag = async ({ x, y }, right) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + right, y, { steps: 3 });
    await page.mouse.up();
  };
  const gap = async () => (await lab.place("Elm")).x - (await lab.place("Oak")).x;
  const before = await gap();
  await drag(await lab.place("Elm"), 60);
  await lab.reload();
  expect(Math.abs((await gap()) - before - 60)).toBeLessThan(2);
  const oak = await lab.place("Oak");
  await drag({ x: 240, y: 200 }, 40);
  await expect.poll(async () => Math.round((await lab.place("Oak")).x - oak.x)).toBe(40);
  await lab.button("Zoom in").click();
  await expect.poll(async () => ((await gap()) / (before + 60)).toFixed(1)).toBe("1.4");
});

test("a picture that was mended after taps is the one that is painted afresh", async ({ lab, page }) => {
  await lab.start();
  const ring = Array.from({ length: 500 }, (_, v) => `${v} ${(v + 1) % 500}\n${v} ${(7 * v) % 500}`);
  await page.evaluate((text) => cascadelab.open("ring.txt", text), ring.join("\n"));
  await lab.button("Immunize").click();
  for (const id of ["10", "200", "10"]) await lab.tap(id);
  const pixels = async () => {
    await page.mouse.move(0, 0);
    await lab.settled();
    return page
      .locator(".surface > canvas")
      .evaluateHandle((it) => it.getContext("2d").getImageData(0, 0, it.width, it.height).data);
  };
  const mended = await pixels();
  await lab.button("Dark theme").click();
  await lab.settled();
  await lab.button("Light theme").click();
  const differing = ([a, b]) => a.filter((value, i) => Math.abs(value - b[i]) > 60 && a[i | 3] + b[i | 3] > 100).length;
  expect(await page.evaluate(differing, [mended, await pixels()])).toBe(0);
});

test("NetHEPT is dropped, seeded and immunized, and is all there after a reload", async ({ lab, page }) => {
  const path = needData("graphs/nethept.txt.gz");
  await lab.start();
  await lab.drop("nethept.txt.gz", readFileSync(path));
  await expect(page.locator(".network-button")).toContainText("15,233 nodes");
  await lab.button("Choose for me").click();
  await lab.settled();
  const { seeds } = command("seeds", path, "--model", "ic", "--k", 50);
  await expect(page.locator(".transport output")).toContainText("reached");
  await lab.button("Immunize").click();
  await page.getByLabel("Find a node").fill("1000");
  await page.keyboard.press("Enter");
  await expect(page.locator(".card b")).toHaveText("1000");
  await page.keyboard.press("Enter");
  await expect(page.locator(".tokens")).toHaveText("1 of 50 vaccines");
  await lab.reload();
  const saved = String(await lab.export("Seeds (CSV)"));
  expect(saved.match(/^\d+,\d+/gm).map((row) => row.split(",")[1])).toEqual(seeds);
  expect(saved).toContain('immunized,"[""1000""]"');
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a tap near a node seeds it, and two fingers zoom", async ({ lab, page }) => {
    await lab.start();
    const pear = await lab.place("Pear");
    await page.touchscreen.tap(pear.x - 16, pear.y + 4);
    await expect(reach(lab)).toHaveText(meanOf("--seeds", "Pear"));
    await lab.shot("spread-phone");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const oak = await lab.place("Oak");
    const touch = await page.context().newCDPSession(page);
    for (const [type, apart] of [
      ["touchStart", 30],
      ["touchMove", 45],
      ["touchMove", 60],
    ]) {
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [-apart, apart].map((dx) => ({ x: 195 + dx, y: oak.y })),
      });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect
      .poll(async () => (((await lab.place("Pear")).x - (await lab.place("Oak")).x) / (pear.x - oak.x)).toFixed(1))
      .toBe("2.0");
    await expect(page.locator(".tokens")).toHaveText("1 of 2 seeds");
  });
});
