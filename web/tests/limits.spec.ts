// Very long and hostile shaders in the real Worker, whose stack and memory are smaller than a native program's.
import { extremes } from '../../scripts/bench/extremes.mjs';
import type { CodePane } from '../editor/code-pane';
import { expect, green, paint, type Playground, test } from './playground';

const repeat = (count: number, item: (i: number) => string, separator = '') => Array.from({ length: count }, (_, i) => item(i)).join(separator);

/** Shaders one past a limit of docs/limits.md that the extremes are not, with words of the refusal. */
const justPast: [name: string, source: string, refusal: string][] = [
  ['token', paint('0', `float ${'a'.repeat(1025)};`), '1024'],
  ['macro parameters', paint('0', `#define M(${repeat(256, (i) => `p${i}`, ',')})`), '255'],
  ['nesting', paint(`${'('.repeat(129)}0${')'.repeat(129)}`), '128'],
  ['array', paint('0', 'float a[1048577];'), '1048576'],
  ['block', paint('0', 'uniform B { float a[134217729]; };'), '134217728'],
  ['members', paint('0', `struct S { ${repeat(2049, (i) => `float m${i};`)} };`), '2048'],
  ['overloads', paint('0', repeat(257, (i) => `void f(float a[${i + 1}]) {}`)), '256'],
];

/** Replaces the text in one edit, and returns the state that the page ends in. */
async function enter(app: Playground, source: string): Promise<string> {
  await app.pane('Source').locator('code-pane').evaluate(({ view }: CodePane, insert) => {
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  }, source);
  const state = await app.finalState();
  // Comparing here keeps megabytes out of the message of a failure.
  expect((await app.text('Source')) === source, 'the text is kept').toBe(true);
  return state;
}

async function expectLocatedRefusal(app: Playground, words = ''): Promise<void> {
  const first = app.pane('Problems').getByRole('listitem').first();
  await expect(first).toContainText(/^\d+:\d+ /);
  await expect(first).toContainText(words);
}

async function expectEveryListing(app: Playground): Promise<void> {
  for (const [tab, word] of [['SPIR-V', 'OpFunctionEnd'], ['GLSL', 'void main'], ['Top IR', 'define'], ['Bottom IR', 'define']] as const) {
    await app.page.getByRole('tab', { name: tab }).click();
    await app.settles();
    expect((await app.text(tab)).includes(word), `${tab} has ${word}`).toBe(true);
  }
}

test('every extreme shader ends in all its listings or in a located refusal', async ({ app }) => {
  test.slow();
  // A software driver takes many seconds over each of the long ones.
  await app.withoutWebGL();
  await app.open(paint('0'));
  for (const { name, source, compiles, refusal } of extremes) {
    await test.step(name, async () => {
      const state = await enter(app, source());
      if (compiles || refusal) expect(state).toBe(compiles ? 'ready' : 'error');
      await (state === 'ready' ? expectEveryListing(app) : expectLocatedRefusal(app, refusal));
    });
  }
  await expect(app.button('Copy repro link')).toBeHidden();
});

test('a shader just past a limit is refused with its place and the limit', async ({ app }) => {
  await app.open(paint('0'));
  for (const [name, source, refusal] of justPast) {
    await test.step(name, async () => {
      expect(await enter(app, source)).toBe('error');
      await expectLocatedRefusal(app, refusal);
    });
  }
  const header = Uint32Array.of(0x07230203, 0x10000, 0, 4_194_304, 0);
  await app.open({ source: '', language: 'spirv', binary: Buffer.from(header.buffer).toString('base64') }, 'error');
  await expect(app.pane('Problems')).toContainText('4194303');
});

test('work that would freeze the GPU is not drawn unless the user insists', async ({ app }) => {
  await app.open(paint('0'));
  for (const { source } of extremes.filter(({ name }) => name === 'long-loop' || name === 'doubling-calls')) {
    expect(await enter(app, source())).toBe('ready');
    await expect(app.pane('Preview')).toContainText('can freeze the browser');
  }
  const neverTaken = 'uniform bool heavy; float f() { float x = 0.5; if (heavy) for (int i = 0; i < 2000000000; i++) x = sin(x); return x; }';
  await enter(app, paint('0, 2.0 * f(), 0', neverTaken));
  await app.button('Run it anyway').click();
  await app.expectPixel(green);
});
