import { expectAccessible } from './accessibility';
import { blue, expect, green, paint, test, toy } from './playground';

test('the toolbar sets the stage, output version, target, optimisation and language', async ({ app }) => {
  await app.open(paint('k * (0.125 + half_(0.25))', 'uniform vec3 k; float half_(float x) { return x * k.x; }'));
  const vector = await app.text('Bottom IR');
  await app.choose('Output', '450');
  expect(await app.text('GLSL')).toMatch(/^#version 450/);
  await app.choose('Target', 'scalar');
  expect(await app.text('Bottom IR')).not.toBe(vector);
  expect(await app.text('GLSL')).not.toContain('half_(');
  await app.choose('Optimise', 'Off');
  expect(await app.text('GLSL')).toContain('half_(');

  await app.paste('#version 450\nlayout(local_size_x = 1) in;\nvoid main() {}', 'error');
  await app.choose('Stage', 'Compute');
  await expect(app.pane('Preview')).toContainText('WebGL2 has no compute shaders');

  await app.open('float4 main() : SV_Target { return float4(0, 0, 1, 1); }', 'error');
  await app.choose('Language', 'HLSL');
  await app.expectPixel(blue);
});

test('panes resize, close and reopen, and a closed one catches up', async ({ app, page }) => {
  await app.open(paint('0.125'));
  const width = async () => (await app.pane('Source').boundingBox())!.width;
  const [before, handle] = [await width(), app.field('Resize the first column')];
  const { x, y } = (await handle.boundingBox())!;
  await page.mouse.move(x + 4, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 104, y + 50);
  await page.mouse.up();
  expect(Math.abs((await width()) - before - 100)).toBeLessThan(3);
  await handle.press('ArrowLeft');
  expect(Math.abs((await width()) - before - 76)).toBeLessThan(3);

  const top = await app.text('Top IR');
  await app.button('Close Top IR').click();
  await app.button('Close Bottom IR').click();
  expect(await width()).toBeGreaterThan(before + 150);
  await app.paste(paint('0.375'));
  await app.menu('View', 'Top IR');
  await app.settles();
  expect(await app.text('Top IR')).toContain('define');
  expect(await app.text('Top IR')).not.toBe(top);
  await page.reload();
  await app.settles();
  await expect(app.pane('Bottom IR')).toBeHidden();
  await app.menu('View', 'Reset the layout');
  expect(await width()).toBe(before);
});

test('each output copies and downloads; files open by picker and by drop', async ({ app, page }) => {
  await app.open(paint('0.125'));
  for (const name of ['Top IR', 'Bottom IR', 'GLSL']) {
    expect(await app.copy(`Copy ${name}`)).toBe(await app.text(name));
    expect((await app.download(`Download ${name}`)).data.toString()).toBe(await app.text(name));
  }
  await page.getByRole('tab', { name: 'SPIR-V' }).click();
  await app.settles();
  expect(await app.copy('Copy SPIR-V')).toContain('OpEntryPoint');
  const { name, data } = await app.download('Download SPIR-V');
  expect([name, data.readUint32LE(0)]).toEqual(['shader.spv', 0x07230203]);

  await app.pick(() => app.menu('File', 'Open…'), 'lawn.frag', `\uFEFF${paint('0, 1, 0').replaceAll('\n', '\r\n')}`);
  await app.expectPixel(green);
  await app.drop('flat.vert', 'void main() { gl_Position = vec4(0); }');
  await expect(app.field('Stage')).toHaveValue('vert');
  await app.settles();
  expect(await app.text('Source')).toBe('void main() { gl_Position = vec4(0); }');
});

test('the keyboard reaches menus, panes and the list of shortcuts', async ({ app, page }) => {
  await app.open(paint('0'));
  await app.editor.focus();
  await page.keyboard.press('F6');
  await page.keyboard.press('F6');
  await expect(app.field('Top IR listing')).toBeFocused();
  await app.editor.press('Escape');
  await page.keyboard.press('Tab');
  await expect(app.editor).not.toBeFocused();
  expect(await app.text('Source')).toBe(paint('0'));

  await app.button('View').press('Enter');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(app.pane('Top IR')).toBeHidden();
  await page.keyboard.press('Alt+Shift+P');
  await app.button('Pause').press('Space');
  await page.keyboard.press('F1');
  await expect(page.getByRole('dialog')).toContainText(/Step one frameAlt\+Shift\+S.*Go to definition/);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('both themes are free of serious accessibility findings, and the choice is kept', async ({ app, page }) => {
  const source = `uniform float k; // = 0.5\nuniform vec3 tint; uniform bool on;\n${toy('on ? tint * k : texture(iChannel0, uv).rgb')}`;
  await app.open({ source, tabs: { common: '' } });
  await app.paste(`${source}oops`, 'error');
  const background = () => page.locator('body').evaluate((body) => getComputedStyle(body).backgroundColor);
  const light = await background();
  await expectAccessible(page);
  await app.button('Switch between light and dark').click();
  await expectAccessible(page);
  for (const button of ['Samples', 'Keyboard shortcuts', 'View']) {
    await app.button(button).click();
    await expect(page.locator('dialog[open], :popover-open')).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  }
  await page.reload();
  expect(await background()).not.toBe(light);
});

test('at 390 pixels nothing overflows, and the picture sits above the editor', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.open(paint('k, 0, 0', 'uniform float k;'));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expect(app.canvas).toBeInViewport({ ratio: 0.99 });
  await expect(app.button('Copy link')).toBeInViewport({ ratio: 0.99 });
  await app.paste(paint('0, 1, 0'));
  await app.expectPixel(green);
  expect((await app.pane('GLSL').boundingBox())!.width).toBeGreaterThan(360);
  await expectAccessible(page);
});
