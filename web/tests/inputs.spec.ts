import { black, blue, expect, green, paint, type Playground, red, test, toy } from './playground';

/** A PNG of two pixels, one above the other. */
async function twoPixels({ page }: Playground, top: string, bottom: string): Promise<Buffer> {
  const base64 = await page.evaluate((colours) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 2 });
    const context = canvas.getContext('2d')!;
    colours.forEach((fillStyle, y) => Object.assign(context, { fillStyle }).fillRect(0, y, 1, 1));
    return canvas.toDataURL().split(',')[1]!;
  }, [top, bottom]);
  return Buffer.from(base64, 'base64');
}

test('generated textures, with wrap and flip', async ({ app }) => {
  await app.open(toy('texture(iChannel0, uv * 2.0)'));
  expect(await app.pixel(0.1, 0.1)).not.toEqual(await app.pixel(0.2, 0.3));
  await app.choose('iChannel0', 'Checker');
  await app.expectPixel([0.16, 0.16, 0.16], 3 / 32, 3 / 32);
  await app.expectPixel([0.92, 0.92, 0.92], 5 / 32, 3 / 32);
  await app.choose('iChannel0', 'Gradient');
  await app.expectPixel([1, 0.25, 0], 0.625, 0.125);
  await app.choose('iChannel0 wrap', 'Repeat');
  await app.expectPixel([0.25, 0.25, 0.75], 0.625, 0.125);
  await app.choose('iChannel0 wrap', 'Mirror');
  await app.field('iChannel0 flip').uncheck();
  await app.expectPixel([0.75, 0.75, 0.25], 0.625, 0.125);

  await app.open(toy('texture(iChannel2, vec3(0, 1, 0))'), 'error');
  await app.choose('iChannel2', 'Cube map');
  await app.expectPixel([0.16, 0.36, 0.78]);
  await app.paste(toy('texture(iChannel2, vec3(0.5, 0.5, uv.x))'));
  await app.choose('iChannel2', '3D noise');
  expect(await app.pixel(0.2)).not.toEqual(await app.pixel(0.6));
});

test('the keyboard gives held, pressed and toggled', async ({ app, page }) => {
  const row = (y: number) => `texelFetch(iChannel0, ivec2(65, ${y}), 0).x`;
  await app.open(toy([0, 1, 2].map(row).join(', ')));
  await app.choose('iChannel0', 'Keyboard');
  await app.expectPixel(black);
  await app.canvas.focus();
  await page.keyboard.down('a');
  await app.expectPixel([1, 1, 1]);
  await app.step();
  await app.expectPixel([1, 0, 1]);
  await page.keyboard.up('a');
  await app.expectPixel(blue);
});

test('the user’s own image comes by picker or drop, is filtered, and survives a reload', async ({ app, page }) => {
  await app.open(paint('texture(photo, uv)', 'uniform sampler2D photo; in vec2 uv;'));
  await app.pick(() => app.button('Choose an image for photo').click(), 'flag.png', await twoPixels(app, '#f00', '#00f'), 'image/png');
  await app.expectPixel([0.5, 0, 0.5]);
  await app.choose('photo filter', 'Nearest');
  await app.expectPixel(red, 0.5, 0.55);
  await app.field('photo flip').uncheck();
  await app.expectPixel(blue, 0.5, 0.55);

  await app.drop('<i>.png', await twoPixels(app, '#0f0', '#0f0'), 'image/png');
  await app.expectPixel(green);
  await app.drop('broken.png', 'not a picture', 'image/png', app.field('photo'));
  await expect(app.notices).toContainText('broken.png is not a picture');
  await page.reload();
  await app.settles();
  await app.expectPixel(green);
  await expect(app.field('photo').locator('option:checked')).toHaveText('<i>.png');
});

test('every other uniform has a control, and changing one does not compile', async ({ app, page }) => {
  await app.open(paint('on ? tint * gain : vec3(weights[1], look.lights[1].power * look.turn[1].x, float(count) / 10.0)', `
    uniform float gain; // = 0.5 [0, 4]
    uniform vec3 tint;  // = vec3(1, 0, 1)
    uniform bool on;    // = true
    uniform int count;
    uniform float weights[2]; // = 0.125, 0.25
    struct Light { float power; };
    layout(std140, row_major) uniform Look { Light lights[2]; mat2 turn; } look;`));
  await app.expectPixel([0.5, 0, 0.5]);
  await page.workers()[0]!.evaluate(() => addEventListener('message', () => Object.assign(self, { asked: true })));

  await expect(app.field('gain')).toHaveAttribute('max', '4');
  await app.field('gain').fill('0.75');
  await app.field('tint').fill('#00ff00');
  await app.expectPixel([0, 0.75, 0]);
  await app.field('on').uncheck();
  await app.expectPixel([0.25, 0, 0]);
  await app.field('weights[1] value').fill('1');
  await app.field('look.lights[1].power').fill('0.5');
  await app.field('look.turn 2 value').fill('1.5');
  await app.field('count').fill('2');
  await app.expectPixel([1, 0.75, 0.2]);
  await app.button('Reset the uniforms').click();
  await app.expectPixel([0.5, 0, 0.5]);
  expect(await page.workers()[0]!.evaluate(() => 'asked' in self)).toBe(false);
});

test('a uniform that the output must rename keeps its name and its value', async ({ app }) => {
  await app.open('precision highp float;\nuniform float smooth; // = 0.5\nvoid main() { gl_FragColor = vec4(smooth); }');
  await expect(app.field('smooth')).toHaveValue('0.5');
  await app.expectPixel([0.5, 0.5, 0.5]);
});
