import { randomBytes } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { expect, fragmentOf, green, paint, red, test, type Playground } from './playground';

/** A link in format 1, as version 0.1.0 read it. It must open whole for good. */
const format1 =
  '#1.jZE9b9swEIb_yuGdpIJQZTteaHQICqTI0qnoEmeg5ZN7AD8UijRcGPrvBakmXTvx6-65e453JEmWofEkt5QjQ2EOOQ7lKnsZQ3Q02mASXSKzPxz9NciZnBH_7MyFm5ATXXl4oEGR-LLd0tTS_eiJBvpS35rEFd7I11_Ge7YbVQObvtu3bRfVCqdP9O3x-buit2xi4tjID3HcKtp0fXs4-uXooZDMaYa-YwjOBQ-Ntb33nPV0a-lOkVOOnm70mR66_kBr_imPI8dHaPynyT-Nvtvu25WzKAyrS22mUMr6IVgOH4N8L6kwik0coeHZRJ4TlmVRCFOS4CvoYmf7k-MsVW2366txvHCCxjwYayIUzjKbU_m2F1gZHF4VzjyK58ooQ4TGtutR6H-_ccWXOUO_9N3-dVFI4hh6p2DN75BTiQgTV5MUJujR2JkXhTEGv77mNOXayiTxWvFDcJPYKtV3m1LzDw';

async function expectFormat1(app: Playground): Promise<void> {
  await app.settles();
  await app.expectPixel([0.25, 1, 0.75]);
  await expect(app.pane('Top IR')).toBeHidden();
  await expect(app.pane('SPIR-V')).toBeVisible();
}

async function copyFromMenu(app: Playground, item: string): Promise<string> {
  await app.page.evaluate(() => navigator.clipboard.writeText(''));
  await app.menu('Share', item);
  const read = () => app.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe('');
  return read();
}

test('a whole repro survives a fixture link, a copied link and a project file', async ({ app, page }) => {
  await app.visit(format1);
  await expectFormat1(app);
  const link = await app.copy('Copy link');
  const [download] = await Promise.all([page.waitForEvent('download'), app.menu('File', 'Save project file')]);
  expect(download.suggestedFilename()).toBe('fixture.selenite');

  expect(await copyFromMenu(app, 'Copy as command line')).toMatch(/^selenite 'http.*#1\.[\w-]+'$/);
  expect(await copyFromMenu(app, 'Copy bug report')).toMatch(/#1\.[^]*--target scalar[^]*GPU: .*SwiftShader[^]*float quarter/);

  await app.open(paint('1, 0, 0'));
  expect(await copyFromMenu(app, 'Copy as command line')).toBe(`selenite - <<'SHADER'\n${paint('1, 0, 0')}SHADER\n`);
  await app.visit(new URL(link).hash);
  await expectFormat1(app);

  await app.open(paint('1, 0, 0'));
  await app.drop('fixture.selenite', Buffer.concat(await (await download.createReadStream()).toArray()));
  await expect(app.pane('Top IR')).toBeHidden();
  await expectFormat1(app);
});

test('a bad link says why and leaves the draft; a large picture goes to a project file', async ({ app, page }) => {
  await app.open(paint('1, 0, 0'));
  await app.paste(paint('0, 1, 0'));
  const bomb = `#1.${deflateRawSync(JSON.stringify({ source: ' '.repeat(9 << 20) })).toString('base64url')}`;
  for (const [fragment, cause] of [[format1.slice(0, 200), 'cut short'], ['#2.AAAA', 'newer Selenite'], [bomb, '8 MiB']] as const) {
    await app.visit(fragment);
    await expect(app.notices).toContainText(cause);
    expect(await app.text('Source')).toBe(paint('0, 1, 0'));
  }
  await page.reload();
  await app.settles();
  await app.expectPixel(green);

  const document = { source: paint('1, 0, 0'), time: 1, images: { noise: { data: randomBytes(800_000).toString('base64') } } };
  await app.drop('large.selenite', JSON.stringify({ selenite: 1, document }));
  await app.expectPixel(red);
  await app.button('Copy link').click();
  await expect(app.notices).toContainText('picture is too large for a link');
  expect((await app.download('Save project file')).data.toString()).toContain(document.images.noise.data);
});

test('markup stays text, the policy holds, and nothing is fetched from elsewhere', async ({ app, page, baseURL }) => {
  const markup = '<img id=injected src=/outside>"\'</textarea>';
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const source = paint('k', `uniform float k; // ${markup}`);
  const hostile = { title: markup, compiler: markup, pass: markup, uniforms: { [markup]: [1] }, channels: { main: { k: { source: '/outside' } } } };
  await app.open({ ...hostile, source });
  await app.paste(`${source}#error ${markup}\n`, 'error');
  await expect(app.pane('Problems')).toContainText('<img id=injected');
  await app.menu('File', 'Drafts…');
  await expect(page.getByRole('dialog')).toContainText(markup);
  await page.keyboard.press('Escape');
  await app.menu('Share', 'Embed…');
  const snippet = await app.field('Snippet').inputValue();
  expect(await page.evaluate((html) => [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll<HTMLElement>('body *')].map((e) => e.title), snippet))
    .toEqual([`${markup} in Selenite`]);
  await page.keyboard.press('Escape');
  await app.open({ source, entry: markup, options: { target: markup } }, 'error');
  await expect(app.pane('Problems')).toContainText('<img id=injected');
  await expect(page.locator('#injected')).toHaveCount(0);
  expect(requests.filter((url) => !url.startsWith(baseURL!) && !/^(data|blob):/.test(url))).toEqual([]);

  const bare = await page.context().newPage();
  await bare.route('**/*.wasm', (route) => route.abort());
  await bare.goto('./');
  await expect(bare.addScriptTag({ content: 'document.title = "run"' })).rejects.toThrow(/Content Security Policy/);
  await bare.route('**/elsewhere', (route) => route.fulfill({ body: '', headers: { 'access-control-allow-origin': '*' } }));
  await expect(bare.evaluate((url) => fetch(url), baseURL!.replace('127.0.0.1', 'localhost') + 'elsewhere')).rejects.toThrow(/Failed to fetch/);
});

test('an embed shows the chosen panes, and loads the compiler only in view', async ({ app, page, baseURL }) => {
  await app.visit(fragmentOf({ source: paint('1, 0, 0'), time: 1 }));
  await app.settles();
  await app.menu('Share', 'Embed…');
  await page.getByRole('checkbox', { name: 'Source', exact: true }).uncheck();
  await page.getByRole('checkbox', { name: 'Bottom IR' }).check();
  const snippet = await app.copy('Copy snippet');

  const compilers: string[] = [];
  page.on('request', (request) => request.url().endsWith('.wasm') && compilers.push(request.url()));
  await page.route('**/notes', (route) => route.fulfill({ contentType: 'text/html', body: `<p style="height: 900px">Notes</p>${snippet}` }));
  await page.goto(`${baseURL!}notes`);
  const frame = page.frameLocator('iframe');
  await expect(frame.locator('body.embedded')).toHaveAttribute('data-state', 'loading');
  await page.waitForTimeout(500);
  expect(compilers).toEqual([]);

  await page.locator('iframe').scrollIntoViewIfNeeded();
  await expect(frame.locator('body')).toHaveAttribute('data-state', 'ready');
  await expect(frame.getByRole('region')).toHaveText([/define/, /./]);
  await expect(frame.getByRole('region', { name: 'Preview' })).toBeVisible();
  await expect(frame.getByRole('button', { name: 'Open in Selenite' })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('embed.png') });
});
