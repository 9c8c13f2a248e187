// Cuts the fonts down to the characters of a first visit. The browser fetches a whole font only for another.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import subsetFont from 'subset-font';
import { root } from './tools.mjs';

/** web/styles/fonts.css has the same characters as a unicode-range. */
const characters = `${String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i))}·¼½×’“”…`;

/** Code is shown without ligatures, and text in weights from regular to bold. */
const fonts = [
  { name: 'sans', file: '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2', options: { variationAxes: { wght: { min: 400, max: 700 } } } },
  { name: 'mono', file: '@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2', options: { noLayoutClosure: true } },
];

export async function buildFonts() {
  mkdirSync(join(root, 'build/fonts'), { recursive: true });
  for (const { name, file, options } of fonts) {
    const cut = await subsetFont(readFileSync(join(root, 'node_modules', file)), characters, options);
    writeFileSync(join(root, 'build/fonts', `ascii-${name}.woff2`), cut);
  }
}
