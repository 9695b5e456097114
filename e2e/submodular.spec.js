import { command, expect, PHONE, test } from "./lab.js";

const verdict = (lab) => lab.page.getByTestId("verdict");
const headline = (lab) => lab.results.locator(".stat b").first();
const choose = (lab, label, option) => lab.page.getByLabel(label, { exact: true }).selectOption({ label: option });

async function drag(lab, from, to) {
  const [start, end] = [await lab.place(from), await lab.place(to)];
  await lab.page.mouse.move(start.x, start.y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(end.x, end.y, { steps: 3 });
  await lab.page.mouse.up();
}

test("cameras: beat greedy by hand, build a wall, and meet the limit of trying every set", async ({ lab, page }) => {
  await lab.start("Cameras");
  await expect(verdict(lab)).toHaveText(`Greedy gets ${command("cameras").value.toFixed(1)} m². You have 2 cameras left.`);
  await lab.shot("cameras");
  await drag(lab, "3.5:3.5", "4.5:8.5");
  await drag(lab, "12.5:8.5", "17.5:4.5");
  await lab.tap("7.5:6.5");
  await lab.tap("16.5:11.5");
  await expect(verdict(lab)).toHaveText("You beat greedy by 10.9 m²!");
  await lab.expectAccessible();

  await lab.button("Walls").click();
  await drag(lab, "5:1", "5:15");
  await expect(headline(lab)).not.toHaveText("360.0 m²");
  const walled = await headline(lab).textContent();
  await lab.reload();
  await expect(headline(lab)).toHaveText(walled);
  await choose(lab, "Method", "Try every set");
  await expect(page.getByRole("alert")).toContainText("873,373,285 sets");
});

test("sensors: on a water network, and on a dropped file of cascades", async ({ lab, page }) => {
  await lab.start("Sensors");
  const { chosen } = command("sensors", "--network", "net3", "--model", "ic", "--weights", 0.7, "--k", 3);
  for (const id of chosen) await lab.tap(id);
  await expect(verdict(lab)).toHaveText("You match greedy.");
  await lab.shot("sensors");
  await lab.button("An outbreak").click();
  await expect(page.locator(".transport output")).toContainText(/You: .* Greedy: /);

  await choose(lab, "Where", "Observed cascades");
  await expect(page.getByRole("button", { name: /^Digest/ })).toBeVisible();
  await lab.drop("four.csv", "story;node;time\na;p;0\na;q;1\na;r;2\na;s;3\nb;s;0\nb;r;1\nc;t;0\nc;r;3\nd;q;0\nd;p;2\n");
  await page.getByRole("button", { name: /^r \+75/ }).click();
  await expect(headline(lab)).toHaveText("75.0%");
  await lab.reload();
  await expect(headline(lab)).toHaveText("75.0%");
  expect(String(await lab.export("The picks (CSV)"))).toContain("lazy,1,r,0.75,0.75,1");
});

test("exemplars and GreeDi: a drawn cloud, a file, and a worker for each machine", async ({ lab, page }) => {
  await lab.start("Exemplars");
  await lab.button("Draw").click();
  await drag(lab, "1", "2");
  await expect(page.getByRole("application")).toHaveAccessibleName(/cloud of 612 points/);
  await lab.drop("line.csv", "name,x\nA,3\nB,4\nC,6\nD,9\nE,12\nF,13\n");
  await expect(page.getByRole("application")).toHaveAccessibleName(/cloud of 6 points/);
  await lab.set("Exemplars (k)", 2);
  await lab.tap("B");
  await lab.tap("E");
  await expect(verdict(lab)).toHaveText("You beat greedy by 2.5!");

  await lab.switchTo("GreeDi");
  await expect(headline(lab)).toHaveText(command("greedi", "--size", 1500, "--k", 7, "--split", "region").loss.toFixed(1));
  await expect(page.getByText("Quality: lower is better").first()).toBeVisible();
  await lab.settled();
  // The pool keeps three workers at rest, so six machines must start at least three more.
  let started = 0;
  page.on("worker", () => started++);
  await lab.set("Machines (m)", 6);
  await expect(lab.results).toContainText("On 6 machines");
  expect(started).toBeGreaterThanOrEqual(3);
  await expect(page.locator(".greedi-machines small")).toHaveText(Array(6).fill(/\d ms/));
});

test("by keyboard: cameras and walls, spraying and picking points", async ({ lab, page }) => {
  const stage = page.getByRole("application");
  /** Presses keys on the stage, and lets the engine answer each. */
  async function type(keys) {
    await stage.focus();
    for (const key of keys.split(" ")) {
      await page.keyboard.press(key);
      if (!key.startsWith("Arrow")) await lab.settled();
    }
  }
  await lab.start("Cameras");
  await choose(lab, "Plan", "An empty hall");
  await choose(lab, "Angle of view", "90°");
  await lab.settled();
  await type("ArrowUp Enter Shift+ArrowRight r r r r r");
  expect(String(await lab.export("The picks (CSV)"))).toContain("you,1,13.5:8.5:90,");
  const open = await headline(lab).textContent();
  await lab.button("Walls").press("Enter");
  await type("ArrowDown Enter ArrowLeft ArrowLeft Enter");
  await expect(headline(lab)).not.toHaveText(open);
  await type("Delete");
  await expect(headline(lab)).toHaveText(open);

  await lab.switchTo("Exemplars");
  await choose(lab, "Cloud", "A blank sheet");
  await type("ArrowUp Enter ArrowLeft ArrowLeft Enter");
  await expect(stage).toHaveAccessibleName(/cloud of 16 points/);
  await lab.button("Pick").press("Enter");
  await type("ArrowUp Enter");
  await expect(page.locator(".tokens")).toContainText("1 of 5 exemplars");
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("the proof: the tight instance, and the reduction", async ({ lab, page }) => {
    await lab.start("The proof");
    await expect(headline(lab)).toHaveText("68.4%");
    for (const row of [1, 2, 3, 4]) {
      await lab.results.getByRole("button", { name: `row ${row}` }).tap();
      await expect(lab.results.getByRole("button", { name: `row ${row}` })).toContainText("✓");
    }
    await expect(verdict(lab)).toHaveText("You beat greedy by 324!");
    await lab.button("Set up").tap();
    await choose(lab, "Instance", "Set cover as influence");
    await lab.button("Results").tap();
    await expect(headline(lab)).toHaveText("87.5%");
    await expect(page.getByText("so there is a cover")).toBeVisible();
  });
});
