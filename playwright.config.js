import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/browser.js";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  workers: Number(process.env.WORKERS ?? 2),
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 1 : 0, // a test that needs its retry is listed as flaky
  reporter: "list",
  // No test measures time. These only end one that is stuck, even on a busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    serviceWorkers: "block",
    launchOptions,
    viewport: { width: 1366, height: 768 },
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
  },
});
