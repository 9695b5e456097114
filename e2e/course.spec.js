import { readFileSync, writeFileSync } from "node:fs";
import { command, expect, PHONE, test } from "./lab.js";

const named = (page, name) => page.getByRole("button", { name });

test("a lesson leads to its exercises, and leaves the student's own work alone", async ({ lab, page }) => {
  await lab.start();
  await lab.tap("Fig");
  await lab.button("Exercises").click();
  await lab.shot("contents");
  await named(page, "Lesson: Choosing seeds").click();
  const guide = page.locator(".course-guide");
  await guide.getByLabel("Elm").check();
  await expect(page.locator('[data-section="Your reach"]')).toBeHidden();
  await lab.shot("predict");
  await lab.button("Run it").click();
  await lab.button("Explain it").click();
  await expect(guide).toContainText("Not as you predicted: Willow");
  await expect(guide.locator(".course-formula math")).toBeVisible();
  await lab.settled();
  await lab.shot("explain");
  await lab.expectAccessible();

  await lab.button("Exercises").click();
  await expect(named(page, "Lesson: Choosing seeds")).toHaveText("Go on");
  await named(page, "Exercises: Choosing seeds, 0 of 5").click();
  await named(page, "Two rumours").click();
  await expect(guide).toContainText("Budget: 2 seeds");
  await expect(lab.button("Choose for me")).toBeDisabled();
  await lab.tap("Oak");
  await lab.tap("Elm");
  await lab.button("Hint").click();
  await lab.button("Check my answer").click();
  await expect(guide).toContainText("74.6 of 100");
  await expect(guide).toContainText("Optimal");
  await expect(page.locator('[data-section="Against the algorithms"]')).toBeHidden();
  await lab.shot("attempt");
  await lab.tap("Elm");
  await lab.tap("Willow");
  await lab.button("Check my answer").click();
  await expect(guide).toContainText("Solved");
  await lab.reload();
  await expect(guide).toContainText("your best mark: 100");
  await lab.expectAccessible();
  await lab.button("Back to your own work").click();
  await expect(guide).toBeHidden();
  await expect(page.locator(".tokens")).toContainText("1 of 2 seeds");

  await lab.button("Library").click();
  const [backup] = await Promise.all([page.waitForEvent("download"), lab.button("Back up").click()]);
  await lab.button("Clear all").click();
  await lab.button("Delete everything").click();
  await expect(page.getByText("Nothing is saved yet.")).toBeVisible();
  await lab.button("Close").click();
  await lab.drop("library.cascadelab", readFileSync(await backup.path()));
  await expect(page.getByText("Restored your progress.")).toBeVisible();
  await lab.button("Exercises").click();
  await expect(named(page, "Lesson: Choosing seeds")).toHaveText("Go on");
  await expect(named(page, "Exercises: Choosing seeds, 1 of 5")).toBeVisible();
});

