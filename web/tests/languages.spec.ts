import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { CodePane } from '../editor/code-pane';
import { blue, expect, green, paint, type Playground, red, test } from './playground';

/** Types over the first occurrence of some text in an IR pane. */
async function editIR(app: Playground, pane: string, old: string, text: string, state = 'ready'): Promise<void> {
  await app.pane(pane).locator('code-pane').evaluate((element: CodePane, old) => {
    const from = element.text.indexOf(old);
    if (from < 0) throw new Error(`there is no ${old} in\n${element.text}`);
    element.reveal(from, from + old.length);
  }, old);
  await app.page.keyboard.insertText(text);
  await app.settles(state);
}

test('HLSL previews the right way up, with its cbuffer, push constants and a separate sampler', async ({ app }) => {
  await app.open({
    language: 'hlsl',
    channels: { main: { picture: { source: 'gradient', flip: true } } },
    source: `Texture2D picture : register(t0);
SamplerState how : register(s1);
cbuffer Frame : register(b2) { float time; float2 resolution; };
struct Push { float gain; // = 0.5
};
[[vk::push_constant]] Push push;
float4 PSMain(float4 at : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  return float4(at.y / resolution.y, picture.Sample(how, uv).g, push.gain * time, 1);
}`,
  }, 'error');
  await app.field('Entry').fill('PSMain');
  await app.settles();
  // Rows count from the top, and the gradient is greenest there.
  await app.expectPixel([0.25, 0.75, 0.5], 0.5, 0.75);
});

test('a dropped .spv shows its disassembly and its picture, and a link keeps it', async ({ app, page }, info) => {
  const input = '#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = gl_FragCoord.y < 20.0 ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1); }';
  execFileSync('glslangValidator', ['-V', '--stdin', '-S', 'frag', '-o', info.outputPath('band.spv')], { input });
  const binary = readFileSync(info.outputPath('band.spv'));
  await app.open(paint('0, 1, 0'));
  await app.drop('band.spv', binary);
  await expect.poll(() => app.text('Source')).toContain('OpEntryPoint Fragment');
  await app.button('Pause').click();
  const link = await app.copy('Copy link');

  await app.drop('cut.spv', binary.subarray(0, 64));
  await expect(app.pane('Problems')).toContainText(/word \d+/);
  await page.goto(link);
  await app.expectPixel(red, 0.5, 0.97);
  await app.expectPixel(blue, 0.5, 0.1);
  await app.settles();
  expect(await app.text('GLSL')).toContain('20.0');
});

test('an edit of either IR changes what follows it, stays in a link, and can be taken back', async ({ app, page }) => {
  await app.open(paint('u_time * 0.25, 1.0, 0.0', 'uniform float u_time;'));
  const [source, top] = [await app.text('Source'), await app.text('Top IR')];
  await editIR(app, 'Bottom IR', '0.25', '0.75');
  await app.expectPixel([0.75, 1, 0]);
  expect(await app.text('GLSL')).toContain('0.75');
  expect([await app.text('Source'), await app.text('Top IR')]).toEqual([source, top]);
  await expect(app.pane('Bottom IR').getByText('no longer follows the source')).toBeVisible();
  const link = await app.copy('Copy link');
  await app.pane('Bottom IR').getByRole('button', { name: 'Back to the source' }).click();
  await app.expectPixel([0.25, 1, 0]);
  await app.settles();

  await editIR(app, 'Top IR', 'fmul', 'fsub');
  await app.expectPixel([0.75, 1, 0]);
  expect(await app.text('Bottom IR')).not.toContain('fmul');
  await editIR(app, 'Top IR', 'fsub float', 'fsub i32', 'error');
  await expect(app.pane('Problems')).toContainText(/Top IR \d+:\d+/);
  await expect(app.pane('Top IR').locator('.cm-lintRange-error, .cm-lintPoint-error').first()).toBeVisible();

  await app.open(paint('0, 1, 0'));
  await app.expectPixel(green);
  await page.goto(link);
  await app.expectPixel([0.75, 1, 0]);
  await expect(app.pane('Source').getByText('The IR has been edited')).toBeVisible();
});
