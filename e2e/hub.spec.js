import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchOptions, serve } from "../tools/browser.js";
import { test as base, command, expect, Lab, PHONE } from "./lab.js";

// Under this name the server on loopback is no secure context, as on a classroom's network.
const HOST = "classroom.test";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  hub: async ({}, use) => {
    const data = mkdtempSync(join(tmpdir(), "cascadelab-hub-"));
    let server = await serve("--data", data);
    const { host, port } = new URL(server.url);
    await use({
      url: `http://${HOST}:${port}/`,
      api: `${server.url}api/`,
      kill: () => server.stop("SIGKILL"),
      restart: async () => {
        server = await serve("--data", data, "--addr", host);
      },
    });
    await server.stop();
    rmSync(data, { recursive: true });
  },
});
test.use({
  launchOptions: {
    ...launchOptions,
    args: [...launchOptions.args, "--no-proxy-server", `--host-resolver-rules=MAP ${HOST} 127.0.0.1`],
  },
});

/** The requests that a page makes of the hub, as they come. */
function watch(page) {
  const requests = [];
  page.on(
    "request",
    (request) => request.url().includes("/api/") && requests.push(`${request.method()} ${request.url().split("/api/")[1]}`),
  );
  return requests;
}

async function phoneAt(browser, url) {
  const phone = new Lab(await (await browser.newContext(PHONE)).newPage(), url);
  await phone.start();
  return phone;
}

test("without a hub, nothing of it is offered, and the first screen does not ask", async ({ lab, page }) => {
  const requests = watch(page);
  await lab.start();
  await lab.settled();
  expect(requests).toEqual([]);
  await Promise.all([page.waitForResponse("**/api/hub"), lab.button("Share").click()]);
  await expect(page.getByRole("textbox", { name: "Link" })).toBeVisible();
  await expect(lab.button("Short link")).toHaveCount(0);
  await lab.button("Close").click();
  await page.goto(`${lab.url}#s=000000000000`);
  await expect(page.getByRole("alert")).toContainText("This site has no hub");
});

