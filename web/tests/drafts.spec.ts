import { blue, expect, green, paint, Playground, red, test } from './playground';

test('a draft comes back after a reload, and outlives a link, a sample and a slip', async ({ app, page }) => {
  await app.open({ source: paint('1, 0, 0'), title: 'Mine' });
  await app.paste(paint('0, 1, 0'));
  await page.reload();
  await app.settles();
  await app.expectPixel(green);

  await app.paste(paint('0, 0, 1'));
  await app.open(paint('1, 0, 0'));
  await app.button('Samples').click();
  await page.getByRole('button', { name: /Ripple transition/ }).click();
  await app.button('Pause').click();
  await app.menu('File', 'Drafts…');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
  await app.button('Delete Mine').click();
  await app.button('Undo').click();
  await page.getByRole('button', { name: /^Mine/ }).click();
  await app.expectPixel(blue);
});

test('two tabs do not overwrite each other', async ({ app, page, context }) => {
  await app.open(paint('0'));
  await app.paste(paint('1, 0, 0'));
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  const other = new Playground(await context.newPage());
  await other.page.goto('./');
  await other.settles();
  await other.expectPixel(red);
  await other.paste(paint('0, 1, 0'));
  for (const [tab, colour] of [[other, green], [app, red]] as const) {
    await tab.page.reload();
    await tab.settles();
    await tab.expectPixel(colour);
  }
});

test('full storage is reported, and the work is kept until there is room', async ({ app, page }) => {
  await app.open({ source: paint('0'), title: 'Squeezed' });
  await page.evaluate(() => {
    for (let size = 1 << 22, i = 0; size > 0; i++) {
      try {
        localStorage.setItem(`filler${i}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await app.paste(paint('0, 1, 0'));
  await expect(app.notices).toContainText('storage is full');
  await app.open(paint('1, 0, 0'));
  await app.menu('File', 'Drafts…');
  await page.getByRole('button', { name: /^Squeezed/ }).click();
  await app.expectPixel(green);
  await page.evaluate(() => localStorage.clear());
  await app.paste(paint('0, 0, 1'));
  await expect(app.notices).toBeEmpty();
});

test('blocked storage is reported, and the page still works', async ({ app, page }) => {
  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied', 'SecurityError');
        },
      });
    }
  });
  await app.open(paint('0'));
  await app.paste(paint('0, 1, 0'));
  await expect(app.notices).toContainText('storage is blocked');
  await app.expectPixel(green);
});

test('a draft in format 1 opens whole', async ({ app, page }) => {
  const document = { source: paint('k', 'uniform vec3 k;'), uniforms: { k: [0, 0, 1] }, time: 2 };
  await page.addInitScript((draft) => localStorage.setItem('selenite.draft.old', draft), JSON.stringify({ format: 1, saved: 1, document }));
  await page.goto('./');
  await app.settles();
  await app.expectPixel(blue);
});
