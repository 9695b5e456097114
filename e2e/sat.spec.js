import { command, expect, PHONE, test } from "./lab.js";

const TITLE = "Satisfiability";

test("every method is traced, and agrees with the command line", async ({ lab, page }) => {
  await lab.start(TITLE);
  await expect(lab.results).toContainText("Satisfied");
  await page.getByRole("slider", { name: "Step" }).fill("6");
  await lab.shot("sat");
  await lab.expectAccessible();
  for (const method of ["pure", "unit", "wp", "walksat", "sp", "bp"]) {
    await page.getByRole("combobox", { name: "Method" }).selectOption(method);
    await expect(lab.results).toContainText(command("sat", "--variables", 20, "--density", 3, "--method", method).summary);
    if (method === "walksat") await lab.shot("sat-walksat");
  }
  await lab.set("Beliefs to surveys (ρ)", 0.5);
  await lab.reload();
  await expect(lab.results).toContainText(
    command("sat", "--variables", 20, "--density", 3, "--method", "sp", "--rho", 0.5).summary,
  );

  await lab.button("Messages").click();
  await expect(lab.results).toContainText("Settled");
  await page.getByRole("slider", { name: "Sweep" }).fill("5");
  await lab.shot("sat-messages");
  await lab.set("Beliefs to surveys (ρ)", 1);
  await lab.set("Density (α)", 2);
  await expect(lab.results).toContainText("Silent");

  await lab.button("Solve").click();
  await lab.button("A large, hard one").click();
  await expect(lab.results).toContainText(/With \d{4} of 5000 variables set, the messages vanished. WalkSAT satisfied/);
  await lab.shot("sat-hard");
  await lab.set("Density (α)", 2);
  await expect(lab.results).toContainText("this success is WalkSAT's");
  await expect(page.locator(".sat-board")).toContainText("Clauses violated");
});

test("a file's solution is exported, and a failure is unknown", async ({ lab, page }) => {
  await lab.start(TITLE);
  await lab.drop("chain.cnf", "c one solution\np cnf 3 3\n1 0\n-1 -2 0\n2 3 0\n");
  await expect(lab.results).toContainText("checked against 3 clauses");
  expect(String(await lab.export("The solution (DIMACS)"))).toContain("v 1 -2 3 0");
  await lab.drop("bad.cnf", "p cnf 2 1\n1 x 0\n");
  await expect(page.getByRole("alert")).toContainText(/bad\.cnf.*2/);
  await lab.drop("none.cnf", "p cnf 1 2\n1 0\n-1 0\n");
  await expect(lab.results).toContainText("Unknown");
});

test("success falls with density", async ({ lab, page }) => {
  await lab.start(TITLE);
  await lab.button("Thresholds").click();
  await expect(page.locator(".sat-board")).toContainText("4.267");
  await lab.settled();
  await expect(lab.results).toContainText(/Pure literal solves half or more up to 1\.[468]/);
  await expect(lab.results).toContainText(/WalkSAT solves half or more up to (3\.9|4)/);
  await lab.shot("sat-thresholds");
  expect(String(await lab.export("Success against density (CSV)"))).toMatch(/^unit,4\.6,0,/m);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });
  test("it opens on a search", async ({ lab }) => {
    await lab.start(TITLE);
    await expect(lab.results).toContainText("Satisfied");
    await lab.shot("sat-phone");
  });
});