test("a short link is uploaded only when asked for, and outlasts a kill", async ({ lab, page, hub, browser }) => {
  const requests = watch(page);
  lab.url = hub.url;
  await lab.start();
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await page.evaluate(() => cascadelab.open("ties.csv", "from,to\nann,bob\nbob,cy\n"));
  await lab.button("Share").click();
  await lab.button("Short link").click();
  await expect(page.getByRole("dialog")).toContainText(/uploads this scenario .*your network.* to classroom\.test/);
  await lab.shot("short-before");
  expect(requests.filter((request) => request !== "GET hub")).toEqual([]);
  await lab.button("Upload and shorten").click();
  const link = await page.getByRole("textbox", { name: "Short link" }).inputValue();
  expect(link).toMatch(/\/#s=\w{12}$/);
  await lab.expectAccessible();

  await hub.kill();
  await hub.restart();
  const phone = await phoneAt(browser, link);
  expect(await phone.page.evaluate(() => cascadelab.run("info", {}))).toMatchObject({ nodes: 3, edges: 2 });
  await phone.page.goto(`${hub.url}#s=000000000000`);
  await expect(phone.page.getByRole("alert")).toContainText("no such short link");
  await phone.button("Dismiss").click();
  await phone.button("Share").click();
  await phone.button("Short link").click();
  await phone.button("Upload and shorten").click();
  await expect(phone.page.getByRole("img", { name: "QR code" })).toBeVisible();
  await phone.shot("short-phone");
  await phone.page.context().close();
});

test("a class hands in from phones, and the lecturer's board scores it and works by keyboard", async ({
  lab,
  page,
  hub,
  browser,
}) => {
  lab.url = hub.url;
  await lab.start();
  await lab.button("Exercises").click();
  await lab.button("Make this scenario an exercise").click();
  await page.getByLabel("Prompt").fill("Pick one person.");
  await lab.set("Budget", 1);
  await lab.button("Done").click();
  await page.getByLabel("Title of the set").fill("Week <b>1</b>");
  await lab.button("Make the link").click();
  const link = await page.getByLabel("Link for students").inputValue();
  await page.getByText("Short link", { exact: true }).click();
  await lab.shot("class-made");
  await lab.press("Class board");
  await lab.shot("class-new");
  await lab.press("Open the class");
  const code = await page.getByTestId("join-code").textContent();
  await expect(page.getByRole("dialog")).toContainText("Waiting for the first hand-in");

  const phone = await phoneAt(browser, hub.url);
  await phone.button("Exercises").click();
  await phone.button("Join a class").click();
  await phone.page.getByLabel("Join code").fill(` ${code.toLowerCase().replace("-", " ")}`);
  await phone.shot("class-join");
  await phone.button("Join").click();
  await phone.page.getByLabel("Your name").fill("Zoë <i>O’Neil");
  await phone.page.getByRole("button", { name: "Exercise 1" }).click();
  await phone.tap("Fig");
  await phone.button("Check my answer").click();
  const mark = Number(await phone.page.locator(".course-verdict b").textContent()).toFixed(1);
  await phone.button("Finish").click();
  await expect(phone.page.getByLabel("Join code")).toHaveValue(code);

  await hub.kill();
  await phone.button("Send to the class").click();
  await expect(phone.page.getByText("Not handed in yet")).toBeVisible();
  await hub.restart();
  const [alias] = (await phone.page.getByText("Where the board hides names").textContent()).match(/Student \w{4}/);
  await phone.shot("class-sent");
  await phone.expectAccessible();

  // Ann improves her own answer, and then tries to spoil Zoë's.
  for (const [student, seed] of [
    ["Ann", "Fig"],
    ["Ann", "Oak"],
    ["Zoë <i>O’Neil", "Oak"],
  ]) {
    const body = command("handin", "--link", link, "--student", student, "--answers", `[["${seed}"]]`).code;
    await fetch(`${hub.api}classes/${code}/handins`, { method: "POST", body, headers: { Authorization: "Bearer ann" } });
  }
  const leaders = page.getByRole("list", { name: "Leaderboard" }).getByRole("listitem");
  await expect(page.getByRole("dialog")).toContainText("1 more does not count");
  await expect(leaders).toHaveText([/^1Student/, `2${alias}${mark}`]);
  await expect(page.getByRole("dialog")).not.toContainText("Zoë");
  await lab.press(page.getByLabel("Hide names"), "Space");
  await expect(leaders).toHaveText([/^1Ann/, `2Zoë <i>O’Neil${mark}`]);
  await lab.shot("class-board");
  await lab.expectAccessible();

  await lab.press("Hand-ins");
  const marks = page.getByRole("region", { name: "Marks", exact: true });
  await expect(marks).toContainText("repeated");
  await lab.settled();
  await lab.shot("class-marks");
  const repeated = await page.locator("option", { hasText: "repeated" }).getAttribute("value");
  await lab.reach(page.getByLabel("Delete a hand-in"));
  await page.getByLabel("Delete a hand-in").selectOption(repeated);
  await lab.press("Delete it");
  await lab.press("Delete for good");
  await expect(marks).not.toContainText("repeated");

  // The key alone opens the board elsewhere.
  await lab.press("Secret key");
  await lab.press(page.getByText("Show the key"));
  await lab.shot("class-key");
  await phone.button("Exercises").last().click();
  await phone.button("Join a class").click();
  await phone.page.getByLabel("Secret key").fill(await page.getByRole("textbox", { name: "Secret key" }).inputValue());
  await phone.button("Open its board").click();
  await expect(phone.page.getByRole("dialog")).toContainText("2 students have handed in");
  await phone.shot("class-board-phone");

  await page.reload();
  await lab.press("Exercises");
  await lab.press("Join a class");
  await lab.press(`Week <b>1</b> (${code})`);
  await lab.press("Secret key");
  await lab.press("Delete the class");
  await lab.press("Delete for good");
  await expect(phone.page.getByRole("alert")).toContainText("no such class");
  await phone.page.context().close();
});
