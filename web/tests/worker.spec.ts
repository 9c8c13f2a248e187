import type { CodePane } from '../editor/code-pane';
import { blue, expect, green, paint, red, test } from './playground';

const repeat = (count: number, item: (i: number) => string, separator: string) => Array.from({ length: count }, (_, i) => item(i)).join(separator);

test('long chains compile in the Worker, and true nesting is refused with its place', async ({ app, page }) => {
  test.slow();
  // What the browser's own compiler makes of such shaders is not the point here.
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const uniforms = 'uniform float x; uniform int k;';
  const chains = {
    '4999.5': paint(repeat(5000, (i) => `x * ${i}.5`, ' + '), uniforms),
    '999.5': paint('f()', `${uniforms} float f() { float r = 0.0; ${repeat(1000, (i) => `if (k == ${i}) r = sin(x * ${i}.5);`, '\nelse ')} return r; }`),
    '9999.5': paint('table[k]', `${uniforms} const float table[] = float[](${repeat(10_000, (i) => `${i}.5`, ', ')});`),
  };
  for (const [lastNumber, source] of Object.entries(chains)) {
    await app.open(source);
    expect(await app.text('GLSL')).toContain(lastNumber);
    expect(await app.text('Bottom IR')).toContain('define');
    await page.getByRole('tab', { name: 'SPIR-V' }).click();
    await app.settles();
    expect(await app.text('SPIR-V')).toContain(lastNumber);
  }
  await app.open(paint('('.repeat(100_000)), 'error');
  await expect(app.pane('Problems')).toContainText(/6:\d+ .*nest/);
  await expect(app.notices).toBeEmpty();
});

test('only the last of a burst of edits is shown', async ({ app }) => {
  await app.open(paint('1, 0, 0'));
  await app.pane('Source').locator('code-pane').evaluate(({ view }: CodePane, texts) => {
    for (const insert of texts) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }, [paint('broken'), paint('0, 1, 0'), paint('0, 0, 0.875')]);
  await app.settles();
  expect((await app.pixel())[2]).toBeCloseTo(0.875, 1);
  expect(await app.text('GLSL')).toContain('0.875');
});

test('a stuck or crashed Worker is replaced, and a repro link is offered', async ({ app, page }) => {
  await app.open(paint('1, 0, 0'));
  await page.workers()[0]!.evaluate(() => {
    onmessage = () => {
      for (;;);
    };
  });
  await app.paste(paint('0, 1, 0'), 'error');
  await expect(app.pane('Problems')).toContainText('no answer');
  await app.expectPixel(red);
  await app.paste(paint('0, 0, 1'));
  await app.expectPixel(blue);
  await page.goto(await app.copy('Copy repro link'));
  await app.expectPixel(green);
  await app.settles();

  await page.workers().at(-1)!.evaluate(() => {
    onmessage = () => {
      throw new RangeError('Maximum call stack size exceeded');
    };
  });
  await app.paste(paint('1, 0, 0'), 'error');
  await expect(app.pane('Problems')).toContainText('crashed');
  await expect(app.button('Copy repro link')).toBeVisible();
  await app.paste(paint('0, 0, 1'));
  await app.expectPixel(blue);
});
