import { chromium } from '@playwright/test';
import { buildSite, serveSite } from '../site.mjs';
import { findChromium } from '../tools.mjs';

/** @typedef {import('@playwright/test').Page} Page */

/** @param {Page} page */
export const ready = (page) => page.waitForSelector('body[data-state=ready]', { timeout: 600_000 });

/**
 * Builds and serves the site, and gives each measure a fresh page.
 * @param {((page: Page, address: string) => Promise<void>)[]} measures
 */
export async function inChromium(measures) {
  await buildSite();
  const site = await serveSite();
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    for (const measure of measures) {
      const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, serviceWorkers: 'block', reducedMotion: 'reduce' });
      await measure(page, site.address);
      await page.close();
    }
  } finally {
    await browser.close();
    await site.close();
  }
}
