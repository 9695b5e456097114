import { command, expect, test } from "./lab.js";

const stage = (page) => page.locator(".surface > canvas").first();
const tokens = (page) => page.locator(".tokens");

/** Presses keys on the stage. */
async function press(page, ...keys) {
  for (const key of keys) await stage(page).press(key);
}

test("a lecturer's own formula becomes an exercise, which is attempted, handed in and marked", async ({ lab, page }) => {
  await lab.start("Satisfiability");
  const formula = command("cnf", "--variables", 9, "--density", 5, "--rng", 4).text;
  await lab.drop("week3.cnf", formula);
  await expect(page.getByText("9 variables, 45 clauses")).toBeVisible();
  await lab.button("Exercises").click();
  await lab.button("Make this scenario an exercise").click();
  await page.getByLabel("Prompt").fill("Mend it.");
  await lab.set("Budget", 2);
  await lab.button("Done").click();
  await lab.button("Make the link").click();
  const link = await page.getByLabel("Link for students").inputValue();
  await lab.button("Preview as a student").click();
  await page.getByLabel("Your name").fill("Student 1");
  await page.getByRole("button", { name: "Exercise 1" }).click();

  const best = await page.evaluate((data) => cascadelab.run("mend", { file: { name: "a.cnf", data }, k: 2 }), formula);
  await expect(lab.results).toContainText(`${best.before} of 45 clauses`);
  await expect(lab.button("Choose for me")).toBeHidden();
  for (const variable of best.chosen) await lab.tap(variable);
  await lab.button("Check my answer").click();
  await expect(page.locator(".course-guide")).toContainText("It is proved that no answer scores better");
  await lab.shot("sat-exercise");
  await lab.expectAccessible();
  await lab.button("Finish").click();
  const code = await page.getByLabel("Hand-in code").inputValue();
  const marked = await page.evaluate(
    ([link, data]) => cascadelab.run("mark", { link, handIns: [{ name: "a.txt", data }] }),
    [link, code],
  );
  expect(marked.rows[0].mark).toBe(100);
});

for (const [title, view, total, nouns] of [
  ["Walks", "Lift", 2, "lifts"],
  ["Gibbs measures", "Sway", 2, "variables"],
  ["Satisfiability", "By hand", 3, "flips"],
  ["Trees", "Pick", 3, "leaves"],
  ["Structure", "Cut", 8, "nodes"],
]) {
  test(`${title}: a choice is made by keyboard, and then by the search`, async ({ lab, page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await lab.start(title);
    await lab.button(view).press("Enter");
    await expect(lab.button(view)).toBeFocused();
    await expect(lab.button("Choose for me")).toBeVisible();
    await press(page, "ArrowDown", "Enter");
    await expect(tokens(page)).toContainText(`1 of ${total} ${nouns}`);
    await press(page, "Enter");
    await expect(tokens(page)).toContainText(`0 of ${total}`);
    await lab.button("Choose for me").press("Enter");
    const scores = page.locator('[data-section="Against the search"] .value');
    await expect(scores.first()).toHaveText(await scores.last().textContent());
  });
}
