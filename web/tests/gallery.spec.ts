import { existsSync, readdirSync } from 'node:fs';
import { asWritten, gallery } from '../../scripts/as-written.mjs';
import type { Pass } from '../preview/scene';
import type { ShaderPreview } from '../preview/shader-preview';
import { expect, paint, test } from './playground';
import { bytesOf, expectSamePicture } from './reference';

/** ES 1.00 as written is drawn on a quad of its own, and other triangles would interpolate a little differently. */
function onSameTriangles(pass: Pass, written: Pass): Pass {
  if (written.vertex.startsWith('#version 300 es')) return pass;
  const vertex = `#version 300 es\n${written.vertex.replace('attribute', 'in').replace('varying', 'out')}`;
  return { ...written, vertex, fragment: pass.fragment };
}

test('every sample opens from the gallery, and draws the same picture regenerated as it does as written', async ({ app, page }) => {
  test.slow();
  await app.open(paint('0'));
  await app.field('Resolution scale').selectOption('0.25');
  const preview = page.locator('shader-preview');
  const draw = (passes: Pass[]) => preview.evaluate(async (preview: ShaderPreview, passes) => {
    preview.passes = passes;
    const refusal = await preview.update();
    if (refusal) throw new Error(refusal);
    preview.restart(1);
    for (let i = 0; i < 4; i++) preview.step();
    const { width, height } = preview.canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
    copy.drawImage(preview.canvas, 0, 0);
    return copy.getImageData(0, 0, width, height).data.join();
  }, passes).then(bytesOf);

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
      const passes = await preview.evaluate((preview: ShaderPreview) => preview.passes);
      if (existsSync(`${gallery}/${id}/main.hlsl`)) return expect(new Set(await draw(passes)).size).toBeGreaterThan(50);

      const written = passes.map((pass) => asWritten(id, pass));
      const regenerated = passes.map((pass, i) => onSameTriangles(pass, written[i]!));
      passes.forEach((pass, i) => expect(pass.fragment).not.toBe(written[i]!.fragment));
      // A last bit can move a ray past an edge, so a few pixels may differ.
      expectSamePicture(await draw(written), await draw(regenerated), id, 0.002);
    });
  }
});
