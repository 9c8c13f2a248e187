// The tarball of npm pack, installed outside the checkout and used without Go.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import type * as selenite from '../package/browser';

const source = '#version 300 es\nprecision highp float;\nuniform float u;\nout vec4 c;\nvoid main() { c = vec4(u * (2.0 + 3.0)); }';
const withoutGo = { ...process.env, PATH: '' };
let home: string;

test.beforeAll(() => {
  test.setTimeout(900_000);
  home = mkdtempSync(join(tmpdir(), 'selenite-package-'));
  execFileSync('npm', ['pack', '--pack-destination', home], { stdio: 'pipe' });
  const tarball = readdirSync(home)[0]!;
  writeFileSync(join(home, 'package.json'), '{ "type": "module", "private": true }');
  execFileSync('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', `./${tarball}`], { cwd: home, stdio: 'pipe' });
});

test.afterAll(() => {
  rmSync(home, { recursive: true });
});

test('the module compiles in Node, and its types check', () => {
  const program = `
    import { compile } from 'selenite';
    const good = await compile({ source: ${JSON.stringify(source)} });
    const back = await compile({ source: good.spirv, outputs: ['glsl'] });
    const included = await compile({ source: '#version 330\\n#include "a.h"', includes: { 'a.h': 'void main() {}' } });
    const bad = await compile({ source: 'void main() {\\n  missing;\\n}', name: 'bad.vert' });
    const wrong = await compile({ source: '', glslVersion: '7' }).catch(String);
    console.log(JSON.stringify({ ...good, spirv: [...good.spirv.slice(0, 4)], back: back.glsl, included: included.ok, bad, wrong }));`;
  writeFileSync(join(home, 'use.mjs'), program);
  writeFileSync(join(home, 'typed.mts'), program);
  const got: unknown = JSON.parse(execFileSync(process.execPath, ['use.mjs'], { cwd: home, env: withoutGo, encoding: 'utf8' }));
  expect(got).toMatchObject({
    ok: true,
    glsl: expect.stringContaining('u * 5.0'),
    top: expect.stringContaining('define fastcc void @main'),
    bottom: expect.stringContaining('fmul'),
    spirv: [3, 2, 0x23, 7],
    diagnostics: [],
    back: expect.stringContaining('u * 5.0'),
    included: true,
    bad: { ok: false, glsl: '', diagnostics: [{ severity: 'error', file: 'bad.vert', line: 2, column: 3 }] },
    wrong: expect.stringContaining('unknown GLSL version "7"'),
  });
  const tsc = [resolve('node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext', 'typed.mts'];
  expect(execFileSync(process.execPath, tsc, { cwd: home, encoding: 'utf8' })).toBe('');
});

test('selenite-playground serves the site, and the module compiles in a browser', async ({ page }) => {
  const server = spawn(process.execPath, ['node_modules/.bin/selenite-playground', '--port', '0'], { cwd: home, env: withoutGo });
  try {
    const [greeting] = (await once(server.stdout, 'data')) as [Buffer];
    const address = /http:\S+/.exec(greeting.toString())![0];
    await page.goto(address);
    await expect(page.locator('body')).toHaveAttribute('data-state', 'ready');

    await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await page.route('**/module/*', (route) => route.fulfill({ path: join(home, 'node_modules/selenite/build/package', route.request().url().split('/').pop()!) }));
    await page.goto(`${address}blank`);
    const glsl = await page.evaluate(async ([module, source]) => {
      const { compile } = (await import(module)) as typeof selenite;
      return (await compile({ source })).glsl;
    }, ['/module/browser.js', source] as const);
    expect(glsl).toContain('u * 5.0');
  } finally {
    server.kill();
  }
});
