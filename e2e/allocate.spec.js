import { command, expect, PHONE, test } from "./lab.js";

const give = (lab, source) => lab.page.getByRole("button", { name: `Put a token on ${source},` });
const choose = (lab, label, option) => lab.page.getByRole("combobox", { name: label }).selectOption({ label: option });
const headline = (lab) => lab.results.locator(".outcome:not(.stale) .stat b");

test("a plan by hand meets the optimiser's, plain and robust", async ({ lab, page }) => {
  await lab.start("Allocate");
  await give(lab, "Television").click();
  await expect(headline(lab)).toHaveText("4.50");
  await expect(page.getByRole("listitem", { name: "Customer 4: 45%" })).toBeVisible();
  for (const source of ["Television", "Radio", "Street fair", "Podcast"]) await give(lab, source).press("Enter");
  await expect(page.getByTestId("verdict")).toContainText("more than you");
  await expect(page.getByTestId("certificate")).toContainText("Proved optimal");
  await lab.shot("plain");
  await give(lab, "Radio").click();
  await expect(page.getByText("does not cover another token")).toBeVisible();
  await lab.button("Dismiss").click();

  await choose(lab, "The worst case", "An adversary");
  await expect(page.locator(".edges .spoiled")).toHaveCount(4);
  await lab.settled();
  await lab.shot("adversary");

  await choose(lab, "The worst case", "Several scenarios");
  await lab.button("Robust plan").click();
  const expected = command("allocate", "--example", "campaign", "--robust", "scenarios", "--budget", 5);
  await expect(headline(lab)).toHaveText(expected.value.toFixed(2));
  await expect(page.getByRole("region", { name: "The price of robustness" })).toContainText(expected.price[0].worst.toFixed(2));
  await expect(page.getByRole("region", { name: "Kinds of answer" })).toContainText(/Whole.*Randomised.*Fractional.*Overspent/);
  await lab.settled();
  await lab.expectAccessible();
  await page.emulateMedia({ colorScheme: "dark" });
  await lab.shot("scenarios");

  await lab.button("Take this plan").click();
  await lab.reload();
  await expect(page.getByTestId("verdict")).toHaveText("Your plan is optimal.");
});

test("a table is opened, and bad input leaves the plan", async ({ lab, page }) => {
  await lab.start("Allocate");
  await lab.drop("reach.csv", "Source;Customer;P;Cost\nconstructor;x;0,5;1\nconstructor;y;0,5;1\n=<b>;y;0,9;2\n");
  await give(lab, "constructor").click();
  await expect(headline(lab)).toHaveText("1.00");

  await lab.drop("bad.csv", "source,customer,p\na,x,0.5\nb,y,1.5\n");
  await expect(page.getByRole("alert")).toContainText("line 3: the probability 1.5");
  await lab.set("Budget", -1);
  await expect(page.getByText("Budget must be a whole number from 0")).toBeVisible();
  await lab.reload();
  await expect(headline(lab)).toHaveText("1.00");

  await lab.button("Compare now").click();
  await expect(page.getByTestId("certificate")).toBeVisible();
  expect(String(await lab.export("The plans (CSV)"))).toContain("source,you,optimiser\nconstructor,1,5\n'=<b>,0,0\n");
});

test("the open network and a large problem can be played", async ({ lab, page }) => {
  await lab.start("Allocate");
  await choose(lab, "Sources and customers", "The open network");
  await lab.button("Optimise").click();
  await expect(page.getByTestId("certificate")).toBeVisible();
  await lab.settled();
  await lab.shot("network");
  const picture = String(await lab.export("Picture as SVG"));
  const board = await page.locator(".columns").boundingBox();
  expect(board.height).toBeGreaterThan(page.viewportSize().height);
  expect(Number(/height="(\d+)"/.exec(picture)[1])).toBeGreaterThan(board.height);
  await page.evaluate(() => cascadelab.open("pairs.csv", "source,target\na,x\nb,x\nb,y\n"));
  await expect(page.getByText("2 sources, 2 customers, 3 edges")).toBeVisible();

  await choose(lab, "Sources and customers", "Generated, random");
  await page.locator('[data-section="Problem"] summary').click();
  await lab.set("Sources", 200);
  await lab.set("Customers", 5000);
  await lab.set("Budget", 100);
  await lab.button("Optimise").click();
  await expect(page.getByTestId("certificate")).toContainText(/at least 9\d/);
  await expect(page.getByText("The chances of 5,000 customers").first()).toBeVisible();
  await lab.settled();
  await lab.shot("large");
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("tokens go on and off by touch", async ({ lab }) => {
    await lab.start("Allocate");
    for (const source of ["Podcast", "Podcast", "Television"]) await give(lab, source).tap();
    await expect(headline(lab)).toHaveText("7.23");
    await lab.shot("phone");
    await lab.button("Take a token from Podcast").tap();
    await expect(headline(lab)).toHaveText("6.60");
  });
});
