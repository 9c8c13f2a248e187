import { existsSync, readdirSync } from 'node:fs';
import { asWritten, gallery } from '../../scripts/as-written.mjs';
import type { ShaderPreview } from '../preview/shader-preview';
import { expect, paint, test } from './playground';
import { bytesOf, expectSamePicture } from './reference';

test('every sample opens from the gallery, and draws the same picture regenerated as it does as written', async ({ app, page }) => {
  test.slow();
  await app.open(paint('0'));
  await app.field('Resolution scale').selectOption('0.25');
  const preview = page.locator('shader-preview');
  const draw = () => preview.evaluate(async (preview: ShaderPreview) => {
    const refusal = await preview.update();
    if (refusal) throw new Error(refusal);
    preview.restart(1);
    for (let i = 0; i < 4; i++) preview.step();
    const { width, height } = preview.canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    copy.drawImage(preview.canvas, 0, 0);
    return copy.getImageData(0, 0, width, height).data.join();
  }).then(bytesOf);

  for (const id of readdirSync(gallery)) {
    await test.step(id, async () => {
      await page.keyboard.press('Alt+Shift+G');
      const card = page.locator(`[data-sample="${id}"]`);
      await expect(card.locator('img')).toHaveJSProperty('naturalWidth', 384);
      await card.click();
      await page.keyboard.press('Alt+Shift+P');
      await app.settles();
      expect.soft(await app.pane('Problems').textContent()).toBe('No problems');
      if (existsSync(`${gallery}/${id}/main.comp`)) return expect(app.pane('Preview')).toContainText('WebGL2 has no compute shaders');
      const regenerated = await draw();
      if (existsSync(`${gallery}/${id}/main.hlsl`)) return expect(new Set(regenerated).size).toBeGreaterThan(50);

      const passes = (await preview.evaluate((preview: ShaderPreview) => preview.passes)).map((pass) => {
        const written = asWritten(id, pass);
        expect(written.fragment).not.toBe(pass.fragment);
        return written;
      });
      await preview.evaluate((preview: ShaderPreview, passes) => (preview.passes = passes), passes);
      // A last bit can move a ray past an edge, so a few pixels may differ.
      expectSamePicture(await draw(), regenerated, id, 0.005);
    });
  }
});
