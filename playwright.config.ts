import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/tools.mjs';

export default defineConfig({
  testDir: 'web/tests',
  globalSetup: './web/tests/serve.ts',
  // WebGL runs in software here, and one browser already uses every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    baseURL: process.env.SELENITE_TEST_SITE,
    // Each test would otherwise download the whole site again; hosting.spec.ts allows them.
    serviceWorkers: 'block',
    viewport: { width: 1000, height: 640 },
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: findChromium() },
    contextOptions: { reducedMotion: 'reduce' },
  },
});
