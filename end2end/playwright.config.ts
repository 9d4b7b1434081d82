import { defineConfig } from "@playwright/test";

export default defineConfig({
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 860 },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: process.env.CHROMIUM || undefined, args: ["--disable-quic"] },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench" },
    { name: "screenshots", testDir: "screenshots" },
  ],
});
