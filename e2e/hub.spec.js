import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchOptions, serve } from "../tools/browser.js";
import { test as base, expect, Lab, PHONE } from "./lab.js";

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
  const phone = new Lab(await browser.newPage({ ...PHONE, serviceWorkers: "block" }), link);
  await phone.start();
  expect(await phone.page.evaluate(() => cascadelab.run("info", {}))).toMatchObject({ nodes: 3, edges: 2 });
  await phone.page.goto(`${hub.url}#s=000000000000`);
  await expect(phone.page.getByRole("alert")).toContainText("no such short link");
  await phone.button("Dismiss").click();
  await phone.button("Share").click();
  await phone.button("Short link").click();
  await phone.button("Upload and shorten").click();
  await expect(phone.page.getByRole("img", { name: "QR code" })).toBeVisible();
  await phone.shot("short-phone");
  await phone.page.close();
});
