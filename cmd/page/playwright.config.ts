import { defineConfig } from "@playwright/test";
import { launchOptions } from "./test/places";

export default defineConfig({
  testDir: "test",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Generous, since the engine shares its cores with other tests. No test asserts a speed.
  timeout: 240_000,
  expect: { timeout: 90_000 },
  use: { launchOptions, viewport: { width: 1360, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] },
});
