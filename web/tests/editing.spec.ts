import { isFirstLoad } from '../../scripts/budget.mjs';
import { blue, expect, fragmentOf, green, paint, red, test } from './playground';

const outputs = ['Top IR', 'Bottom IR', 'GLSL', 'SPIR-V'];

test('a first visit shows every pane and a picture at 1600 by 900, all from its own folder', async ({ app, page, baseURL }) => {
  const requests: string[] = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.setViewportSize({ width: 1600, height: 900 });
  await page.goto('./index.html');
  await app.settles();
  await app.button('Pause').click();
  for (const name of ['Source', 'Top IR', 'Bottom IR', 'GLSL', 'Preview', 'Problems']) await expect(app.pane(name)).toBeInViewport({ ratio: 0.99 });
  expect(await app.text('Top IR')).toMatch(/define .*ridge/);
  expect(await app.text('Bottom IR')).not.toMatch(/define .*ridge/);
  for (const name of ['Source', 'Top IR', 'GLSL']) await expect(app.pane(name).locator('.token-keyword').first()).toBeVisible();
  expect(await app.pixel(0.1, 0.5)).not.toEqual(await app.pixel(0.1, 0.95));
  expect(requests.filter((url) => !url.startsWith(baseURL!))).toEqual([]);
  expect(requests.filter((url) => url.endsWith('.wasm'))).toHaveLength(1);
  expect(requests.filter((url) => !isFirstLoad(url.split('/').at(-1)!)), 'what the size budget does not count').toEqual([]);
  await expect(page.locator('style, script:not([src])')).toHaveCount(0);
});

test('an edit changes every pane and the picture; an error is placed and keeps them', async ({ app, page }) => {
  await app.open(paint('u_time * 0.25, 0.0, 0.0', '/* ☾ 🌙 */\r\nuniform float u_time;'));
  await app.expectPixel([0.25, 0, 0]);
  const texts = async () => {
    const found = [];
    for (const name of outputs) {
      await page.getByRole('tab', { name, exact: true }).click();
      await app.settles();
      found.push(await app.text(name));
    }
    return found;
  };
  const before = await texts();
  await app.select('0.25');
  await page.keyboard.type('0.75');
  await app.settles();
  await app.expectPixel([0.75, 0, 0]);
  const after = await texts();
  after.forEach((text, i) => expect(text, outputs[i]).not.toBe(before[i]));
  expect(after[2]).toContain('0.75');
  expect(after[3]).toContain('OpEntryPoint Fragment');

  await app.select('u_time');
  await page.keyboard.insertText('u_tine');
  await app.settles('error');
  await expect(app.pane('Problems')).toContainText(/7:21 .*u_tine.*did you mean.*u_time/is);
  await expect(app.pane('Source').locator('.cm-lintRange-error')).toHaveText('u_tine');
  await app.expectPixel([0.75, 0, 0]);
  expect(await app.text('Top IR')).toBe(after[0]);

  await app.select('version');
  await app.pane('Problems').getByRole('button').click();
  await page.keyboard.insertText('u_time * 2');
  await expect(app.pane('Problems')).toContainText('2.0');
  await page.keyboard.insertText('.0 / 3.0');
  await app.settles();
  await app.expectPixel([0.5, 0, 0]);
  await expect(app.pane('Problems')).toHaveText('No problems');
});

test('an error in a file with CR LF and characters beyond ASCII is underlined in the right place', async ({ app }) => {
  await app.open(`\uFEFF${paint('/* é🌙 */ missing', '// ☾🌙')}`.replaceAll('\n', '\r\n'), 'error');
  await expect(app.pane('Source').locator('.cm-lintRange-error')).toHaveText('missing');
});

test('the editor works before the compiler arrives, and keeps what was pasted', async ({ app, page }) => {
  let release = (): void => undefined;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/*.wasm', (route) => held.then(() => route.continue()));
  await page.goto('./');
  await app.editor.focus();
  await page.keyboard.insertText(paint('0, 1, 0'));
  await expect(page.locator('body')).toHaveAttribute('data-state', 'loading');
  release();
  await app.settles();
  await app.expectPixel(green);
});

test('a copied link opens the same shader, paused at the same time', async ({ app, page }) => {
  await app.open({ source: paint('1, 0, 0'), time: 0.5 });
  await app.paste(paint('0, u_time, 1', 'uniform float u_time;'));
  const link = await app.copy('Copy link');
  await app.open(paint('1, 0, 0'));
  await app.expectPixel(red);
  await page.goto(link);
  await app.expectPixel([0, 0.5, 1]);
  await expect(app.button('Play')).toBeVisible();

  await app.visit(fragmentOf({ source: paint('1, 0, 0') }).slice(0, -12));
  await expect(app.notices).toContainText('cut short');
  await app.expectPixel([0, 0.5, 1]);
});

test('without WebGL2 the text panes work and the preview says why it is empty', async ({ app }) => {
  await app.withoutWebGL();
  await app.open(paint('0.125'));
  await expect(app.pane('Preview')).toContainText('does not offer WebGL2');
  await app.paste(paint('0.375'));
  expect(await app.text('GLSL')).toContain('0.375');
});

test('Alt-dragging a number changes it, and undo takes it back', async ({ app, page }) => {
  await app.open(paint('0.20, 0, 1'));
  const { x, y } = await app.select('0.20');
  await page.keyboard.down('Alt');
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 120, y, { steps: 4 });
  await app.expectPixel([0.6, 0, 1]);
  await page.mouse.move(x - 90, y);
  await page.mouse.up();
  await page.keyboard.up('Alt');
  expect(await app.text('Source')).toBe(paint('-0.10, 0, 1'));
  await app.expectPixel(blue);
  await page.keyboard.press('ControlOrMeta+z');
  expect(await app.text('Source')).toBe(paint('0.20, 0, 1'));
});

test('search finds and replaces', async ({ app, page }) => {
  await app.open(paint('1.00, 0.0, 0.0'));
  await app.editor.press('ControlOrMeta+f');
  await page.keyboard.type('1.00, 0.0');
  await app.field('Replace').pressSequentially('0.0, 1.0');
  await app.button('replace all').click();
  await app.expectPixel(green);
});
