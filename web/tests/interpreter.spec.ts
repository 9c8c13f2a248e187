// Holds `selenite run` to Chromium's pictures. The debugger's spec covers the samples with textures, buffers and meshes.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { run } from '../../scripts/tools.mjs';
import type { ShaderPreview } from '../preview/shader-preview';
import { expect, paint, test } from './playground';
import { bytesOf, drawEach, expectSamePicture } from './reference';

const selenite = 'build/selenite';

test.beforeAll(() => {
  run('go', ['build', '-o', selenite, './compiler/cmd/selenite']);
});

/** The interpreter's picture of a shader's Top IR at one second, as opaque RGBA with the top row first. */
function interpreted(page: Page, path: string, width: number, height: number): Promise<number[]> {
  const png = execFileSync(selenite, ['run', path, '--ir=top', '--time=1', `--size=${width},${height}`, '-o', '-']);
  return page.evaluate(async (base64) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const copy = new OffscreenCanvas(picture.width, picture.height).getContext('2d', { alpha: false })!;
    copy.drawImage(picture, 0, 0);
    return copy.getImageData(0, 0, picture.width, picture.height).data.join();
  }, png.toString('base64')).then(bytesOf);
}

test('the interpreter draws the pitfall shaders as Chromium draws their sources', async ({ page }) => {
  const [folder, size] = ['compiler/testdata/pitfalls', 64];
  const names = readdirSync(folder).filter((name) => !/uniform \w+\s*\{/.test(readFileSync(`${folder}/${name}`, 'utf8')));
  const pictures = await drawEach(page, 'webgl2', names.map((name) => readFileSync(`${folder}/${name}`, 'utf8')));
  for (const [i, name] of names.entries()) {
    const upright = Array.from({ length: size }, (_, row) => pictures[i]!.slice(4 * size * (size - 1 - row), 4 * size * (size - row))).flat();
    expectSamePicture(upright.map((byte, at) => (at % 4 === 3 ? 255 : byte)), await interpreted(page, `${folder}/${name}`, size, size), name, 0.001);
  }
});

test('the interpreter draws the samples as the preview does', async ({ app, page }) => {
  test.slow();
  await app.open(paint('0'));
  await app.field('Resolution scale').selectOption('0.25');
  let compared = 0;
  for (const id of readdirSync('samples/gallery')) {
    const files = readdirSync(`samples/gallery/${id}`).filter((name) => !/^(sample|thumbnail)\./.test(name));
    const path = `samples/gallery/${id}/${files[0]!}`;
    const source = readFileSync(path, 'utf8');
    if (files.length > 1 || /\.comp$/.test(path) || /sampler|iChannel|getFromColor/.test(source)) continue;
    await app.open({ source, language: path.endsWith('.hlsl') ? 'hlsl' : 'glsl' });
    const { width, height, bytes } = await page.locator('shader-preview').evaluate(({ canvas }: ShaderPreview) => {
      const { width, height } = canvas;
      const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!;
      copy.drawImage(canvas, 0, 0);
      return { width, height, bytes: copy.getImageData(0, 0, width, height).data.join() };
    });
    // A last bit can move a ray past an edge, so a few pixels may differ.
    expectSamePicture(bytesOf(bytes), await interpreted(page, path, width, height), id, 0.005);
    compared++;
  }
  expect(compared).toBeGreaterThanOrEqual(6);
});
