import type { CodePane } from '../editor/code-pane';
import { expect, paint, type Playground, test, toy } from './playground';

/** Types over a word in the editor, and returns the completions on offer. */
async function typeOver(app: Playground, word: string, text: string) {
  await app.select(word);
  await app.page.keyboard.type(text);
  return app.page.locator('.cm-tooltip-autocomplete .cm-completionLabel');
}

const selection = (app: Playground) => app.pane('Source').locator('code-pane').evaluate(({ view: { state } }: CodePane) => {
  const { from, to } = state.selection.main;
  return `${state.doc.lineAt(from).number}: ${state.sliceDoc(from, to)}`;
});

test('completion knows the version, the stage, the host and the user’s own names', async ({ app, page }) => {
  await app.open(paint('0.5', 'struct Lamp { float power; }; uniform Lamp lantern; uniform sampler2D s;'));
  await expect(await typeOver(app, '0.5', 'lant')).toContainText(['lantern']);
  await page.getByRole('option', { name: /^lantern/ }).click();
  await page.keyboard.type('.');
  await page.getByRole('option', { name: /^power/ }).click();
  await app.settles();
  expect(await app.text('Source')).toContain('vec3(lantern.power)');
  await expect(await typeOver(app, 'lantern.power', 'texelFetch')).toHaveText(['texelFetch', 'texelFetchOffset']);

  await app.open('void main() { gl_FragColor = vec4(0.5); }');
  const es100 = await typeOver(app, '0.5', 'tex');
  await expect(es100.filter({ hasText: /^texture2D$/ })).toBeVisible();
  await expect(es100.filter({ hasText: 'texelFetch' })).toHaveCount(0);

  await app.open({ stage: 'vert', source: 'void main() { gl_Position = vec4(0.5); }' });
  const vertex = await typeOver(app, '0.5', 'gl_');
  await expect(vertex.filter({ hasText: 'gl_PointSize' })).toHaveCount(1);
  await expect(vertex.filter({ hasText: 'gl_FragCoord' })).toHaveCount(0);

  await app.open(toy('0.25'));
  await expect(await typeOver(app, '0.25', 'iMou')).toContainText(['iMouse']);
});

test('hover shows signatures, and go to definition crosses tabs', async ({ app, page }) => {
  await app.open({ source: `// 🌙\r\n${toy('smoothstep(0.0, 1.0, glow(uv))')}`, tabs: { common: '\nfloat glow(vec2 at) { return at.x; }' } });
  for (const [name, signature] of [['smoothstep', /float smoothstep\(float/], ['glow', /float glow\(vec2 at\)/]] as const) {
    const { x, y } = await app.select(name);
    await page.mouse.move(x, y, { steps: 2 });
    await expect(page.locator('.signatures')).toContainText(signature);
  }
  await app.select('uv');
  await page.keyboard.press('F12');
  await expect.poll(() => selection(app)).toBe('3: uv');

  const { x, y } = await app.select('glow');
  await page.keyboard.down('ControlOrMeta');
  await page.mouse.click(x, y);
  await expect(app.button('Common')).toHaveAttribute('aria-pressed', 'true');
  expect(await selection(app)).toBe('2: glow');
});

test('what bites beginners is warned of, and the shader still runs', async ({ app }) => {
  await app.open(`#version 300 es
precision highp float;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 forgotten;
void main() {
  float unset;
  color = vec4(unset, 1.0, 0.0, 1.0);
  if (gl_FragCoord.x < 4.0) color.b = dFdx(gl_FragCoord.y);
}`);
  await expect(app.pane('Problems').locator('.warning')).toHaveText([/^4:.*'forgotten' is never written/, /^7:.*'unset' is read before/, /^8:.*derivative/]);
  await expect(app.pane('Source').locator('.cm-lintRange-warning').first()).toBeVisible();
  await app.expectPixel([0, 1, 0]);
});
