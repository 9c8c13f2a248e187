// What every spec shares. Pictures are small and time is paused, because WebGL runs in software.
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import type { CodePane } from '../editor/code-pane';

export { expect };

/** The JSON of a project.Document. */
export type Doc = { source: string; time?: number } & Record<string, unknown>;

export function fragmentOf(doc: Doc): string {
  return `#1.${deflateRawSync(JSON.stringify(doc)).toString('base64url')}`;
}

/** A GLSL ES 3.00 fragment shader that paints one expression, on line 6. */
export function paint(rgb: string, declarations = ''): string {
  return `#version 300 es\nprecision highp float;\n${declarations}\nout vec4 color;\nvoid main() {\n  color = vec4(vec3(${rgb}), 1.0);\n}\n`;
}

/** A Shadertoy shader that paints one expression of `p`, the pixel, and `uv`. */
export function toy(rgb: string): string {
  return `void mainImage(out vec4 c, in vec2 p) {\n  vec2 uv = p / iResolution.xy;\n  c = vec4(vec3(${rgb}), 0.5);\n}\n`;
}

export const black = [0, 0, 0];
export const red = [1, 0, 0];
export const green = [0, 1, 0];
export const blue = [0, 0, 1];

export class Playground {
  readonly canvas: Locator;
  readonly editor: Locator;
  readonly notices: Locator;

  constructor(readonly page: Page) {
    this.canvas = this.pane('Preview').locator('canvas').first();
    this.editor = this.pane('Source').getByRole('textbox', { name: 'Shader text' });
    this.notices = page.locator('#notices');
  }

  pane(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  /** Opens a document, paused at one second unless it says otherwise. Only a test's first call loads the page. */
  async open(doc: Doc | string, state = 'ready'): Promise<void> {
    await this.visit(fragmentOf({ time: 1, ...(typeof doc === 'string' ? { source: doc } : doc) }));
    await this.settles(state);
  }

  async visit(fragment: string): Promise<void> {
    if (this.page.url() === 'about:blank') {
      await this.page.goto(`./${fragment}`);
      return;
    }
    await this.page.evaluate((hash) => {
      history.replaceState(null, '', '#');
      location.hash = hash;
      return new Promise((resolve) => addEventListener('hashchange', () => resolve(null), { once: true }));
    }, fragment);
  }

  /** Makes the page find no WebGL when it loads. */
  async withoutWebGL(): Promise<void> {
    await this.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  }

  /** Waits for the page to finish. The state is read once, since a later request, such as for completions, makes it busy again. */
  async finalState(): Promise<string> {
    let state = '';
    await expect.poll(async () => (state = (await this.page.locator('body').getAttribute('data-state'))!), { intervals: [50] }).toMatch(/ready|error/);
    return state;
  }

  /** Waits for the page to finish, and expects it to have finished in a state. */
  async settles(state = 'ready'): Promise<void> {
    const reached = await this.finalState();
    const problems = await this.page.locator('#pane-problems').allTextContents();
    expect(reached, problems.join()).toBe(state);
  }

  /** The whole text of a pane, of which the DOM holds only what is in view. */
  text(pane: string): Promise<string> {
    return this.pane(pane).locator('code-pane').evaluate((element: CodePane) => element.text);
  }

  /** Replaces the text in the editor, as a paste would. */
  async paste(text: string, state = 'ready'): Promise<void> {
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.editor.press('ControlOrMeta+a');
    await this.editor.press('ControlOrMeta+v');
    await this.settles(state);
  }

  /** Selects the last occurrence of some text in the editor, and returns the point at its middle. */
  select(text: string): Promise<{ x: number; y: number }> {
    return this.pane('Source').locator('code-pane').evaluate(async (element: CodePane, text) => {
      const from = element.text.lastIndexOf(text);
      element.reveal(from, from + text.length);
      await new Promise(requestAnimationFrame);
      const [start, end] = [element.view.coordsAtPos(from)!, element.view.coordsAtPos(from + text.length)!];
      return { x: (start.left + end.left) / 2, y: (start.top + start.bottom) / 2 };
    }, text);
  }

  async choose(field: string, label: string, state = 'ready'): Promise<void> {
    await this.field(field).selectOption({ label });
    await this.settles(state);
  }

  async menu(name: string, item: string): Promise<void> {
    await this.button(name).click();
    await this.page.getByRole('menu', { name }).getByText(item, { exact: true }).click();
  }

  /** The colour at a place in the picture, measured from 0 to 1 from the bottom left. */
  pixel(u = 0.5, v = 0.5): Promise<number[]> {
    return this.canvas.evaluate((canvas: HTMLCanvasElement, [u = 0, v = 0]) => {
      const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
      copy.drawImage(canvas, -Math.floor(u * canvas.width), -Math.floor((1 - v) * canvas.height));
      return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)].map((byte) => byte / 255);
    }, [u, v]);
  }

  async expectPixel(rgb: number[], u = 0.5, v = 0.5): Promise<void> {
    const rounded = async () => (await this.pixel(u, v)).map((x, i) => (Math.abs(x - rgb[i]!) < 0.025 ? rgb[i] : x));
    await expect.poll(rounded, { message: `the pixel at ${u}, ${v}` }).toEqual(rgb);
  }

  /** Moves the pointer to a place in the picture. */
  async point(u: number, v: number): Promise<void> {
    const { x, y, width, height } = (await this.canvas.boundingBox())!;
    await this.page.mouse.move(x + u * width, y + (1 - v) * height);
  }

  async step(frames = 1): Promise<void> {
    for (let i = 0; i < frames; i++) await this.page.keyboard.press('Alt+Shift+S');
  }

  async drop(name: string, content: string | Buffer, type = '', target: Locator = this.editor): Promise<void> {
    await target.evaluate((element, { name, type, bytes }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
      element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, { name, type, bytes: [...Buffer.from(content)] });
  }

  /** Runs an action that asks for a file, and gives it one. */
  async pick(action: () => Promise<void>, name: string, content: string | Buffer, mimeType = 'text/plain'): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), action()]);
    await chooser.setFiles({ name, mimeType, buffer: Buffer.from(content) });
  }

  async download(button: string): Promise<{ name: string; data: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    return { name: download.suggestedFilename(), data: readFileSync(await download.path()) };
  }

  /** Presses a button that copies something, and returns that. */
  async copy(button: string): Promise<string> {
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await this.button(button).click();
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(read).not.toBe('');
    return read();
  }
}

/** `app` is the playground, not yet loaded. A test fails if the page throws or logs an error. */
export const test = base.extend<{ app: Playground }>({
  app: async ({ page }, use) => {
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await use(new Playground(page));
    expect(errors).toEqual([]);
  },
});
