// In each lab on outbreaks, an author's own scenario becomes an exercise, which is attempted, handed in and marked.
import { writeFileSync } from "node:fs";
import { command, expect, test } from "./lab.js";

test.use({ reducedMotion: "reduce" });

const EDGES = [..."abcdefghijklmnopqrstuvw"]
  .map((id, i, ids) => `${id} ${ids[(i + 1) % ids.length]}`)
  .concat("a c", "b d", "m o");
const CASES = [1, 2, 3].flatMap((n) => ["Ann", "Bo", "Cy"].map((name, i) => `${n},${name},${i * n}`));
const select = (label, value) => (lab) => lab.page.getByLabel(label, { exact: true }).selectOption(value);
const paste = (section, label, text) => async (lab) => {
  await lab.page.locator(`[data-section="${section}"] summary`).click();
  await lab.set(label, text);
};

const openRival = (lab) =>
  lab.page
    .locator('[data-section="Its rival"] input[type=file]')
    .setInputFiles({ name: "ring.txt", mimeType: "text/plain", buffer: Buffer.from(EDGES.slice(0, 23).join("\n")) });

/** The lab, the author's set-up, the goal that is then on offer, its budget, the student's taps, and the mark that they earn. */
const FLOWS = [
  ["Pathways", paste("Marks", "Marked nodes", "f, h, q, u"), "Choose connectors that join my marks", 1, ["g"], 100],
  [
    "Infer the network",
    (lab) => lab.drop("cases.csv", ["cascade,node,time", ...CASES].join("\n")),
    "Draw the links",
    2,
    ["Ann", "Bo"],
    50,
  ],
  ["Graph test", openRival, "Mark the cases", 4, ["m", "o"], 50],
  ["Bounds", select("How it spreads", "ic"), "highest lower bound", 1, ["t"]],
  ["Ten ways to spread", select("How it spreads", "decreasing"), "under my model", 1, ["t"]],
  ["Spread and seed", (lab) => lab.button("Threshold").click(), "reach the most", 1, ["t"]],
  ["Immunize", (lab) => lab.button("Edges").click(), "Weaken edges", 6, ["t", "g"]],
];

for (const [title, setUp, goal, budget, taps, earned] of FLOWS) {
  test(`${title} sets an exercise on the author's data`, async ({ lab, page }) => {
    await lab.start();
    await page.evaluate((text) => cascadelab.open("mine.txt", text), EDGES.join("\n"));
    await lab.switchTo(title);
    await setUp(lab);
    await lab.settled();
    await lab.button("Exercises").click();
    await lab.button("Make this scenario an exercise").click();
    await page.getByLabel("Prompt").fill("Do your best.");
    await expect(page.getByLabel("Goal", { exact: true }).locator(":checked")).toContainText(goal);
    await lab.set("Budget", budget);
    await lab.button("Done").click();
    await lab.button("Make the link").click();
    const link = await page.getByLabel("Link for students").inputValue();
    await lab.button("Preview as a student").click();
    await page.getByLabel("Your name").fill("Student");
    await page.getByRole("button", { name: /^(1\W*)?Exercise 1/ }).click();
    await expect(lab.button("Check my answer")).toBeDisabled();
    for (const id of taps) {
      await lab.settled();
      await lab.tap(id);
    }
    await lab.button("Check my answer").click();
    const mark = Number(await page.locator(".course-verdict b").textContent());
    await lab.shot(`goal-${title}`);
    await lab.button("Finish").click();
    const file = test.info().outputPath("code.txt");
    writeFileSync(file, await page.getByLabel("Hand-in code").inputValue());
    expect(command("mark", "--link", link, file).rows[0].mark).toBe(mark);
    if (earned) expect(mark).toBe(earned);
    else expect(mark > 30 && mark < 100, `a poor answer earns ${mark}`).toBe(true);
  });
}
