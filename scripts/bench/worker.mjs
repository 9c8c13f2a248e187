// What shaders cost the page's real Worker.
import { inChromium } from './chromium.mjs';

/** @typedef {import('../../web/editor/code-pane.js').CodePane} CodePane */
/** @typedef {{ seconds: number, megabytes: number, state: string | null }} Cost */

/** Goes before the Worker's script, to find its memory and to add up the time from each request to its reply. */
const meter = `{
  const { instantiate } = WebAssembly, post = postMessage;
  let instance, asked = 0, busy = 0;
  WebAssembly.instantiate = async (...given) => (instance = await instantiate(...given));
  addEventListener('message', () => { asked = performance.now(); });
  self.postMessage = (...given) => { busy += performance.now() - asked; post(...given); };
  self.readMeter = () => ({ seconds: busy / 1000, megabytes: instance.exports.mem.buffer.byteLength / 1e6 });
}`;

/**
 * @param {import('@playwright/test').Page} page
 * @param {string} address
 * @param {string} source
 * @returns {Promise<Cost>}
 */
async function measure(page, address, source) {
  const settled = () => page.waitForSelector('body[data-state=ready], body[data-state=error]', { timeout: 600_000 });
  const read = async () => /** @type {Omit<Cost, 'state'>} */ (await page.workers()[0]?.evaluate('readMeter()'));
  await page.route('**/worker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: meter + (await response.text()) });
  });
  await page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
  await page.goto(address);
  await settled();
  const before = await read();
  await page.locator('#pane-source code-pane').evaluate((/** @type {CodePane} */ { view }, insert) => {
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }, source);
  const state = await (await settled()).getAttribute('data-state');
  const { seconds, megabytes } = await read();
  return { seconds: seconds - before.seconds, megabytes, state };
}

/**
 * Pastes each source into a fresh page, with WebGL off to leave out the driver. The time is that of the
 * compilation and of the three listings in view. The memory is the Worker's wasm memory, which never shrinks.
 * @param {string[]} sources
 */
export async function measureInWorker(sources) {
  /** @type {Cost[]} */
  const costs = [];
  await inChromium(sources.map((source) => async (page, address) => {
    costs.push(await measure(page, address, source));
  }));
  return costs;
}
