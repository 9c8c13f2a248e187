import { existsSync, readdirSync } from 'node:fs';
import { expectAccessible } from './accessibility';
import { expect, type Playground, test } from './playground';

const source = `#version 300 es
precision highp float;
uniform vec2 u_resolution;
uniform float u_time;
out vec4 color;
float halve(float x) {
  return x * 0.5;
}
void main() {
  vec2 uv = gl_FragCoord.xy / u_resolution;
  float level = u_time;
  for (int i = 0; i < (uv.x < 0.5 ? 2 : 6); i++) {
    level = halve(level);
  }
  float root = sqrt(floor(0.8 - uv.y));
  color = vec4(level, 0.5, max(0.0, root), 1.0);
}
`;

async function pick(app: Playground, u: number, v: number): Promise<void> {
  await app.point(u, v);
  await app.page.mouse.down();
  await app.page.mouse.up();
  await app.settles();
}

async function debug(app: Playground, u: number, v: number): Promise<void> {
  await app.open(source);
  await app.button('Debug a pixel').click();
  await expect(app.pane('Pixel debugger')).toContainText('Click the picture');
  await pick(app, u, v);
}

/** The bytes that the lens shows at a place, measured from the bottom left. */
function painted(app: Playground, u: number, v: number): Promise<number[]> {
  return app.page.locator('pixel-lens canvas').evaluate((canvas: HTMLCanvasElement, [u = 0, v = 0]) =>
    [...canvas.getContext('2d')!.getImageData(Math.floor(u * canvas.width), Math.floor((1 - v) * canvas.height), 1, 1).data.slice(0, 3)], [u, v]);
}

test('a pixel is stepped through, forwards and backwards, with values beside the source and the IR', async ({ app, page }) => {
  await debug(app, 0.25, 0.25);
  const [pane, here] = [app.pane('Pixel debugger'), app.pane('Source').locator('.debugged-line')];
  await expect(pane.locator('.pixel-outcome')).toHaveText('(0.25, 0.5, 0, 1)');
  await expect(here).toHaveAttribute('data-values', 'color = (0.25, 0.5, 0, 1)');
  await expect(app.pane('Top IR').locator('.debugged-line')).toHaveAttribute('data-values', '(0.25, 0.5, 0, 1)');
  await expectAccessible(page);

  const press = async (name: string) => {
    await app.button(name).click();
    await app.settles();
  };
  await press('Go to the first line');
  for (let i = 0; i < 4; i++) await press('Step forward');
  await expect(here).toHaveAttribute('data-values', 'returns 0.5');
  await expect(pane).toContainText('in main › halve');
  await app.choose('Step by', 'Run of this line');
  await press('Step forward');
  await expect(here).toHaveAttribute('data-values', 'returns 0.25');
  await press('Step back');
  await press('Step out of the function');
  await expect(here).toHaveAttribute('data-values', 'level = 0.5');

  await app.choose('IR to run', 'Bottom IR');
  await expect(app.pane('Bottom IR').locator('.debugged-line')).toHaveAttribute('data-values', '(0.25, 0.5, 0, 1)');
  await app.paste(source.replace('x * 0.5', 'x * 0.25'));
  await expect(pane.locator('.pixel-outcome')).toHaveText('(0.0625, 0.5, 0, 1)');
  await app.button('Close Pixel debugger').click();
  await expect(page.locator('[data-values]')).toHaveCount(0);
});

test('the first NaN is found, and a link opens at the debugged pixel', async ({ app }) => {
  await app.open({ source: source.replace('0.8 - uv.y', '-uv.y'), pixel: [3, 4], layout: { open: { debugger: true } } });
  await expect(app.pane('Pixel debugger')).toContainText('Pixel 3, 4');
  await app.button('First NaN: sqrt(floor(-uv.y)), line 15').click();
  await expect(app.pane('Source').locator('.debugged-line')).toContainText('float root');
});

test('an expression is painted over the picture, and so is the work of each pixel', async ({ app }) => {
  await debug(app, 0.25, 0.25);
  const pane = app.pane('Pixel debugger');
  await app.button('Paint level').click();
  await expect(pane).toContainText('level: from 0.01562 (dark) to 0.25 (bright)');
  expect([await painted(app, 0.25, 0.5), await painted(app, 0.75, 0.5)]).toEqual([[255, 255, 255], [0, 0, 0]]);

  await app.select('sqrt');
  await app.button('Paint selection').click();
  await expect(pane).toContainText('sqrt(floor(0.8 - uv.y)): from');
  expect(await painted(app, 0.5, 0.95)).toEqual([255, 0, 255]);

  await app.button('Heat map').click();
  const operations = /(\d+) operations/.exec((await pane.locator('.pixel-summary').textContent()) ?? '')![1]!;
  await expect(pane).toContainText(`From ${operations} operations (black)`);
  expect([await painted(app, 0.25, 0.5), await painted(app, 0.75, 0.5)]).toEqual([[0, 0, 0], [255, 255, 255]]);
});

test('the debugger ends at the colour that the GPU drew, on every sample', async ({ app, page }) => {
  test.slow();
  await debug(app, 0.5, 0.5);
  await app.field('Resolution scale').selectOption('0.25');
  const places = [[0.5, 0.5], [0.46, 0.36], [0.54, 0.66]] as const;
  for (const id of readdirSync('samples/gallery').filter((id) => !existsSync(`samples/gallery/${id}/main.comp`))) {
    await page.keyboard.press('Alt+Shift+G');
    await page.locator(`[data-sample="${id}"]`).click();
    await app.settles();
    if (await app.button('Main').isVisible()) await app.button('Main').click();
    await app.step(2);
    const errors: number[] = [];
    for (const [u, v] of places) {
      await pick(app, u, v);
      const summary = (await app.pane('Pixel debugger').locator('.pixel-summary').textContent()) ?? '';
      const [r, g, b, , x = 0, row = 0] = summary.match(/-?[\d.]+(e[-+]\d+)?/g)!.map(Number);
      const [width, height] = await app.canvas.evaluate((canvas: HTMLCanvasElement) => [canvas.width, canvas.height] as const);
      const y = existsSync(`samples/gallery/${id}/main.hlsl`) ? height - 1 - row : row;
      expect(Math.abs(y - v * height), 'the pixel is the one that was clicked').toBeLessThan(2);
      const drawn = await app.pixel((x + 0.5) / width, (y + 0.5) / height);
      errors.push(255 * Math.max(...[r!, g!, b!].map((lane, i) => Math.abs(Math.min(Math.max(lane, 0), 1) - drawn[i]!))));
    }
    expect.soft(Math.max(...errors), `the largest error in ${id}, of 255`).toBeLessThanOrEqual(1.5);
  }
});
