import type { ShaderPreview } from '../preview/shader-preview';
import { expect, green, paint, type Playground, red, test, toy } from './playground';

const frameIndex = ({ page }: Playground) => page.locator('shader-preview').evaluate((preview: ShaderPreview) => preview.frame.index);

/** How many frames the preview plays while the browser shows a few. */
async function framesPlayed(app: Playground): Promise<number> {
  const wait = () => app.page.evaluate(async () => {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  });
  await wait();
  const before = await frameIndex(app);
  await wait();
  return (await frameIndex(app)) - before;
}

test('play, pause, step, scrub, reset and scale', async ({ app, page }) => {
  await app.open(toy('iTime / 10.0, float(iFrame) / 4.0, 0'));
  await app.expectPixel([0.1, 0, 0]);
  await app.button('Step one frame').click();
  await app.expectPixel([0.1, 0.25, 0]);
  await app.field('Time').fill('7.5');
  await app.expectPixel([0.75, 0.25, 0]);
  await expect(app.pane('Preview')).toContainText('7.50 s');
  await app.button('Reset time').click();
  await app.expectPixel([0, 0, 0]);

  await app.button('Play').click();
  await expect.poll(async () => (await app.pixel())[0]).toBeGreaterThan(0.02);
  await expect(page.getByText(/\d+ × \d+ · \d+ fps/)).toBeVisible();
  await app.button('Pause').click();
  expect(await framesPlayed(app)).toBe(0);

  const width = Number(await app.canvas.getAttribute('width'));
  await app.choose('Resolution scale', '½×');
  await expect(app.canvas).toHaveAttribute('width', String(Math.round(width / 2)));
});

test('it sleeps while its pane is closed or the page is hidden', async ({ app, page }) => {
  await app.open({ source: paint('1, 0, 0'), time: undefined });
  expect(await framesPlayed(app)).toBeGreaterThan(0);
  await app.button('Close Preview').click();
  expect(await framesPlayed(app)).toBe(0);
  await app.menu('View', 'Preview');
  expect(await framesPlayed(app)).toBeGreaterThan(0);
  await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }).dispatchEvent(new Event('visibilitychange')));
  expect(await framesPlayed(app)).toBe(0);
});

test('a PNG, a WebM and full screen', async ({ app, page }) => {
  await app.open({ source: paint('0, 1, 0'), title: 'Green Field' });
  const png = await app.download('Save a PNG');
  expect(png.name).toBe('green-field.png');

  await app.button('Record a WebM').click();
  await expect.poll(() => frameIndex(app)).toBeGreaterThan(45);
  const webm = await app.download('Stop recording');
  expect(webm.name).toBe('green-field.webm');
  await app.button('Pause').click();

  // The playground's own policy allows no media, so the files are opened in a blank page.
  const blank = await page.context().newPage();
  const greens = await blank.evaluate(async (files) => {
    const [png, webm] = files.map((base64) => new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const video = Object.assign(document.createElement('video'), { src: URL.createObjectURL(webm!), muted: true });
    await video.play();
    const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
    return [await createImageBitmap(png!), video].map((picture) => {
      context.reset();
      context.drawImage(picture, -20, -20);
      return context.getImageData(0, 0, 1, 1).data[1]! > 200;
    });
  }, [png, webm].map(({ data }) => data.toString('base64')));
  expect(greens).toEqual([true, true]);
  await blank.close();

  await app.button('Full screen').click();
  await expect.poll(() => app.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.width === innerWidth)).toBe(true);
  await app.expectPixel(green);
});

test('it survives a lost context, and after a reload the shader waits to be asked', async ({ app, page }) => {
  await app.open(toy('1, texture(iChannel0, uv).x * 0.0, 0'));
  const extension = await app.canvas.evaluateHandle((canvas: HTMLCanvasElement) => canvas.getContext('webgl2')!.getExtension('WEBGL_lose_context')!);
  await extension.evaluate((lose) => lose.loseContext());
  await expect(app.pane('Preview')).toContainText('dropped');
  await extension.evaluate((lose) => lose.restoreContext());
  await app.expectPixel(red);

  await page.reload();
  await app.settles();
  await expect(app.pane('Preview')).toContainText('has not been started again');
  await app.expectPixel([0, 0, 0]);
  await app.button('Run it anyway').click();
  await app.expectPixel(red);
});
