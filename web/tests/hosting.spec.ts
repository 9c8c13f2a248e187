// The site as it is deployed: short links through selenite serve, no service, offline, and a new version.
// Failed requests are part of these tests, so they do without the fixture that forbids logged errors.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { buildServiceWorker } from '../../scripts/site.mjs';
import { fragmentOf, green, paint, Playground, red } from './playground';

const link = fragmentOf({ source: paint('1, 0, 0'), time: 1 });

/** Serves a copy of the site with selenite serve, until the test ends or stops it. */
async function withServer(use: (address: string, site: string, stop: () => Promise<unknown>) => Promise<void>): Promise<void> {
  test.setTimeout(600_000);
  execFileSync('go', ['build', '-o', 'build/selenite', './compiler/cmd/selenite']);
  const folder = mkdtempSync(join(tmpdir(), 'selenite-hosting-'));
  const site = join(folder, 'site');
  cpSync('dist', site, { recursive: true });
  const server = spawn('build/selenite', ['serve', '--site', site, '--links', join(folder, 'links'), '--listen', '127.0.0.1:0']);
  const exited = once(server, 'exit');
  const stop = () => (server.kill(), exited);
  try {
    const [greeting] = (await once(server.stdout, 'data')) as [Buffer];
    await use(/http:\S+/.exec(greeting.toString())![0], site, stop);
  } finally {
    await stop();
    rmSync(folder, { recursive: true });
  }
}

async function copyShortLink(app: Playground, copied: string): Promise<string> {
  await app.menu('Share', 'Copy short link');
  await expect(app.notices).toContainText(copied);
  return app.page.evaluate(() => navigator.clipboard.readText());
}

test('a short link opens, though at first it is not found', ({ page }) =>
  withServer(async (address) => {
    const app = new Playground(page);
    await page.goto(address + link);
    await app.settles();
    const short = await copyShortLink(app, 'Short link copied');
    expect(short).toMatch(/\/#s\.[\w-]{16}$/);

    await page.goto('about:blank');
    await page.route('**/api/links/*', (route) => route.continue({ url: `${address}api/links/AAAAAAAAAAAAAAAA` }), { times: 1 });
    await page.goto(short);
    await expect(app.notices).toContainText('Looking for this link');
    await expect.poll(() => app.text('Source')).toBe(paint('1, 0, 0'));
    await app.expectPixel(red);
    expect(page.url()).toBe(short);
  }));

test('without the service, the page gives the long link and explains a short one', async ({ page }) => {
  const app = new Playground(page);
  await app.open(paint('1, 0, 0'));
  expect(await copyShortLink(app, 'Long link copied')).toContain('#1.');
  await app.visit('#s.AAAAAAAAAAAAAAAA');
  await expect(app.notices).toContainText('This short link cannot be opened');
  expect(await app.text('Source')).toBe(paint('1, 0, 0'));
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  /** Turns a site into a later one, whose script has another name. */
  async function deploy(site: string): Promise<void> {
    const script = readdirSync(join(site, 'assets')).find((name) => /^index-.*\.js$/.test(name))!;
    renameSync(join(site, 'assets', script), join(site, 'assets/index-second.js'));
    const page = join(site, 'index.html');
    writeFileSync(page, readFileSync(page, 'utf8').replace(script, 'index-second.js'));
    await buildServiceWorker(site);
  }

  test('a new deployment replaces the kept one whole, and then the site works offline', ({ page }) =>
    withServer(async (address, site, stop) => {
      const app = new Playground(page);
      const second = page.locator('script[src$="index-second.js"]');
      await page.goto(address + link);
      await app.settles();
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      await app.paste(paint('0, 1, 0'));

      await deploy(site);
      await page.reload();
      await app.settles();
      await expect(second).toHaveCount(0);
      await app.button('Reload').click();
      await expect(second).toHaveCount(1);
      await app.settles();

      await stop();
      await page.reload();
      await app.settles();
      await app.expectPixel(green);
      // HLSL needs the second binary, which this visit never asked the server for.
      await app.open({ source: 'float4 main() : SV_Target { return float4(1, 0, 0, 1); }', language: 'hlsl' });
      await app.expectPixel(red);
    }));
});
