// npm run pictures [-- a pattern of samples' folders]: redraws the gallery's thumbnails and docs/screenshot.png.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSite, serveSite } from './site.mjs';
import { findChromium, root } from './tools.mjs';

/** @typedef {import('../web/preview/shader-preview').ShaderPreview} ShaderPreview */

const thumbnail = { width: 384, height: 216 };
const only = new RegExp(process.argv[2] ?? '');

await buildSite();
const { chromium } = await import('@playwright/test');
const site = await serveSite();
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, colorScheme: 'dark' });
const preview = page.locator('shader-preview');
page.setDefaultTimeout(120_000);

async function pauseWhenReady() {
  await page.locator('body[data-state=ready]').waitFor();
  await page.keyboard.press('Alt+Shift+P');
}

/** Plays long enough for feedback to fill the picture. A sample without a picture shows its text. */
async function drawSample() {
  if (await page.locator('.stage-message').isVisible()) return page.locator('#pane-source').screenshot();
  await preview.evaluate((/** @type {ShaderPreview} */ element, { width, height }) => {
    Object.assign(element.style, { width: `${width}px`, height: `${height}px` });
    const feedsBack = element.passes.length > 1 || element.passes[0]?.fragment.includes('backbuffer');
    element.restart(feedsBack ? 0 : 1.2);
    for (let i = 0; feedsBack && i < 200; i++) element.step();
  }, thumbnail);
  return preview.screenshot();
}

/** @param {Buffer} png */
async function toWebP(png) {
  const address = await page.evaluate(async ({ base64, width, height }) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const file = new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]);
    canvas.getContext('2d')?.drawImage(await createImageBitmap(file), 0, 0);
    return canvas.toDataURL('image/webp', 0.8);
  }, { base64: png.toString('base64'), ...thumbnail });
  return Buffer.from(address.slice(address.indexOf(',') + 1), 'base64');
}

try {
  await page.goto(site.address);
  await pauseWhenReady();
  await preview.evaluate((/** @type {ShaderPreview} */ element) => {
    element.restart(4);
  });
  await page.screenshot({ path: join(root, 'docs/screenshot.png') });

  for (const id of readdirSync(join(root, 'samples/gallery')).filter((id) => only.test(id))) {
    await page.getByRole('button', { name: 'Samples' }).click();
    await page.locator(`[data-sample="${id}"]`).click();
    await pauseWhenReady();
    writeFileSync(join(root, 'samples/gallery', id, 'thumbnail.webp'), await toWebP(await drawSample()));
  }
} finally {
  await browser.close();
  await site.close();
}
