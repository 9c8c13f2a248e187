// The playground in Chromium: from a key to the picture, the page's longest task, and memory over many edits.
import { execFileSync } from 'node:child_process';
import { deflateRawSync } from 'node:zlib';
import { inChromium, ready } from './chromium.mjs';
import { median, row } from './measure.mjs';
import { shaders } from './shaders.mjs';

/** @typedef {import('@playwright/test').Page} Page */

/** The number that is edited. Each edit makes a shader that the browser has not seen, so it has none cached. */
const edited = 'vec3(screen, 2.0';

/** Runs in the page. It notes each key, and when a program linked since then has finished drawing. */
function watchPictures() {
  const gl = WebGL2RenderingContext.prototype;
  let [pressed, linked] = [0, false];
  addEventListener('keydown', (event) => void ([pressed, linked] = [event.timeStamp, false]), true);
  /**
   * @param {'linkProgram' | 'drawArrays' | 'drawElements'} name
   * @param {(context: WebGL2RenderingContext) => void} then
   */
  const after = (name, then) => {
    const original = /** @type {(...args: unknown[]) => void} */ (Reflect.get(gl, name));
    Reflect.set(gl, name, /** @this {WebGL2RenderingContext} */ function (/** @type {unknown[]} */ ...args) {
      original.apply(this, args);
      then(this);
    });
  };
  after('linkProgram', () => (linked = true));
  for (const draw of /** @type {const} */ (['drawArrays', 'drawElements'])) {
    after(draw, (context) => {
      if (!pressed || !linked || context.getParameter(context.DRAW_FRAMEBUFFER_BINDING)) return;
      context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, new Uint8Array(4));
      performance.measure('picture', { start: pressed });
      pressed = 0;
    });
  }
}

/**
 * Runs in the page. It returns the milliseconds that the browser takes to compile and draw a source by itself.
 * @param {string} source
 */
function drawDirectly(source) {
  const { width, height } = /** @type {HTMLCanvasElement} */ (document.querySelector('shader-preview canvas'));
  const gl = /** @type {WebGL2RenderingContext} */ (new OffscreenCanvas(width, height).getContext('webgl2', { antialias: false }));
  const finish = () => { gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)); };
  finish();
  const start = performance.now();
  const program = gl.createProgram();
  const cover = '#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
  for (const [type, text] of /** @type {const} */ ([[gl.VERTEX_SHADER, cover], [gl.FRAGMENT_SHADER, source]])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform2f(gl.getUniformLocation(program, 'u_resolution'), width, height);
  gl.uniform1f(gl.getUniformLocation(program, 'u_time'), 1);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  finish();
  const elapsed = performance.now() - start;
  if (gl.getError()) throw new Error(`the browser refused the source: ${gl.getProgramInfoLog(program) ?? ''}`);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return elapsed;
}

/**
 * Opens a source, paused, with the cursor after the last occurrence of some text.
 * @param {Page} page
 * @param {string} address
 * @param {string} source
 * @param {string} before
 */
async function open(page, address, source, before) {
  await page.goto(`${address}#1.${deflateRawSync(JSON.stringify({ source, time: 1 })).toString('base64url')}`);
  await ready(page);
  await page.getByRole('textbox', { name: 'Shader text' }).focus();
  await page.locator('#pane-source code-pane').evaluate((pane, at) => {
    /** @type {import('../../web/editor/code-pane.js').CodePane} */ (pane).reveal(at, at);
  }, source.lastIndexOf(before) + before.length);
}

/**
 * Types a number of three digits after the cursor in one keystroke's edit, and selects it for the next.
 * @param {Page} page
 * @param {number} n
 */
async function edit(page, n) {
  await page.keyboard.press('Shift');
  await page.keyboard.insertText(String(100 + (n % 900)));
  await ready(page);
  for (let i = 0; i < 3; i++) await page.keyboard.press('Shift+ArrowLeft');
}

/** @type {Record<string, (page: Page, address: string) => Promise<void>>} */
const measures = {
  async keystroke(page, address) {
    await page.addInitScript(watchPictures);
    await open(page, address, shaders.usual, edited);
    const direct = [];
    for (let n = 0; n < 9; n++) {
      await edit(page, n);
      direct.push(await page.evaluate(drawDirectly, shaders.usual.replace(edited, `${edited}${100 + n}`)));
    }
    const ours = await page.evaluate(() => performance.getEntriesByName('picture').map((entry) => entry.duration));
    row('Keystroke to picture, usual; the browser compiling and drawing the source', 'ms', [median(ours), median(direct)]);
  },

  async longestTask(page, address) {
    // Without a GL context there is no driver's compile to leave out of the count.
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await open(page, address, shaders.large, edited);
    const tasks = await page.evaluateHandle(() => {
      const durations = [0];
      new PerformanceObserver((list) => durations.push(...list.getEntries().map((entry) => entry.duration))).observe({ type: 'longtask' });
      return durations;
    });
    for (let burst = 0; burst < 5; burst++) {
      await page.keyboard.type('123456', { delay: 120 });
      await ready(page);
    }
    row('Longest task over 50 ms while typing in large (0 if none); the limit', 'ms', [Math.max(...(await tasks.jsonValue())), 50]);
  },

  async memory(page, address) {
    await open(page, address, shaders.small, '1.3');
    const browser = await page.context().browser()?.newBrowserCDPSession();
    const session = await page.context().newCDPSession(page);
    const megabytes = [];
    for (let n = 1; n <= 2200; n++) {
      await page.keyboard.press('Backspace');
      await page.keyboard.press(String(1 + (n % 9)));
      await ready(page);
      if (n !== 200 && n !== 2200) continue;
      await session.send('HeapProfiler.collectGarbage');
      const processes = (await browser?.send('SystemInfo.getProcessInfo'))?.processInfo ?? [];
      megabytes.unshift(Math.max(...processes.filter(({ type }) => type === 'renderer').map(({ id }) => residentMegabytes(id))));
    }
    row('Memory of the page and its Worker after 2,200 edits of small; after 200', 'MB', megabytes);
  },
};

/** @param {number} pid */
const residentMegabytes = (pid) => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;

export const benchBrowser = () => inChromium(Object.values(measures));
