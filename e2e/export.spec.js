import { writeFileSync } from "node:fs";
import { expect, test } from "./lab.js";

test.use({ reducedMotion: "reduce" });

const [PNG, SVG, GIF] = ["image/png", "image/svg+xml", "image/gif"];

/** Runs in the page. The browser decodes both pictures, and of a GIF the last frame. */
async function compare([saved, type, screen]) {
  const MARGIN = 14;
  const load = async (type, base64) => {
    if (type === "image/gif") {
      const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)) });
      await decoder.tracks.ready;
      return createImageBitmap((await decoder.decode({ frameIndex: decoder.tracks[0].frameCount - 1 })).image);
    }
    const image = Object.assign(new Image(), { src: `data:${type};base64,${base64}` });
    await image.decode();
    return image;
  };
  const [picture, shot] = [await load(type, saved), await load("image/png", screen)];
  const { width, height } = shot;
  const inkOf = (image, zoom, inset) => {
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, -inset, -inset, image.width / zoom, image.height / zoom);
    const { data } = context.getImageData(0, 0, width, height);
    const [ink, corner] = [new Float64Array(4 * width * height), data.slice(-4)];
    for (let i = 0; i < data.length; i++) {
      ink[4 * ((((i >> 2) / width) >> 4) * width + (((i >> 2) % width) >> 4)) + (i & 3)] += data[i] - corner[i & 3];
    }
    return ink;
  };
  const [ours, theirs] = [inkOf(picture, picture.width / (width + 2 * MARGIN), MARGIN), inkOf(shot, 1, 0)];
  return ours.reduce((sum, ink, i) => sum + Math.abs(ink - theirs[i]), 0) / theirs.reduce((sum, ink) => sum + Math.abs(ink), 0);
}

/**
 * Exports a picture and expects it to look like an element on screen. The ink in blocks of 16 by 16 pixels is compared,
 * as a share of all the ink, so an empty picture would be off by 1.
 */
async function expectAlike(lab, label, type, selector) {
  const bytes = await lab.export(label);
  if (process.env.SHOTS) writeFileSync(`${process.env.SHOTS}/${test.info().line}-${label}.${type.slice(6, 9)}`, bytes);
  await expect(lab.page.getByRole("dialog")).toBeHidden();
  await lab.page.evaluate(() => {
    for (const control of document.querySelectorAll(".zoom, .search, .card, .notices")) control.style.visibility = "hidden";
  });
  const screen = await lab.page.locator(selector).first().screenshot();
  const off = await lab.page.evaluate(compare, [bytes.toString("base64"), type, screen.toString("base64")]);
  expect.soft(off, label).toBeLessThan(0.2);
  return bytes;
}

async function playToEnd(lab) {
  await lab.settled();
  const scrubber = lab.page.getByRole("slider", { name: "Round" });
  await scrubber.fill(await scrubber.getAttribute("max"));
}

test("pictures, charts and the animation match the screen", async ({ lab, page }) => {
  const hostile = '<script>&"\u0001';
  const names = ["Ada", "Ben", hostile, "Dev", "Eve", "Fay"];
  const links = [
    [0, 1],
    [0, 2],
    [1, 3],
    [2, 3],
    [3, 4],
    [4, 5],
  ].map(([source, target]) => ({ source, target }));
  const network = JSON.stringify({ directed: true, nodes: names.map((label, id) => ({ id, label })), links });
  await lab.start();
  await page.evaluate((text) => cascadelab.open("friends.json", text, { model: "ic", weights: 1 }), network);
  await lab.tap("0");
  await lab.button("Immunize").click();
  await lab.tap("5");
  await playToEnd(lab);
  await lab.button("Export").click();
  await lab.shot("export-menu");
  await lab.expectAccessible();
  await page.keyboard.press("Escape");

  await expectAlike(lab, "Picture as PNG", PNG, ".scene");
  const svg = String(await expectAlike(lab, "Picture as SVG", SVG, ".scene"));
  const texts = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg.replace(/<style>.*<\/style>/, ""), "image/svg+xml").querySelectorAll("text")].map(
        (text) => text.textContent,
      ),
    svg,
  );
  expect(texts).toEqual(expect.arrayContaining(["Ada", '<script>&" ', "Seed", "Immunized", "Round 4"]));
  expect(svg).not.toMatch(/<image|<script|var\(/);

  const gif = await expectAlike(lab, "Animation as GIF", GIF, ".scene");
  expect(gif.toString("latin1").split("\x21\xf9\x04\x05").length - 1).toBe(4 * 12 + 1); // twelve frames to a round

  await lab.button("Dark theme").click();
  await expectAlike(lab, "Reach after each round as PNG", PNG, "figure.chart");
  expect(String(await expectAlike(lab, "Reach after each round as SVG", SVG, "figure.chart"))).toContain(">This run<");
});

test("a large network makes a picture of modest size", async ({ lab, page }) => {
  const side = 130;
  const nodes = Array.from({ length: side * side }, (_, id) => ({ id, x: id % side, y: Math.floor(id / side) }));
  const links = nodes.flatMap(({ id, x, y }) =>
    [x && id - 1, y && id - side].filter(Boolean).map((target) => ({ source: id, target })),
  );
  await lab.start();
  await page.evaluate((text) => cascadelab.open("grid.json", text), JSON.stringify({ nodes, links }));
  await lab.settled();
  await expectAlike(lab, "Picture as PNG", PNG, ".scene");
  const svg = await expectAlike(lab, "Picture as SVG", SVG, ".scene");
  expect(svg.length).toBeLessThan(3e6);
});
