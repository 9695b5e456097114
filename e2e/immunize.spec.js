import { command, expect, PHONE, test } from "./lab.js";

const figure = async (lab) => {
  await lab.settled();
  return Number(await lab.results.locator(".stat b").first().textContent());
};
const VILLAGE = ["--network", "village", "--model", "ic", "--weights", 0.25, "--k", 2];

test("the attacker answers each vaccine, and the optimiser does better", async ({ lab, page }) => {
  await lab.start("Immunize");
  const bare = command("attack", ...VILLAGE);
  expect(await figure(lab)).toBeCloseTo(bare.after, 0);
  await lab.shot("immunize-start");

  await lab.set("Vaccines", 2);
  for (const id of bare.attack) await lab.tap(id);
  await expect(lab.results).toContainText("The attacker saw the plan, and moved to");
  const yours = command("attack", ...VILLAGE, "--nodes", bare.attack.join());
  expect(await figure(lab)).toBe(Number(yours.after.toFixed(1)));
  await lab.tap(yours.attack[0]);
  await expect(page.getByText("The budget is spent.")).toBeVisible();
  await expect(lab.results.locator(".bar")).toHaveCount(9);
  expect(String(await lab.export("Your plan (CSV)"))).toContain(bare.attack[0]);
  await lab.shot("immunize-spent");
  await lab.expectAccessible();

  await lab.reload();
  await expect(page.locator(".tokens")).toContainText("2 of 2 vaccines");
  await lab.set("Vaccines", 5);
  await lab.button("Optimise").click();
  const best = await figure(lab);
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await expect(page.locator(".transport output")).toContainText("searching");
  expect(best).toBeLessThan(yours.after);
  await lab.button("By budget").click();
  await expect(lab.results.locator(".chart .name")).toHaveCount(8);
  await lab.button("Take this plan").click();
  expect(await figure(lab)).toBe(best);
  await lab.results.locator(".chart").scrollIntoViewIfNeeded();
  await lab.shot("immunize-curve");
});

test("edges and doses are painted, and the same outbreak plays before and after", async ({ lab, page }) => {
  await lab.start("Immunize");
  const bare = await figure(lab);
  const [first, second] = command("attack", ...VILLAGE).attack;
  await lab.button("Edges").click();
  const [a, b] = [await lab.place(first), await lab.place(second)];
  await page.mouse.move(a.x, a.y);
  await page.mouse.down();
  await page.mouse.move(b.x, b.y, { steps: 12 });
  await page.mouse.up();
  await expect(page.locator(".tokens")).not.toContainText(/^0 of/);
  await lab.shot("immunize-stroke");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".tokens")).toContainText(/^0 of 10/);

  await lab.set("Weight to remove (%)", -5);
  await expect(page.getByRole("alert")).toContainText("from 0");
  await lab.set("Weight to remove (%)", 20);
  await lab.button("Optimise").click();
  expect(await figure(lab)).toBeLessThan(0.7 * bare);
  expect(String(await lab.export("Optimiser's plan (CSV)"))).toMatch(/from,to,amount/);
  await page.getByRole("slider", { name: "Step" }).fill("50");
  await lab.shot("immunize-arcs");

  await lab.button("Side by side").click();
  await lab.settled();
  const rounds = page.getByRole("slider", { name: "Round" });
  await rounds.fill(await rounds.getAttribute("max"));
  const [before, after] = (await page.locator(".pane h2").allTextContents()).map((text) => Number(text.match(/\d+/)[0]));
  expect(after).toBeLessThanOrEqual(before);
  await lab.shot("immunize-replay");

  await lab.button("Doses").click();
  await page.getByRole("group", { name: "View" }).getByRole("button", { name: "You" }).click();
  await lab.tap(first);
  await expect(page.locator(".tokens")).toContainText("0.5 of");
  await page.getByLabel("The outbreak starts").selectOption("known");
  await lab.tap(second);
  await expect(lab.results).toContainText("from the known seeds");
  await lab.settled();
  await lab.shot("immunize-doses");
});

test("every view copes with two nodes, by keyboard", async ({ lab, page }) => {
  await lab.start();
  await page.evaluate(() => cascadelab.open("pair.csv", "a,b\n", { directed: true }));
  await lab.switchTo("Immunize");
  await page.locator(".surface > canvas").focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(page.locator(".tokens")).toContainText("1 of 1");
  expect(await figure(lab)).toBe(1);
  await lab.set("Vaccines", 2);
  for (const view of ["Optimiser", "Side by side"]) {
    await page.getByRole("group", { name: "View" }).getByRole("button", { name: view }).click();
    expect(await figure(lab)).toBe(0);
  }
  await lab.button("Game").click();
  await lab.button("Start the outbreak").click();
  await expect(lab.results).toContainText("The greedy player wins by 1.");
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("a game is played to its end, and survives a reload", async ({ lab, page }) => {
    await lab.start("Immunize");
    await lab.button("Game").click();
    await lab.settled();
    await lab.shot("immunize-phone");
    await lab.button("Start the outbreak").click();
    const game = (moves) => command("quarantine", ...VILLAGE, "--budget", 4, "--perRound", 1, "--moves", JSON.stringify(moves));
    const moves = [];
    let state = game(moves);
    for (; !state.over; state = game(moves)) {
      await expect(page.locator(".transport output")).toContainText(`Round ${moves.length + 1} · ${state.you.infected} infected`);
      const { x, y } = await lab.place(state.threatened[0]);
      await page.touchscreen.tap(x, y);
      await expect(page.locator(".tokens")).toContainText("1 of 1");
      if (moves.length === 0) await lab.shot("immunize-game");
      moves.push([state.threatened[0]]);
      await lab.button("Play the round").click();
    }
    await lab.reload();
    await expect(lab.results.locator(".bar .value")).toHaveText(
      [state.you.infected, state.greedy.infected, state.unchecked].map(String),
    );
    await lab.shot("immunize-over");
  });
});
