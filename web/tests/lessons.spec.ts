import type { CodePane } from '../editor/code-pane';
import { expectAccessible } from './accessibility';
import { expect, green, paint, test } from './playground';

// What the lessons say is checked in samples/lessons.
test('a lesson sets up its panes, tries a change, travels in a link and gives the draft back', async ({ app, page }) => {
  const guide = app.pane('Guide');
  const selected = () => app.pane('GLSL').locator('code-pane').evaluate(({ view: { state } }: CodePane) => state.sliceDoc(state.selection.main.from, state.selection.main.to));
  await app.open(paint('1, 0, 0'));
  await app.paste(paint('0, 1, 0'));
  await app.button('Lessons').click();
  await guide.getByRole('button', { name: /Two levels of IR/ }).click();
  await expect(app.button('Previous')).toBeDisabled();
  await app.button('1 of 9').click();
  await guide.getByRole('button', { name: /Loops/ }).click();
  await expect(app.pane('Bottom IR')).toBeVisible();
  await app.button('Previous').click();
  await expect(guide.getByRole('heading', { name: 'Folding' })).toBeVisible();
  await expect(app.pane('Bottom IR')).toBeHidden();

  await app.button('Pause').click();
  await app.button('Set Optimise to Fast math').click();
  await expect(app.field('Optimise')).toHaveValue('fast');
  await expect.poll(selected).toBe('* 15.0');
  await app.button('Add brackets').click();
  await expect(app.field('Optimise')).toHaveValue('exact');
  expect(await app.text('Source')).toContain('(3.0 * 5.0)');
  await app.button('In GLSL').first().click();
  await expect.poll(selected).toBe('fract(uv.x * 6.0)');
  expect(await app.text('Source')).not.toContain('(3.0 * 5.0)');
  await expect(app.button('Play')).toBeVisible();
  await expectAccessible(page);

  const typeSize = () => app.editor.evaluate((element) => parseFloat(getComputedStyle(element).fontSize));
  const usual = await typeSize();
  await app.menu('View', 'Presentation mode');
  expect(await typeSize()).toBeGreaterThan(usual * 1.4);
  await app.button('Presentation mode').click();
  expect(await typeSize()).toBe(usual);

  const link = await app.copy('Copy link');
  await app.button('Back to my shader').click();
  await app.expectPixel(green);
  await expect(guide).toBeHidden();
  await expect(app.pane('Top IR')).toBeVisible();
  await app.menu('File', 'Drafts…');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
  await page.keyboard.press('Escape');

  await app.visit(new URL(link).hash);
  await expect(guide.getByRole('heading', { name: 'Folding' })).toBeVisible();
});
