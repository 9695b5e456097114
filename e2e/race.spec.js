import { command, expect, PHONE, test } from "./lab.js";

test("methods race, and one that does not suit the model says so", async ({ lab, page }) => {
  await lab.start("Race and sweep");
  const row = (name) => page.getByRole("region", { name: "The race" }).getByRole("row", { name });
  await expect(row(/^Random/)).toContainText("≥");
  await expect(
    row(/^Plain greedy/)
      .getByRole("cell")
      .nth(3),
  ).toHaveText("117");
  await lab.settled();
  await lab.shot("race");
  await lab.expectAccessible();

  await page.getByRole("application").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page.getByTestId("verdict")).toContainText("is ahead by");
  await lab.button("Keep its seeds").click();
  await expect(page.getByTestId("verdict")).toContainText("You match");
  await lab.shot("race-yours");

  await page.getByLabel("UB", { exact: true }).check();
  await page.getByLabel("How it spreads").selectOption("ic");
  await expect(lab.results).toContainText("UB did not run");
  await lab.reload();
  await expect(page.getByLabel("UB", { exact: true })).toBeChecked();

  await page.locator('[data-section="Budget and goal"] summary').click();
  await page.getByLabel("A seed costs").selectOption("degree");
  await lab.settled();
  const { seeds } = command("seeds", "--network", "village", "--costs", "degree", "--budget", "10%", "--method", "degree");
  const line = String(await lab.export("Race (CSV)")).match(/^degree,.*/m)[0];
  expect(line.replaceAll('"', "")).toContain(`[${seeds}]`);
});

test("a sweep is plotted and saved as on the command line", async ({ lab, page }) => {
  await lab.start("Race and sweep");
  await lab.button("Sweep").click();
  await expect(lab.results).toContainText("It is least at 0 and greatest at 1.");
  await lab.settled();
  await lab.shot("sweep");
  await page.getByLabel("Vary").selectOption("k");
  await lab.set("To", 3);
  await expect(lab.results.locator(".outcome:not(.stale) tbody tr")).toHaveCount(3);
  await lab.settled();
  const csv = String(await lab.export("Sweep (CSV)"));
  const { points } = command(
    "sweep",
    "--network",
    "village",
    "--strength",
    0.8,
    "--parameter",
    "k",
    "--to",
    3,
    "--runs",
    csv.match(/^runs,(\d+)/m)[1],
  );
  for (const { value, mean, stderr, low, high } of points) expect(csv).toContain([value, mean, stderr, low, high].join());
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("the bars tell each measure", async ({ lab }) => {
    await lab.start("Race and sweep");
    await lab.button("Work").click();
    await expect(lab.results.getByRole("button", { name: /^Plain greedy/ })).toContainText("117");
    await lab.shot("race-phone");
  });
});