test("a lecturer writes a set, a student hands in from a phone, and the page marks as the command line does", async ({
  lab,
  page,
  browser,
}) => {
  await lab.start();
  await lab.button("Exercises").click();
  await lab.button("Make this scenario an exercise").click();
  await page.getByLabel("Prompt").fill("Pick <b>one</b> person.");
  await lab.set("Budget", 1);
  await lab.shot("author");
  await lab.expectAccessible();
  await lab.button("Done").click();
  await page.getByLabel("Title of the set").fill("Week 1");
  await page.getByLabel("Give each student").check();
  await lab.button("Make the link").click();
  const link = await page.getByLabel("Link for students").inputValue();
  await lab.shot("draft");

  const context = await browser.newContext(PHONE);
  const phone = new lab.constructor(await context.newPage(), link);
  await phone.start();
  await phone.page.getByLabel("Your name").fill("Zoë O’Neil");
  await named(phone.page, "Exercise 1").click();
  await expect(phone.page.getByRole("heading", { level: 1 })).toHaveText("Pick <b>one</b> person.");
  await phone.tap("Oak");
  await phone.button("Check my answer").click();
  const mark = await phone.page.locator(".course-verdict b").textContent();
  await phone.shot("phone-attempt");
  await phone.button("Finish").click();
  const code = await phone.page.getByLabel("Hand-in code").inputValue();
  await phone.shot("phone-set");
  expect(await phone.page.evaluate(() => document.querySelector(".top-bar").scrollWidth)).toBeLessThanOrEqual(390);
  await context.close();

  const codeOf = (student, seeds) =>
    command("handin", "--link", link, "--student", student, "--answers", JSON.stringify([seeds])).code;
  await lab.button("Mark hand-ins").click();
  await page
    .getByLabel("Paste the hand-in codes")
    .fill([code, codeOf("Two", ["Oak", "Elm"]), codeOf("Cut", ["Elm"]).slice(0, -6), code].join("\n"));
  await lab.drop("fig.txt", codeOf("Filed", ["Fig"]));
  await expect(page.locator(".course-summary")).toContainText("3 of 5 hand-ins count");
  const table = page.getByRole("region", { name: "Marks", exact: true });
  for (const row of [`Zoë O’Neil${mark}marked`, "Two0over budget", "Cut–damaged", "Zoë O’Neil–repeated"])
    await expect(table).toContainText(row);
  await expect(page.locator(".course-map canvas")).toBeVisible();
  await lab.settled();
  await lab.shot("marks");
  await lab.expectAccessible();
  await lab.reload();
  const [download] = await Promise.all([page.waitForEvent("download"), lab.button("CSV for the gradebook").click()]);
  const file = test.info().outputPath("fig.txt");
  writeFileSync(file, codeOf("Filed", ["Fig"]));
  const [filed] = command("mark", "--link", link, file).rows;
  expect(readFileSync(await download.path(), "utf8")).toContain(`Filed,${filed.mark},marked,,fig.txt`);
});

test("by keyboard alone, a network becomes an exercise, an answer, a mark and a backup, and all text stays text", async ({
  lab,
  page,
}) => {
  const { keyboard } = page;
  const [reach, press] = [(target) => lab.reach(target), (target) => lab.press(target)];
  const saved = async (name) =>
    readFileSync(await (await Promise.all([page.waitForEvent("download"), press(name)]))[0].path(), "utf8");
  const [markup, formula] = ["<img src=x onerror=alert(1)>", '=HYPERLINK("x")<i>'];
  await lab.start();
  await page.evaluate((hub) => cascadelab.open("ties.csv", `from,to\n${hub},a\n${hub},b\n${hub},c\nc,d\n`), markup);
  await press("Exercises");
  await press("Make this scenario an exercise");
  await expect(page.getByLabel("Prompt")).toBeFocused();
  await keyboard.insertText(markup);
  await press("Done");
  await expect(page.getByLabel("Title of the set")).toBeFocused();
  await keyboard.insertText(markup);
  await press("Make the link");
  await expect(page.getByRole("dialog")).toContainText("The link holds your own data: ties.csv.");
  await lab.expectAccessible();
  await press("Preview as a student");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await press(named(page, "Exercise 1"));
  await expect(page.getByRole("heading", { name: "Exercise 1 of 1" })).toBeFocused();
  await keyboard.press("/");
  await keyboard.insertText("<img");
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await expect(page.locator(".tokens")).toContainText("1 of 2 seeds");
  await press("Finish"); // without a check
  await reach(page.getByLabel("Your name"));
  await keyboard.insertText(formula);
  const code = await page.getByLabel("Hand-in code").inputValue();
  await press("Mark hand-ins");
  await reach(page.getByLabel("Paste the hand-in codes"));
  await keyboard.insertText(`someone@example.org,${code}`);
  await expect(page.getByRole("region", { name: "Marks", exact: true })).toContainText(`marked${markup}`);
  expect(await saved("CSV for the gradebook")).toMatch(/\n"'=HYPERLINK\(""x""\)<i>",[\d.]+,marked,,Pasted,someone@example.org/);
  await expect(page.locator("main img, main i:not(:empty)")).toHaveCount(0);

  await press("Library");
  const backup = await saved("Back up");
  await press("Clear all");
  await press("Delete everything");
  await expect(page.getByText("Nothing is saved yet.")).toBeVisible();
  await keyboard.press("Escape");
  await lab.drop("library.cascadelab", backup);
  await expect(page.getByText("Restored your draft, hand-ins and your progress.")).toBeVisible();
  await expect(page.getByLabel("Paste the hand-in codes")).toHaveValue(`someone@example.org,${code}`);
  await press("Edit the set");
  await expect(page.getByLabel("Title of the set")).toHaveValue(markup);
});

