import { expect, test } from "./lab.js";

test("the antisense coupling holds where the ordinary one breaks", async ({ lab, page }) => {
  const [sizes, totals] = [lab.results.locator(".stat b"), page.getByTestId("totals")];
  const broken = page.locator(".coupling-checks .broken span");
  const toTheEnd = async () => {
    await lab.settled();
    await page.getByRole("slider", { name: "Frame" }).press("End");
  };
  await lab.start("Coupling");
  await expect(totals).toContainText("No invariant failed in 2,000 runs.");
  await toTheEnd();
  await expect(sizes).toHaveText("2 + 4 ≥ 1 + 5");
  await expect(broken).toHaveCount(0);
  await lab.shot("coupling");
  const inB = await lab.place("d", 1);
  await page.mouse.move(inB.x, inB.y);
  await expect(page.getByText("Filled to 0.2 from below, and by 0.4 from above. Its threshold is 0.8.")).toBeVisible();

  await lab.button("Ordinary coupling").click();
  await toTheEnd();
  await expect(sizes).toHaveText("2 + 2 < 1 + 4");
  await expect(broken.first()).toHaveText("D ⊆ A ∪ B");
  await lab.expectAccessible();

  await page.getByRole("application", { name: /^Panel B/ }).focus();
  const before = await lab.results.locator(".bars").textContent();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(lab.results.locator(".bars")).not.toHaveText(before);
  const tapped = await lab.results.locator(".bars").textContent();
  await lab.button("Find the worst B").press("Enter");
  await expect(lab.results.locator(".bars")).not.toHaveText(tapped);

  await page.getByLabel("Played on").selectOption("open");
  await lab.settled();
  await lab.button("Find a run that breaks").click();
  await lab.reload();
  await expect(totals).toContainText("An invariant failed in");
  await toTheEnd();
  await expect(broken.first()).toHaveText("D ⊆ A ∪ B");
});
