import type { Locator } from '@playwright/test';
import type { CodePane } from '../editor/code-pane';
import { expectAccessible } from './accessibility';
import { expect, type Playground, test } from './playground';

const source = `#version 300 es
precision highp float;
#define WAVE(x) sin(x * 3.0)
layout(std140) uniform Scene { float gain; vec3 tint; mat2 turn; };
uniform sampler2D picture;
uniform float u_time;
out vec4 color;
float root(float x) {
  return sqrt(x);
}
void main() {
  float unused = cos(u_time);
  float level = root(u_time);
  for (int i = 0; i < int(gain); i++) {
    level *= WAVE(level);
  }
  color = textureLod(picture, vec2(level), 2.0) * 0.0 + vec4(level, 0.0, 0.0, 1.0);
}
`;

test.use({ viewport: { width: 1600, height: 900 } });

const showing = (...ids: string[]) => ({ source, layout: { open: Object.fromEntries(ids.map((id) => [id, true])) } });

/** Scrolls to the first occurrence of some text in a pane, and puts the pointer on it. */
async function pointAt(app: Playground, pane: string, text: string): Promise<void> {
  const { x, y } = await app.pane(pane).locator('code-pane').evaluate(async (element: CodePane, text) => {
    const { view } = element;
    const at = element.text.indexOf(text) + 2;
    view.scrollDOM.scrollTop = view.lineBlockAt(at).top - 60;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    view.scrollDOM.scrollLeft += view.coordsAtPos(at)!.left - view.scrollDOM.getBoundingClientRect().right + 120;
    const { left, top, bottom } = view.coordsAtPos(at)!;
    return { x: left, y: (top + bottom) / 2 };
  }, text);
  await app.page.mouse.move(x + 1, y);
  await app.page.mouse.move(x, y);
}

const lit = (app: Playground, pane: string, hasText: string): Locator => app.pane(pane).locator('.linked-line', { hasText });

test('linked panes light and scroll to counterparts, through inlining and macros', async ({ app, page }) => {
  await app.open(source);
  await expect(page.locator('.removed-line')).toHaveCount(0);
  await app.button('Link the panes').click();
  await app.settles();
  await expect(page.locator('.removed-line')).toHaveText([/unused/]);

  await pointAt(app, 'Source', 'return sqrt');
  for (const pane of ['Top IR', 'Bottom IR']) await expect(lit(app, pane, 'fSqrt')).toBeInViewport();
  await expect(lit(app, 'GLSL', 'sqrt')).toBeInViewport();
  await expect(lit(app, 'Bottom IR', 'fSin')).toHaveCount(0);

  await pointAt(app, 'Bottom IR', 'fSqrt');
  await expect(app.pane('Source').locator('.linked-line')).toHaveText([/return sqrt/, /root\(u_time\)/]);

  await pointAt(app, 'Source', '#define');
  await expect(lit(app, 'Top IR', 'fSin')).toBeInViewport();

  await app.select('textureLod');
  await app.button('View').hover();
  await expect(lit(app, 'Top IR', 'fTextureSample')).toHaveCount(1);
  await expectAccessible(page);

  await app.button('Link the panes').click();
  await expect(page.locator('.linked-line, .removed-line')).toHaveCount(0);
});

test('edited IR takes the place of the source among the linked panes', async ({ app }) => {
  await app.open(source);
  const top = (await app.text('Top IR')).replace('fSqrt.f32.f32(float %', 'fExp2(float %');
  await app.open({ ...showing('links'), ir: { main: { top } } });
  await pointAt(app, 'GLSL', 'exp2');
  await expect(lit(app, 'Top IR', 'fExp2')).toBeInViewport();
  await expect(app.pane('Source').locator('.linked-line')).toHaveCount(0);
});

