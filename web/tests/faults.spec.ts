// Finding faults: the comparison with its bisection, and the reducer.
import { run, wasmEnv } from '../../scripts/tools.mjs';
import { expectAccessible } from './accessibility';
import { expect, paint, type Playground, test } from './playground';

const wrongCompiler = 'build/wrongpass.wasm';

/** Gives the page a compiler with a pass that turns sines into cosines. */
async function miscompile(app: Playground): Promise<void> {
  run('go', ['build', '-trimpath', '-tags=wrongpass', '-o', wrongCompiler, './wasm/compiler'], wasmEnv);
  await app.page.route('**/compiler-*.wasm', (route) => route.fulfill({ path: wrongCompiler }));
}

/** A shader of over 200 lines, with one statement in the middle of them. */
function haystack(needle: string): string {
  const filler = (from: number) => Array.from({ length: 100 }, (_, i) => `  sum += fract(p.x * ${from + i}.0) * 0.001;\n`).join('');
  return `#version 300 es\nprecision highp float;\nout vec4 color;\nvoid main() {\n  vec2 p = gl_FragCoord.xy * 0.01;\n  float sum = 0.0;\n${filler(1)}  ${needle}\n${filler(101)}  color = vec4(sum);\n}\n`;
}

test('the source and the regenerated shader are compared, or the -O0 output where the browser cannot compile the source', async ({ app, page }) => {
  await app.open('precision highp float;\nvarying vec2 uv;\nvoid main() { gl_FragColor = vec4(sin(9.0 * uv), 0.0, 1.0); }');
  await app.menu('View', 'Compare');
  const pane = app.pane('Compare');
  await expect(pane).toContainText('The pictures match. The largest error is 0 of 255.');
  await expect(pane).toContainText('The source, as the browser compiles it');
  await expect(app.button('Find the pass')).toBeHidden();
  await expectAccessible(page);

  await app.paste('#version 330\nout vec4 c;\nvoid main() { c = vec4(gl_FragCoord.x / 100); }');
  await expect(pane).toContainText('The -O0 output, since the browser compiles only');
  await expect(pane).toContainText('The pictures match.');
});

test('bisection names a wrong pass, and the reducer keeps the difference that it makes', async ({ app }) => {
  test.slow();
  await miscompile(app);
  await app.open(haystack('sum += 0.5 * sin(p.y);'));
  await app.field('Resolution scale').selectOption('0.25');
  await app.menu('View', 'Compare');
  await expect(app.pane('Compare')).toContainText('The pictures differ');
  await app.button('Find the pass').click();
  await expect(app.pane('Compare')).toContainText('The first pass that changes the picture is “sine-to-cosine”');

  await app.menu('View', 'Reduce');
  await app.choose('Condition', 'the pictures differ');
  await app.button('Start').click();
  await expect(app.pane('Reduce')).toContainText(/Reduced to (\d|1[0-4]) of 209 lines/, { timeout: 240_000 });
  expect(await app.text('Reduce')).toContain('sin(');
});

test('an error is reduced, and the result opens as a new shader', async ({ app }) => {
  await app.open(haystack('sum += p * 2;'), 'error');
  await app.menu('View', 'Reduce');
  await expect(app.field('Text of the error')).toHaveValue(/vec2.* int/);
  await app.button('Start').click();
  await expect(app.pane('Reduce')).toContainText(/Reduced to \d of 209 lines/);
  expect(await app.text('Source')).toHaveLength(haystack('sum += p * 2;').length);
  await app.button('Open the result').click();
  await app.settles('error');
  expect(await app.text('Source')).toContain('p * 2');
  expect(await app.text('Source')).not.toContain('fract');
});

test('a reduction can be cancelled, and says when its condition does not hold', async ({ app }) => {
  await app.open(paint('0.5'));
  await app.menu('View', 'Reduce');
  for (const [condition, answer] of [['the compiler fails', 'does not fail'], ['the pictures differ', 'do not differ'], ['an error says', 'No error']] as const) {
    await app.choose('Condition', condition);
    await app.button('Start').click();
    await expect(app.pane('Reduce')).toContainText(answer);
  }
  await app.paste(haystack('missing();'), 'error');
  await app.button('Start').evaluate((start: HTMLElement) => {
    start.click();
    (start.nextElementSibling as HTMLElement).click();
  });
  await expect(app.pane('Reduce')).toContainText('Cancelled at 209 of 209 lines');
  await app.settles('error');
});
