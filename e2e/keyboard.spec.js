// The gestures of the labs on outbreaks, by keyboard alone and with reduced motion.
import { expect, test } from "./lab.js";

test.use({ reducedMotion: "reduce" });

test("nodes are seeded, moved, protected, marked and linked without a pointer", async ({ lab, page }) => {
  const press = (name) => lab.button(name).press("Enter");
  const tokens = page.locator(".tokens");
  await lab.start();
  await lab.visit("Oak", "Enter");
  await expect(page.locator(".transport output")).toHaveText(/Round (\d+) of \1 /);
  await expect(lab.button("Pause")).toBeHidden();
  const before = await lab.place("Fig");
  await lab.visit("Fig", "m", "ArrowLeft", "ArrowLeft", "Enter", "m", "ArrowLeft", "Escape");
  await expect.poll(async () => before.x - (await lab.place("Fig")).x).toBeCloseTo(24, -0.5);
  await press("Cut");
  await lab.visit("Pear", "Shift+ArrowRight", "Enter");
  await expect(page.getByRole("list", { name: "Legend" })).toContainText("Cut");

  await lab.switchTo("Immunize");
  await lab.visit("Elm", "Enter");
  await expect(tokens).toHaveText("1 of 4 vaccines");
  await press("Edges");
  await lab.visit("Elm", "Shift+ArrowRight", "Enter");
  await expect(tokens).toHaveText(/0\.\d+ of 10 per cent/);
  await press("Game");
  await press("Start the outbreak");
  await lab.settled();
  await lab.visit("Pear", "Enter");
  await expect(tokens).toHaveText("1 of 1 quarantine");

  await lab.switchTo("Bounds");
  await press("Clear the seeds");
  await lab.visit("Pear", "Enter");
  await expect(lab.results).toContainText(/1\.\d to \d/);

  await lab.switchTo("Pathways");
  await lab.settled();
  await press("Clear the marks");
  for (const name of ["Plum", "Palm"]) await lab.visit(name, "Enter");
  await press("Connect");
  await lab.visit("Yew", "Enter");
  await expect(lab.results).toContainText("You match greedy");

  await lab.switchTo("Graph test");
  await expect(lab.results).toContainText("p = ");
  await lab.visit("Pear", "Enter");
  await expect(lab.button("Reveal the truth")).toBeHidden();

  await lab.switchTo("Infer the network");
  await press("Draw it yourself");
  for (const name of ["Oak", "Elm", "Oak"]) await lab.visit(name, "Enter");
  await lab.results.getByRole("checkbox", { checked: false }).first().press("Space");
  await expect(tokens).toHaveText("2 of 8 links");
  await press("Reveal the truth");
  await expect(page.getByTestId("accuracy")).toContainText(/[12] (is|are) right/);
  await lab.expectAccessible();
});
