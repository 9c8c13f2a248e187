import { black, blue, expect, green, paint, red, test, toy } from './playground';

const es100 = (declarations: string, rgb: string) => `precision highp float;\n${declarations}\nvoid main() { gl_FragColor = vec4(vec3(${rgb}), 1.0); }`;
const detected = 'select#option-Host option:checked';

test('a Shadertoy shader runs unchanged, and its errors keep its own lines', async ({ app, page }) => {
  await app.open({ source: toy('uv, iTime * iResolution.z'), time: 0.5 });
  await expect(page.locator(detected)).toHaveText('Shadertoy (auto)');
  await app.expectPixel([0.25, 0.75, 0.5], 0.25, 0.75);

  await app.paste(toy('float(iFrame) / 4.0, iTimeDelta * iFrameRate, iSampleRate / 88200.0'));
  await app.step(2);
  await app.expectPixel([0.5, 1, 0.5]);
  const now = new Date();
  await app.paste(toy(`iDate.x == ${now.getFullYear()}.0, iDate.y == ${now.getMonth()}.0, iChannelResolution[0].x / 512.0 + 0.0 * texture(iChannel0, uv).x`));
  await app.expectPixel([1, 1, 0.5]);

  await app.paste(toy('nothing'), 'error');
  await expect(app.pane('Problems')).toContainText('3:17');
  await app.paste('\nvoid mainImage(out vec3 c) {}', 'error');
  await expect(app.pane('Problems')).toContainText('2:6');
});

test('iMouse tells a click from a drag from a release', async ({ app, page }) => {
  await app.open(toy('uv.x < 0.5 ? vec3(iMouse.x, abs(iMouse.zw)) / iResolution.xxy : vec3(iMouse.z > 0.0, iMouse.w > 0.0, iMouse == vec4(0))'));
  await app.point(0.25, 0.75);
  await app.expectPixel(blue, 0.9);
  await page.mouse.down();
  await app.expectPixel([1, 1, 0], 0.9);
  await app.point(0.5, 0.5);
  await app.expectPixel(red, 0.9);
  await page.mouse.up();
  await app.point(0.9, 0.1);
  await app.expectPixel(black, 0.9);
  await app.expectPixel([0.5, 0.25, 0.75], 0.1);
});

test('glslCanvas, GLSL Sandbox and gl-transitions shaders get their inputs', async ({ app, page }) => {
  await app.open(es100('uniform vec2 u_mouse, u_resolution, u_tex0Resolution; uniform sampler2D u_tex0; varying vec2 v_texcoord;',
    'u_mouse.y / u_resolution.y, v_texcoord.x, u_tex0Resolution.x / 512.0'));
  await expect(page.locator(detected)).toHaveText('glslCanvas (auto)');
  await app.point(0.5, 0.75);
  await app.expectPixel([0.75, 0.25, 0.5], 0.25);

  await app.open(es100('uniform sampler2D u_buffer0;', '\n#ifdef BUFFER_0\n2.0 +\n#else\n0.125 *\n#endif\ntexture2D(u_buffer0, vec2(0.5)).x'));
  await app.step(2);
  await app.expectPixel([0.75, 0.75, 0.75]);

  await app.open(es100('uniform float time; uniform vec2 mouse; uniform sampler2D backbuffer; varying vec2 surfacePosition;',
    'mouse.x * time, surfacePosition.y + 0.5, texture2D(backbuffer, vec2(0.5)).b + 0.25'));
  await expect(page.locator(detected)).toHaveText('GLSL Sandbox (auto)');
  await app.point(0.75, 0.5);
  await app.step();
  await app.expectPixel([0.76, 0.25, 0.5], 0.5, 0.25);

  await app.open('uniform float k; // = 0.75\nvec4 transition(vec2 uv) { return vec4(progress, k, getToColor(uv).g + 0.0 * ratio, 1.0); }');
  await expect(page.locator(detected)).toHaveText('gl-transitions (auto)');
  await app.expectPixel([0.5, 0.75, 0.25], 0.5, 0.25);
});

