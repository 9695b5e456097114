import { execFileSync } from "node:child_process";
import { binary } from "../tools/browser.js";
import { follow } from "../web/editing/follow.js";
import { sketch } from "../web/state/network.js";
import { command, expect, PHONE, test } from "./lab.js";

const TEN = Array.from({ length: 10 }, (_, i) => String(i + 1));

const expectSize = (page, text) => expect(page.locator(".network-button small")).toHaveText(text);
const exported = async (page, as) => (await page.evaluate((as) => cascadelab.run("export", { as }), as)).text;

async function drag(page, ...places) {
  await page.mouse.move(places[0].x, places[0].y);
  await page.mouse.down();
  for (const { x, y } of places.slice(1)) await page.mouse.move(x, y, { steps: 2 });
  await page.mouse.up();
}

/** Places on a circle in the middle of the canvas. */
async function circle(page, n, share = 0.36) {
  const { x, y, width, height } = await page.locator(".surface > canvas").boundingBox();
  const r = share * Math.min(width, height);
  return Array.from({ length: n }, (_, i) => ({
    x: x + width / 2 + r * Math.sin((2 * Math.PI * i) / n),
    y: y + height / 2 - r * Math.cos((2 * Math.PI * i) / n),
  }));
}

async function type(page, label, text) {
  await page.getByRole("textbox", { name: label, exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("a network is drawn from nothing, changed, undone and spread on", async ({ lab, page }) => {
  await lab.start();
  await page.locator(".network-button").click();
  await page.getByRole("button", { name: "Blank canvas" }).click();
  await expectSize(page, "0 nodes, 0 edges");
  await lab.reload();
  await expect(page.getByText("Tap anywhere to add the first node")).toBeVisible();
  await lab.shot("edit-blank");

  // Nothing here waits for the engine, which is still starting.
  const at = await circle(page, 10);
  for (const { x, y } of at) await page.mouse.click(x, y);
  for (let i = 0; i < 10; i++) await drag(page, at[i], at[(i + 1) % 10]);
  for (const i of [0, 3, 1, 5, 2, 8, 4, 7, 6, 9]) await page.mouse.click(at[i].x, at[i].y);
  await expectSize(page, "10 nodes, 15 edges");

  await lab.tap("1");
  await type(page, "Name", "Ann");
  await type(page, "Threshold", "50%");
  await lab.button("Seed").click();
  await page.mouse.click((at[0].x + at[1].x) / 2, (at[0].y + at[1].y) / 2);
  await type(page, "Weight", "0,25");
  await lab.button("Arrows").click();
  await lab.button("Reverse").click();
  await lab.settled();
  expect(await exported(page, "csv")).toMatch(/^2,1,.*0\.25/m);
  expect(await exported(page, "nodes")).toMatch(/^1,Ann,.*0\.5/m);
  await lab.shot("edit-drawn");
  await lab.expectAccessible();

  await lab.button("Select").click();
  await drag(page, { x: at[0].x + 30, y: at[0].y - 20 }, { x: at[2].x + 40, y: at[3].y + 30 });
  await expect(lab.results).toContainText("3 nodes and 2 edges");
  await drag(page, at[1], { x: at[1].x + 60, y: at[1].y });
  await expect.poll(async () => Math.abs((await lab.place("3")).x - at[2].x - 60)).toBeLessThan(6);
  await page.keyboard.press("Delete");
  await expectSize(page, "7 nodes, 8 arrows");
  await page.keyboard.press("Control+z");
  await expectSize(page, "10 nodes, 15 arrows");
  await drag(page, ...(await circle(page, 8, 0.49)).map(({ x, y }, i) => ({ x: i > 0 && i < 4 ? x + 100 : x, y })));
  await expect(lab.results).toContainText("10 nodes and 15 edges");

  await page.keyboard.press("n");
  await lab.button("Keep the largest part").click();
  await lab.button("Lay out again").click();
  await lab.settled();
  await lab.reload();
  await expectSize(page, "10 nodes, 15 arrows");
  for (const id of TEN) expect(await lab.place(id)).toBeTruthy();
  await lab.button("Done").click();
  await expect(page.locator(".tokens")).toContainText("1 of 2 seeds");
  await expect(lab.results.locator(".stat")).toBeVisible();
});

test("keys alone draw, and undo takes back an edit that still waits", async ({ lab, page }) => {
  await lab.start("Draw and edit");
  await lab.button("Blank canvas").click();
  await expectSize(page, "0 nodes, 0 edges");
  await page.evaluate(() => {
    for (const key of "nnnz") dispatchEvent(new KeyboardEvent("keydown", { key, ctrlKey: key === "z", cancelable: true }));
  });
  await lab.settled();
  await expectSize(page, "2 nodes, 0 edges");
  await page.locator(".surface > canvas").focus();
  for (const key of ["ArrowLeft", "Enter", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expectSize(page, "2 nodes, 1 edge");
  await page.keyboard.press("Enter");
  await expect(lab.results).toContainText("Node 2");
  await page.keyboard.press("F2");
  await page.keyboard.type("Bo\n");
  await expect(lab.results).toContainText("Node Bo");
  const { y } = await lab.place("2");
  await page.keyboard.type("ww");
  await expect.poll(async () => (await lab.place("2")).y).toBeLessThan(y - 20);
  await page.keyboard.press("Delete");
  await expectSize(page, "1 node, 0 edges");
});

test("choices follow an edit, and a lab that names what is gone starts afresh", () => {
  const networkOf = (ids, from, to, directed) => sketch({ ids, x: ids.map(() => 0), y: ids.map(() => 0), from, to, directed });
  const before = networkOf(["a", "b", "c"], [0, 1], [1, 2], true);
  const labs = { node: { marked: ["c"] }, edge: { arcs: [["a", "b"]] }, other: { k: 3, best: { question: "q", answer: ["c"] } } };
  const scenario = { seeds: ["c"], immunized: ["a"], cut: [["b", "c"]], weights: "file", labs };
  const after = (network, edit) => follow(scenario, before, network, [edit]);

  const renamed = after(networkOf(["a", "b", "z"], [0, 1], [1, 2], true), { do: "rename", nodes: ["c"], text: "z" });
  expect(renamed).toMatchObject({ seeds: ["z"], immunized: ["a"], cut: [["b", "z"]], weights: "" });
  expect(renamed.labs).toEqual({ edge: labs.edge, other: { k: 3 } });
  const deleted = after(networkOf(["b", "c"], [0], [1], true), { do: "delete", nodes: ["a"] });
  expect([deleted.immunized, Object.keys(deleted.labs)]).toEqual([[], ["node", "other"]]);
  const reversed = after(networkOf(["a", "b", "c"], [0, 2], [1, 1], true), { do: "reverse", edges: [["b", "c"]] });
  expect(reversed.cut).toEqual([["c", "b"]]);
});

test("the table sorts, filters and edits, and the scenario follows", async ({ lab, page }) => {
  await lab.start();
  const edges = Array.from({ length: 600 }, (_, i) => `n${i + 1},n${Math.floor(i / 3)}`);
  await page.evaluate((text) => cascadelab.open("tree.csv", text), `source,target\n${edges.join("\n")}`);
  await page.locator('[data-section="Network"] summary').click();
  await lab.button("Nodes and edges").click();
  const [rows, tick] = [page.locator('[role="rowgroup"] > *'), (name) => page.getByRole("checkbox", { name, exact: true })];
  const filter = page.getByLabel("Filter the rows");
  await page.getByRole("columnheader", { name: "Name" }).click();
  await expect(rows.nth(10)).toContainText("n10");
  expect(await rows.count()).toBeLessThan(40);
  await page.keyboard.press("Control+End");
  await expect(rows.last()).toContainText("n600");
  await expect(rows.last()).toBeInViewport();
  await page.keyboard.press("Control+Home");

  await tick("Seed: n0").click();
  await tick("Immunized: n1").click();
  await rows.first().getByRole("gridcell").nth(2).click();
  await type(page, "Id of n0", "n5");
  await expect(page.getByRole("alert")).toContainText('already a node "n5"');
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("a root\n");
  await expect(tick("Seed: a root")).toBeChecked();
  await lab.shot("edit-table");
  await lab.expectAccessible();

  await filter.fill("links = 1");
  await expect(page.locator(".network-table")).toContainText("401 of 601 nodes");
  await tick("Select every row shown").click();
  await lab.button("Delete").click();
  await expectSize(page, "200 nodes, 199 edges");

  await lab.button("Edges").click();
  await filter.fill("root");
  await expect(rows).toHaveCount(3);
  await tick("Cut: n2 to a root").click();
  await tick("Cut: n3 to a root").click();
  await tick("Select n3 to a root").click();
  await page.keyboard.press("Delete");
  await expect(rows).toHaveCount(2);
  await page.getByLabel("From", { exact: true }).fill("A Root");
  await type(page, "To", "n199");
  await expect(rows).toHaveCount(3);
  await expect(tick("Cut: n2 to a root")).toBeChecked();

  // With this cut, each of the seed's neighbours is immunized or cut off.
  await tick("Cut: a root to n199").click();
  await lab.button("Done").click();
  await expect(lab.results.locator(".stat b").first()).toHaveText(/^1(\.0+)?$/);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("fingers draw, and the first lab copes with one node and with none", async ({ lab, page }) => {
    await lab.start();
    await lab.button("Edit").tap();
    await lab.button("Select all").tap();
    await lab.button("Delete").tap();
    for (const size of ["0 nodes, 0 edges", "1 node, 0 edges"]) {
      await expectSize(page, size);
      await lab.button("Done").tap();
      if (size.startsWith("1")) await lab.tap("1");
      await lab.button("Next seed").tap();
      await lab.settled();
      await lab.shot(`edit-spread-${size[0]}`);
      await expect(page.getByRole("alert")).toHaveCount(0);
      await lab.button("Edit").tap();
      const [{ x, y }] = await circle(page, 1, size.startsWith("1") ? 0.3 : 0);
      await page.touchscreen.tap(x, y);
    }
    await expectSize(page, "2 nodes, 0 edges");
    for (const { x, y } of [await lab.place("1"), await lab.place("2")]) await page.touchscreen.tap(x, y);
    await expectSize(page, "2 nodes, 1 edge");
    await lab.shot("edit-phone");
    await lab.button("Table").tap();
    await expect(page.getByRole("checkbox", { name: "Seed: 1" })).toBeChecked();
    await lab.shot("edit-phone-table");
  });
});

test("the command line writes the edited network", () => {
  const text = execFileSync(binary, ["edit", "--edits", "add a b c; link a b b c; weigh 0.5 a b; delete c", "--as", "csv"]);
  expect(String(text).trim().split(/\r?\n/).slice(1)).toEqual([expect.stringMatching(/^a,b,.*0\.5/)]);
});

test("shortcuts are tried by keys, set as an exercise on the author's network, and marked", async ({ lab, page }) => {
  await lab.start();
  await page.evaluate(() => cascadelab.open("chain.csv", "from,to\na,b\nb,c\nc,d\nd,e\ne,f\nf,g\nc,h"));
  await lab.switchTo("Draw and edit");
  await lab.button("Try shortcuts").press("Enter");
  await expect(lab.button("Try shortcuts")).toBeFocused();
  for (const id of ["a", "g"]) {
    await page.getByLabel("Find a node").fill(id);
    await page.keyboard.press("Enter");
    await page.keyboard.press("Enter");
  }
  await expect(lab.results).toContainText("a – g");
  await expect(lab.results.locator(".stat")).toContainText("7 pairs closer");
  await page.getByLabel("Show its shortcuts").check();
  await lab.shot("edit-shortcuts");
  await lab.expectAccessible();
  await lab.button("Make them edges").press("Enter");
  await expectSize(page, "8 nodes, 8 edges");
  await page.keyboard.press("Control+z");
  await expectSize(page, "8 nodes, 7 edges");

  await lab.button("Exercises").click();
  await lab.button("Make this scenario an exercise").click();
  await page.getByLabel("Prompt").fill("Add one edge.");
  await page.getByLabel("Goal").selectOption({ label: "Add edges that bring everyone closest" });
  await lab.set("Budget", 1);
  await page.getByRole("dialog").getByRole("button", { name: "Done" }).click();
  await lab.button("Make the link").click();
  const link = await page.getByLabel("Link for students").inputValue();
  await lab.button("Preview as a student").click();
  await page.getByRole("button", { name: "Exercise 1" }).click();
  await expect(page.locator(".tokens")).toContainText("0 of 1 shortcut");
  for (const id of ["b", "f"]) await lab.tap(id);
  await lab.button("Check my answer").click();
  await expect(page.locator(".course-verdict b")).toHaveText("100");
  await expect(lab.results).toContainText("Optimal");
  await lab.shot("edit-exercise");
  await lab.button("Finish").click();
  await page.getByLabel("Your name").fill("A");
  const codes = [
    await page.getByLabel("Hand-in code").inputValue(),
    command("handin", "--link", link, "--student", "B", "--answers", '[[["a", "g"]]]').code,
  ];
  const marked = execFileSync(binary, ["mark", "--link", link, "--handins", "-", "--json"], { input: codes.join("\n") });
  const [best, worse] = JSON.parse(marked).rows.map(({ mark }) => mark);
  expect(best).toBe(100);
  expect(worse).toBeLessThan(98);
});
