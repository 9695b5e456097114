// In each lab on greedy choice, an author's own scenario becomes an exercise, which is attempted, handed in and marked.
import { writeFileSync } from "node:fs";
import { command, expect, test } from "./lab.js";

const choose = (lab, label, option) => lab.page.getByLabel(label, { exact: true }).selectOption({ label: option });
const press = (lab, name) => lab.page.getByRole("button", { name }).click();
const openMore = (lab, section) => lab.page.locator(`[data-section="${section}"] summary`).click();
const openNetwork = (lab) => lab.page.evaluate(() => cascadelab.open("own.csv", "a,b\na,c\na,d\nd,e\ne,f\nf,g\ne,g\n"));
const LINE = "name,x\nA,3\nB,4\nC,6\nD,9\nE,12\nF,13\n";

/** `mark` is worked out by hand, where it is given. */
const CASES = [
  {
    title: "Allocate",
    async setUp(lab) {
      await lab.drop("own.csv", "source,customer,p,cost\nRadio,x,0.5,1\nRadio,y,0.5,1\nPress,y,0.9,2\n");
      await expect(lab.page.getByText("2 sources, 2 customers")).toBeVisible();
    },
    attempt: (lab) => press(lab, "Put a token on Press,"),
    mark: 60, // 0.9 of the 1.5 that two tokens on Radio reach
  },
  {
    title: "Cameras",
    async setUp(lab) {
      await lab.drop("rooms.csv", "x1,y1,x2,y2\n0,0,40,0\n0,20,40,20\n10,0,10,20\n");
      await expect(lab.results).toContainText("of 800");
      await lab.set("Range (m)", 50);
    },
    budget: 1,
    attempt: (lab) => lab.tap("5.5:5.5"),
    mark: 33.3, // the small room, of the large one
  },
  {
    title: "Sensors",
    async setUp(lab) {
      await choose(lab, "Where", "Observed cascades");
      await expect(lab.page.getByRole("button", { name: /^Digest/ })).toBeVisible();
      await lab.drop("four.csv", "story;node;time\na;p;0\na;q;1\na;r;2\nb;s;0\nb;r;1\nc;t;0\nc;r;3\nd;q;0\nd;p;2\n");
      await expect(lab.page.getByText("four.csv")).toBeVisible();
    },
    attempt: (lab) => press(lab, /^r \+75/),
    mark: 75,
  },
  {
    title: "Exemplars",
    async setUp(lab) {
      await lab.settled();
      await lab.drop("line.csv", LINE);
      await expect(lab.page.getByText("6 points, from x")).toBeVisible();
    },
    attempt: async (lab) => [await lab.tap("B"), await lab.tap("D")],
    mark: 50, // a loss of 5 against 2.5
  },
  {
    title: "GreeDi",
    async setUp(lab) {
      await lab.set("Machines (m)", 2);
      await lab.drop("line.csv", LINE);
      await expect(lab.page.getByText("6 points, from x")).toBeVisible();
    },
    attempt: async (lab) => [await lab.tap("B", 2), await lab.tap("D", 2)],
    mark: 50,
  },
  {
    title: "The proof",
    async setUp(lab) {
      await choose(lab, "Instance", "Your own sets");
      await lab.set("Sets, one to a line", "P: 1 2\nQ: 3 4 5\nR: 1");
    },
    attempt: (lab) => lab.results.getByRole("button", { name: /^Q/ }).click(),
    mark: 60,
  },
  { title: "Coupling", setUp: openNetwork, budget: 1, attempt: (lab) => lab.tap("g", 1) },
  {
    title: "Race and sweep",
    async setUp(lab) {
      await openNetwork(lab);
      await choose(lab, "How it spreads", "Number (Granovetter)");
      await lab.set("Neighbours needed", 2);
      await openMore(lab, "Budget and goal");
      await choose(lab, "A seed costs", "Its number of neighbours");
    },
    budget: 4,
    attempt: (lab) => lab.tap("a"),
    mark: 25, // b and c reach a, and with d nobody more
  },
];

for (const { title, setUp, budget = 2, attempt, mark } of CASES) {
  test(`${title}: an exercise on the author's own data`, async ({ lab, page }) => {
    await lab.start(title);
    await setUp(lab);
    await lab.button("Exercises").click();
    await lab.button("Make this scenario an exercise").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Prompt").fill("Do your best.");
    await dialog.getByRole("textbox", { name: "Budget", exact: true }).fill(String(budget));
    await page.keyboard.press("Tab");
    await lab.button("Done").click();
    await lab.button("Make the link").click();
    const link = await page.getByLabel("Link for students").inputValue();
    await lab.button("Preview as a student").click();
    await expect(dialog).toHaveCount(0);
    await page.getByLabel("Your name").fill("Student 1");
    await press(lab, "Exercise 1");
    await expect(lab.button("Check my answer")).toBeDisabled();
    await lab.settled();
    await attempt(lab);
    await lab.button("Check my answer").click();
    const verdict = page.locator(".course-verdict b");
    const shown = Number(await verdict.textContent());
    await lab.shot(`goal-${title}`);
    if (mark) expect(shown).toBe(mark);
    else expect(shown * (100 - shown)).toBeGreaterThan(0);

    await lab.button("Finish").click();
    const file = test.info().outputPath("hand-in.txt");
    writeFileSync(file, await page.getByLabel("Hand-in code").inputValue());
    expect(command("mark", "--link", link, file).rows[0].mark).toBe(shown);
  });
}