test('the convention can be overridden', async ({ app }) => {
  await app.open(es100('uniform float time; // = 0.25', 'time'));
  await app.expectPixel([1, 1, 1]);
  await app.choose('Host', 'Plain');
  await app.expectPixel([0.25, 0.25, 0.25]);
  await expect(app.field('time')).toBeVisible();
});

test('Common and buffers are added as tabs, and feed back in floats', async ({ app, page }) => {
  await app.open(toy('texture(iChannel0, uv).x / 8.0'));
  await app.menu('Add a tab', 'Common');
  await app.paste('const float gain = 2.0;');
  await app.menu('Add a tab', 'Buffer A');
  await app.paste(toy('texture(iChannel1, uv).x + gain'));
  expect(await app.text('GLSL')).toMatch(/iChannel1.*\+ 2\.0/s);
  await app.choose('iChannel1', 'Buffer A');
  await app.button('Main').click();
  await app.choose('iChannel0', 'Buffer A');
  await app.button('Reset time').click();
  await app.expectPixel([0.25, 0.25, 0.25]);
  await app.step(2);
  await app.expectPixel([0.75, 0.75, 0.75]);

  await app.button('Common').click();
  await app.paste('\nconst float gain = oops;', 'error');
  await expect(app.pane('Problems').getByText('Common 2:20')).toHaveCount(1);
  await page.keyboard.press('ControlOrMeta+z');
  await app.settles();
  await app.button('Remove Common').click();
  await app.settles('error');
  await app.button('Undo').click();
  await app.settles();
  expect(await app.text('Source')).toBe('const float gain = 2.0;');
});

test('a vertex tab draws a quad, a cube or a sphere', async ({ app }) => {
  await app.open({ source: paint('abs(normalize(v_normal))', 'in vec3 v_normal;'), time: 0 });
  await app.menu('Add a tab', 'Vertex');
  await app.settles();
  expect(await app.text('GLSL')).toContain('gl_Position');
  // The cube's front face, turned by 0.6 and tilted by 0.45.
  await app.expectPixel([Math.sin(0.6), Math.cos(0.6) * Math.sin(0.45), Math.cos(0.6) * Math.cos(0.45)], 0.55, 0.4);
  await app.choose('Mesh', 'Quad');
  await app.expectPixel(blue, 0.55, 0.7);
  await app.expectPixel(black, 0.02, 0.02);
  await app.choose('Mesh', 'Sphere');
  await app.expectPixel(blue);
  expect((await app.pixel(0.5, 0.73))[1]).toBeGreaterThan(0.6);

  await app.open({ stage: 'vert', mesh: 'quad', source: 'attribute vec3 position; varying vec3 c; void main() { c = vec3(0, 1, 0); gl_Position = vec4(position * 0.5, 1); }' });
  await app.expectPixel(green);
  await app.expectPixel(black, 0.1);
});

test('a Shadertoy export is imported, with a word on each thing left behind', async ({ app, page }) => {
  await app.open(paint('1, 0, 0'));
  const renderpass = [
    { name: 'Image', type: 'image', code: toy('texture(iChannel0, uv)'), inputs: [{ id: 257, channel: 0, ctype: 'buffer' }, { id: 1, channel: 1, ctype: 'video' }] },
    { name: 'Buffer A', type: 'buffer', code: toy('GREEN'), inputs: [{ id: 'x', channel: 0, type: 'texture', filepath: '/media/<b>.png' }], outputs: [{ id: '257' }] },
    { name: 'Common', type: 'common', code: '#define GREEN 0, 1, 0' },
    { name: 'Sound', type: 'sound', code: '' },
  ];
  await app.drop('export.json', JSON.stringify({ ver: '0.1', info: { name: 'Lawn' }, renderpass }));
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/sound/, /video/, /\/media\/<b>\.png/]);
  await app.button('Close').click();
  await app.expectPixel(green);
  await app.drop('other.json', '{"name": "not a shader"}');
  await expect(app.notices).toContainText('not a Shadertoy export');
});
