// The frame time of each sample regenerated, beside that of the sample as written.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { asWritten, gallery } from '../as-written.mjs';
import { inChromium, ready } from './chromium.mjs';
import { row } from './measure.mjs';

/** @typedef {import('../../web/preview/shader-preview.js').ShaderPreview} ShaderPreview */

/**
 * Runs in the page. It draws the same frame with each set of passes in turn, for about six seconds,
 * and returns the median milliseconds of each.
 * @param {ShaderPreview} preview
 * @param {ShaderPreview['passes'][]} variants
 */
async function timeFrames({ renderer, frame, inputs }, variants) {
  if (!renderer) throw new Error('there is no WebGL2');
  const { gl } = renderer;
  const runs = [];
  for (const passes of variants) {
    runs.push({ stages: await Promise.all(passes.map((pass) => renderer.prepare(pass))), times: /** @type {number[]} */ ([]) });
  }
  for (let round = 0, end = Infinity; round < 10 || performance.now() < end; round++) {
    for (const { stages, times } of round % 2 ? runs : runs.toReversed()) {
      const start = performance.now();
      renderer.stages = stages;
      renderer.draw({ ...frame, time: 1 }, inputs);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      if (round > 0) times.push(performance.now() - start);
    }
    if (round === 0) end = performance.now() + 6000;
  }
  return runs.map(({ times }) => times.sort((a, b) => a - b)[times.length >> 1] ?? NaN);
}

/**
 * Returns a regenerated pass with the geometry that ES 1.00 forces on the written one, which costs more.
 * @param {ShaderPreview['passes'][number]} written
 * @param {ShaderPreview['passes'][number]} pass
 */
function drawnLike(written, pass) {
  if (written.mesh === pass.mesh) return pass;
  const vertex = `#version 300 es\n${written.vertex.replace('attribute', 'in').replace('varying', 'out')}`;
  return { ...written, vertex, fragment: pass.fragment };
}

export const benchFrames = () =>
  inChromium([
    async (page, address) => {
      await page.goto(address);
      await ready(page);
      const preview = page.locator('shader-preview');
      const all = [];
      for (const id of readdirSync(gallery).filter((id) => existsSync(join(gallery, id, 'main.frag')))) {
        await page.keyboard.press('Alt+Shift+G');
        await page.locator(`[data-sample="${id}"]`).click();
        await page.keyboard.press('Alt+Shift+P');
        await ready(page);
        const passes = await preview.evaluate((/** @type {ShaderPreview} */ { passes }) => passes);
        const regenerated = passes.map((pass) => drawnLike(asWritten(id, pass), pass));
        const times = await preview.evaluate(timeFrames, [regenerated, passes.map((pass) => asWritten(id, pass))]);
        row(`Frame of ${id}; as written`, 'ms', times);
        all.push(times);
      }
      const logSums = all.reduce((sums, times) => sums.map((sum, i) => sum + Math.log(times[i] ?? NaN)), [0, 0]);
      row('Frame, geometric mean of the samples; as written', 'ms', logSums.map((sum) => Math.exp(sum / all.length)));
    },
  ]);
