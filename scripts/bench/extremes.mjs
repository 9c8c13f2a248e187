// The very long and the hostile shaders of compiler/testdata/extremes, whose README gives their notation.
import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../../compiler/testdata/extremes/', import.meta.url);

/**
 * @param {string} _
 * @param {string} count
 * @param {string} text
 */
const repeat = (_, count, text) =>
  Array.from({ length: Number(count) }, (_, i) => text.replaceAll('#i', String(i)).replaceAll('#j', String(i + 1))).join('');

/** A shader that neither `compiles` nor has a `refusal` may end either way. */
export const extremes = readdirSync(folder)
  .filter((file) => file.endsWith('.frag'))
  .map((file) => {
    const template = readFileSync(new URL(file, folder), 'utf8');
    return {
      name: file.replace('.frag', ''),
      compiles: template.includes('// outcome: compiles'),
      refusal: /\/\/ refusal: (.*)/.exec(template)?.[1],
      source: () => template.replace(/<%(\d+)(.*?)%>/gs, repeat),
    };
  });
