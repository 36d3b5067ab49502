import { defineConfig } from "@playwright/test";
import { onPath } from "./tests/programs.ts";

export default defineConfig({
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1024, height: 700 },
    launchOptions: {
      // With neither, Playwright takes the one that `npx playwright install chromium` fetches.
      executablePath: process.env.CHROMIUM ?? onPath("chromium"),
      args: ["--enable-unsafe-swiftshader"],
    },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "bench", testDir: "bench" },
  ],
});
