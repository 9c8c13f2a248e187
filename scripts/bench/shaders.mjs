// The benchmark's shaders, as GLSL ES 3.00. All their code is live.
import { readFileSync } from 'node:fs';

/** @param {string} name */
const read = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/**
 * Returns a shader that shows variants of the usual one side by side. Each has its own functions,
 * with its own numbers, so that no compiler can merge them.
 * @param {string} usual
 * @param {number} count
 */
function variants(usual, count) {
  const [first, main] = [usual.indexOf('float hash('), usual.indexOf('void main(')];
  const functions = usual.slice(first, main);
  const names = [...functions.matchAll(/^\w+ (\w+)\(/gm)].map((match) => match[1]);
  const indices = [...Array(count).keys()];
  const copies = indices.map((i) =>
    functions.replace(new RegExp(`\\b(${names.join('|')})\\(`, 'g'), `$1${i}(`).replace(/\b\d+\.\d\d+/g, (number) => `${number}${i}1`),
  );
  const calls = indices.map((i) => `(strip == ${i} ? picture${i}(screen) : vec3(0.0))`).join('\n        + ');
  const entry = usual.slice(main).replace('    fragColor', `    int strip = int(${count}.0 * gl_FragCoord.x / u_resolution.x);\n$&`);
  return usual.slice(0, first) + copies.join('') + entry.replace('picture(screen)', calls);
}

const usual = read('usual.frag');

export const shaders = { small: read('small.frag'), usual, large: variants(usual, 11) };

/**
 * Returns the shader as ES 3.10 with its uniforms in a block, which is the least that glslang makes SPIR-V of.
 * @param {string} source
 */
export function forSpirv(source) {
  return source.replace('300 es', '310 es').replace(/uniform (.*;)\nuniform (.*;)/, 'layout(std140, binding = 0) uniform Frame { $1\n$2 };');
}
