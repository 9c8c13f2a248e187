// Files as people really save them, opened or dropped on the page.
import { expect, green, paint, type Playground, test, toy } from './playground';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

const savings: Record<string, (text: string) => Buffer> = {
  'a byte order mark': (text) => Buffer.from(`\uFEFF${text}`),
  'CR LF': (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'no final newline': (text) => Buffer.from(text.trimEnd()),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  'UTF-16': (text) => utf16(`\uFEFF${text}`),
  'UTF-16, big-endian': (text) => utf16(`\uFEFF${text}`).swap16(),
};

/** Drops a file on a shader that it must replace. */
async function dropOver(app: Playground, name: string, content: Buffer, state = 'ready'): Promise<void> {
  await app.open(paint('0'));
  await app.drop(name, content);
  await expect.poll(() => app.text('Source')).not.toBe(paint('0'));
  await app.settles(state);
}

test('a shader, a project file and an export give the same result however they were saved', async ({ app }) => {
  const source = `${toy('0, 1, 0')}// café\nfloat unused;\n`;
  const files = {
    'lawn.frag': source,
    'lawn.selenite': JSON.stringify({ selenite: 1, document: { source } }, null, 1),
    'lawn.json': JSON.stringify({ renderpass: [{ type: 'image', code: source }] }, null, 1),
  };
  await app.open(source);
  const clean = await app.text('GLSL');
  for (const [name, text] of Object.entries(files)) {
    for (const [saving, save] of Object.entries(savings)) {
      await dropOver(app, name, save(text));
      expect(await app.text('GLSL'), `${name} with ${saving}`).toBe(clean);
    }
  }
  await app.expectPixel(green);
});

test('what cannot be read is refused with its cause', async ({ app }) => {
  const refused = { 'UTF-16': utf16(paint('1')), 'no-break space': Buffer.from(paint('1,\u00a01, 1')), quot: Buffer.from(paint('“1”')) };
  for (const [cause, content] of Object.entries(refused)) {
    await dropOver(app, 'pasted.frag', content, 'error');
    await expect(app.pane('Problems')).toContainText(cause);
  }
  await app.open(paint('0'));
  await app.editor.evaluate((editor) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(40 << 20)], 'holiday.mp4'));
    editor.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(app.notices).toContainText('holiday.mp4 is larger than 32 MiB');
  expect(await app.text('Source')).toBe(paint('0'));
});
