import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { ShaderPreview } from '../preview/shader-preview';
import { expect, paint, test } from './playground';
import { bytesOf, expectSamePicture } from './reference';

const gallery = 'samples/gallery';

const shadertoyHeader = `#version 300 es
precision highp float;
precision highp int;
uniform vec3 iResolution, iChannelResolution[4];
uniform vec4 iMouse;
uniform float iTime;
uniform int iFrame;
uniform highp sampler2D iChannel0, iChannel1;
out vec4 testColor;
`;

const transitionHeader = `precision highp float;
varying vec2 _uv;
uniform sampler2D from, to;
uniform float progress, ratio;
vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
`;

/** A pass of a sample as its own host would give it to WebGL, with no help from the compiler. */
function asWritten(id: string, pass: string): { fragment: string; vertex?: string } {
  const read = (name: string) => (existsSync(`${gallery}/${id}/${name}`) ? readFileSync(`${gallery}/${id}/${name}`, 'utf8') : '');
  const canvasBuffer = /^buffer(\d)/.exec(pass)?.[1];
  const text = canvasBuffer ? `#define BUFFER_${canvasBuffer}\n${read('main.frag')}` : read(`${pass}.frag`);
  if (text.includes('mainImage')) {
    const header = read('sample.json').includes('"cube"') ? shadertoyHeader.replace('sampler2D', 'samplerCube') : shadertoyHeader;
    return { fragment: `${header}${read('common.glsl')}${text}void main() { mainImage(testColor, gl_FragCoord.xy); }` };
  }
  const fragment = text.includes('vec4 transition') ? `${transitionHeader}${text}void main() { gl_FragColor = transition(_uv); }` : text;
  return { fragment, vertex: read('vertex.vert') || undefined };
}

const es100Vertex = `attribute vec2 corner;
uniform vec2 seleniteSurface;
varying vec2 _uv, v_texcoord, surfacePosition;
void main() {
  _uv = v_texcoord = 0.5 + 0.5 * corner;
  surfacePosition = 0.5 * corner * seleniteSurface;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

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
        const { fragment, vertex = pass.vertex } = asWritten(id, pass.name);
        expect(pass.fragment).not.toBe(fragment);
        if (fragment.startsWith('#version 300 es')) return { ...pass, fragment, vertex };
        return { ...pass, fragment, vertex: es100Vertex, mesh: 'quad', attributes: { corner: 'position' } };
      });
      await preview.evaluate((preview: ShaderPreview, passes) => (preview.passes = passes), passes);
      // A last bit can move a ray past an edge, so a few pixels may differ.
      expectSamePicture(await draw(), regenerated, id, 0.005);
    });
  }
});