test("an author is told when a goal opens another view", async ({ lab, page }) => {
  await lab.start("Gibbs measures");
  await lab.button("Exercises").click();
  await lab.button("Make this scenario an exercise").click();
  await expect(page.getByRole("dialog")).toContainText("another view of the lab");
});

test("any lab takes a question whose answer the author gives", async ({ lab, page }) => {
  await lab.start("Walks");
  await lab.button("Exercises").click();
  await lab.button("Make this scenario an exercise").click();
  await page.getByLabel("Prompt").fill("Which?");
  await page.getByLabel("Goal").selectOption({ label: "Choose among options that I give" });
  await page.getByLabel("Options, one on each line").fill("This\n\nThat");
  await page.getByLabel("The right answer").selectOption({ label: "That" });
  await lab.button("Done").click();
  await lab.button("Make the link").click();
  await lab.button("Preview as a student").click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await named(page, "Exercise 1").click();
  for (const [option, verdict] of [
    ["This", "Not yet"],
    ["That", "Right"],
  ]) {
    await page.getByRole("radio", { name: option }).check();
    await lab.button("Check my answer").click();
    await expect(page.locator(".course-verdict")).toHaveText(verdict);
  }
});

test("a clicker steps a presentation", async ({ lab, page }) => {
  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "reduce" });
  await lab.start();
  await lab.tap("Oak");
  await expect(page.locator(".transport output")).toContainText(" of ");
  await page.getByRole("slider", { name: "Round" }).fill("0");
  await lab.button("Present").click();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect(lab.results).toBeHidden();
  await page.keyboard.press("PageDown");
  await expect(page.locator(".transport output")).toContainText("Round 1");
  await lab.shot("present");
  await page.keyboard.press("PageUp");
  await expect(page.locator(".transport output")).toContainText("Round 0");
  await page.keyboard.press("r");
  await lab.shot("present-results");
  await page.keyboard.press("q");
  await expect(page.getByRole("img", { name: "QR code of the link" })).toBeVisible();
  await lab.shot("present-code");
  await page.keyboard.press("Escape");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await expect(lab.button("Exercises")).toBeVisible();
});

test("numbers, cuts and a lab's own state are answers too", async ({ lab, page }) => {
  const guide = page.locator(".course-guide");
  const open = async (set, exercise) => {
    await lab.button("Exercises").click();
    await named(page, `Exercises: ${set}`).click();
    await named(page, exercise).click();
  };
  await lab.start();
  await open("How things spread", "From a spoke");
  await guide.getByLabel("Your answer").fill("3,5");
  await page.keyboard.press("Enter");
  await expect(guide).toContainText("Right");
  await lab.shot("number");

  await lab.button("All exercises of this set").click();
  await lab.shot("set");
  await named(page, "Close the roads").click();
  await expect(lab.button("Cut")).toHaveAttribute("aria-pressed", "true");
  const [from, to] = [await lab.place("Rowan"), await lab.place("Spruce")];
  await page.mouse.click((from.x + to.x) / 2, (from.y + to.y) / 2);
  await lab.button("Check my answer").click();
  await expect(guide).toContainText("You can do better");

  await open("Immunization", "Wall off a village");
  await expect(guide).toContainText("Budget: 2 vaccines");
  await lab.tap("Oak");
  await lab.button("Check my answer").click();
  await guide.getByText("The reference answer").click();
  await lab.shot("immunize");
  await lab.button("Put it on the stage").click();
  await lab.button("Check my answer").click();
  await expect(guide).toContainText("100 of 100");
  await lab.button("Start this exercise again").click();
  await expect(lab.button("Check my answer")).toBeDisabled();
});
