import type { CodePane } from '../editor/code-pane';
import { blue, expect, green, paint, red, test } from './playground';

test('only the last of a burst of edits is shown', async ({ app }) => {
  await app.open(paint('1, 0, 0'));
  await app.pane('Source').locator('code-pane').evaluate(({ view }: CodePane, texts) => {
    for (const insert of texts) view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }, [paint('broken'), paint('0, 1, 0'), paint('0, 0, 0.875')]);
  await app.settles();
  expect((await app.pixel())[2]).toBeCloseTo(0.875, 1);
  expect(await app.text('GLSL')).toContain('0.875');
});

test('a Worker is not blamed for the time that the page itself was blocked', async ({ app, page }) => {
  await page.clock.install();
  await app.open(paint('1, 0, 0'));
  await app.pane('Source').locator('code-pane').evaluate(({ view }: CodePane, insert) => {
    const { postMessage } = Worker.prototype as { postMessage: (message: unknown) => void };
    Worker.prototype.postMessage = function (message: unknown) {
      Object.assign(Worker.prototype, { postMessage });
      addEventListener('deliver', () => postMessage.call(this, message));
    };
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }, paint('0, 1, 0'));
  await page.clock.fastForward(60_000);
  await page.evaluate(() => dispatchEvent(new Event('deliver')));
  await app.settles();
  await app.expectPixel(green);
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