test('declarations fold away, and hovers decode the dialect', async ({ app, page }) => {
  await app.open(source);
  const [bottom, tooltip] = [app.pane('Bottom IR'), page.getByRole('tooltip')];
  await expect(bottom.getByText('external addrspace')).toHaveCount(0);
  await bottom.getByRole('button', { name: /lines of declarations/ }).click();
  await expect(bottom.getByText('@picture').first()).toBeVisible();

  await pointAt(app, 'Bottom IR', 'fSqrt');
  await expect(tooltip).toContainText('The square root.');
  await pointAt(app, 'Bottom IR', 'i32 132');
  await expect(tooltip).toContainText('the level of detail is given');
  await pointAt(app, 'Bottom IR', (await app.text('Bottom IR')).match(/@picture, !gla.uniform (!\d+\n)/)![1]!.padStart(4));
  await expect(tooltip).toContainText(/picture: a uniform.*sampler2D/);
});

test('the timeline steps through the passes, and everything follows a pass that is switched off', async ({ app, page }) => {
  await app.open({ ...showing('timeline'), pass: 'inline' });
  const timeline = app.pane('Pass timeline');
  const current = timeline.locator('[aria-current="true"]');
  await expect(current).toContainText('inline');
  await expect(timeline.getByRole('status')).toContainText(/^inline.*call/i);
  await expect(timeline.locator('.diff-removed', { hasText: 'define internal' })).toHaveCount(1);
  const counts = (await timeline.locator('.step-count').allTextContents()).map(Number);
  expect(counts.at(-1)).toBeLessThan(counts[0]!);
  await expectAccessible(page);

  await app.button('Next step').click();
  await app.settles();
  await expect(current).not.toContainText('inline');

  expect(await app.text('Bottom IR')).not.toContain('alloca');
  await app.field('Run promote').first().click();
  await app.settles();
  expect(await app.text('Bottom IR')).toContain('alloca');
  await expect(timeline.getByRole('button', { name: /^promote/ })).toHaveCount(0);
  await app.field('Run promote').click();
  await app.settles();
  expect(await app.text('Bottom IR')).not.toContain('alloca');
});

test('the further views open when asked for', async ({ app, page }) => {
  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(request.url()));
  await app.open(source);
  const view = async (name: string): Promise<Locator> => {
    await expect(app.pane(name)).toBeHidden();
    await app.menu('View', name);
    await app.settles();
    return app.pane(name);
  };
  await view('Preprocessed');
  expect(await app.text('Preprocessed')).toMatch(/level \*= sin\( ?level \* 3.0\)/);
  await view('Syntax tree');
  expect(await app.text('Syntax tree')).toContain('function root');
  await expect((await view('Reflection')).getByRole('row', { name: /turn/ }).getByRole('cell')).toHaveText(['turn', 'highp mat2', '32', '32', '16 a column']);
  await expect((await view('Counts')).getByRole('row', { name: /Texture/ }).getByRole('cell')).toHaveText(['Texture', '1', '1']);

  expect(loaded.join()).not.toContain('flow-drawing');
  const graph = await view('Control flow');
  await expect(graph.locator('.flow-edge.back')).toHaveCount(1);
  await graph.getByRole('button', { name: 'loop-merge' }).click();
  await expect(app.pane('Bottom IR').getByText('loop-merge:')).toBeInViewport();
  await app.choose('Level of the graph', 'Top');
  await graph.getByLabel('Function').selectOption({ label: 'root' });
  await expect(graph.locator('.flow-block')).toHaveCount(1);
  await expectAccessible(page);
});

test('a pinned output is held against the next edit and other options', async ({ app }) => {
  await app.open(showing('pinned'));
  const pinned = app.pane('Pin and diff');
  await expect(pinned).toContainText('no difference');
  await app.paste(source.replace('3.0', '7.0'));
  await expect(pinned.locator('.diff-removed')).toHaveText([/3\.0/]);
  await expect(pinned.locator('.diff-added')).toHaveText([/7\.0/]);
  await app.button('Pin as it is now').click();
  await expect(pinned).toContainText('no difference');
  await app.choose('Output to pin', 'Bottom IR');
  await app.choose('Optimise', 'Fast math');
  await expect(pinned.locator('.diff-removed', { hasText: 'fTextureSample' }).first()).toBeAttached();
});
