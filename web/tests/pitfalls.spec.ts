import { readdirSync, readFileSync } from 'node:fs';
import type { ShaderPreview } from '../preview/shader-preview';
import { expect, test } from './playground';
import { drawEach, expectSamePicture } from './reference';

const folder = 'compiler/testdata/pitfalls';
const read = (name: string) => readFileSync(`${folder}/${name}`, 'utf8');

test('every pitfall draws the same picture regenerated as it does as written', async ({ app, page }) => {
  test.slow();
  const names = readdirSync(folder).filter((name) => name.endsWith('.frag'));
  expect(names.length).toBeGreaterThanOrEqual(26);
  for (const name of names) {
    await test.step(name, async () => {
      await app.open(read(name));
      const previewed = await page.locator('shader-preview').evaluate((preview: ShaderPreview) => preview.passes[0]!.fragment);
      // For an ES 1.00 source, the pane keeps the version and the preview raises it.
      const outputs = new Set([await app.text('GLSL'), previewed]);
      const [source, ...regenerated] = await drawEach(page, 'webgl2', [read(name), ...outputs]);
      for (const picture of regenerated) expectSamePicture(source!, picture, name);
    });
  }
});

test('ES 1.00 loops keep the form that WebGL1 demands', async ({ app, page }) => {
  await app.open(read('es100_loop_form.frag'));
  const regenerated = await app.text('GLSL');
  expect(regenerated).toMatch(/^#version 100/);
  const [source, output] = await drawEach(page, 'webgl', [read('es100_loop_form.frag'), regenerated]);
  expectSamePicture(source!, output!, 'es100_loop_form');
  // This context does enforce the form, so passing above means something.
  await expect(drawEach(page, 'webgl', ['void main() { int i = 0; while (i < 3) i++; }'])).rejects.toThrow(/ERROR.*while/);
});

// Software renderers hide these two faults, so the text is checked as well.
test('derivatives stay before the branch, and a highp constant keeps its precision', async ({ app }) => {
  await app.open(read('derivative_before_branch.frag'));
  const derivatives = await app.text('GLSL');
  for (const name of ['dFdx', 'dFdy']) {
    expect(derivatives).toContain(name);
    expect(derivatives.slice(derivatives.search(/\bif\b|\?/))).not.toContain(name);
  }

  await app.open(read('precision_of_constant.frag'));
  const precision = await app.text('GLSL');
  expect(precision).toContain('8192.0');
  for (const [, name] of precision.matchAll(/(?:mediump|lowp) float (\w+) =/g)) {
    expect(precision).not.toMatch(new RegExp(`\\b${name!} \\+ 8192|8192\\.0 \\+ ${name!}\\b`));
  }
});
