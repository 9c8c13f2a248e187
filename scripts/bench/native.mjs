// One native process from source to optimised GLSL, beside the three Khronos tools in a row.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../tools.mjs';
import { median, race, row } from './measure.mjs';
import { forSpirv, shaders } from './shaders.mjs';

const folder = join(root, 'build/bench');
const selenite = join(folder, 'selenite');

/** @param {string[]} command */
const exec = ([program = '', ...args]) => execFileSync(program, args, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });

/** @param {string} name */
const ours = (name) => [selenite, `${name}.frag`, '-o', 'ours.glsl'];

/** @param {string} name */
function khronos(name) {
  exec(['glslangValidator', '-G', `${name}.frag`, '-o', 'raw.spv']);
  exec(['spirv-opt', '-O', 'raw.spv', '-o', 'optimised.spv']);
  exec(['spirv-cross', 'optimised.spv', '--output', 'theirs.glsl']);
}

/** @param {string} name */
function peakMegabytes(name) {
  exec(['time', '--format=%M', '--output=peak.txt', ...ours(name)]);
  return Number(readFileSync(join(folder, 'peak.txt'), 'utf8')) / 1024;
}

export async function benchNative() {
  mkdirSync(folder, { recursive: true });
  run('go', ['build', '-o', selenite, './compiler/cmd/selenite']);
  for (const [name, source] of Object.entries(shaders)) {
    writeFileSync(join(folder, `${name}.frag`), forSpirv(source));
    const counts = name === 'large' ? { warm: 0, rounds: 3 } : { warm: 1, rounds: 15 };
    row(`Native, ${name}; glslang, spirv-opt -O and spirv-cross`, 'ms', await race(counts, () => exec(ours(name)), () => { khronos(name); }));
  }
  const sizes = ['large', 'usual'];
  row('Native time, large; usual', 'ms', await race({ warm: 1, rounds: 15 }, ...sizes.map((name) => () => exec(ours(name)))));
  row('Native peak memory, large; usual', 'MB', sizes.map((name) => median([1, 2, 3].map(() => peakMegabytes(name)))));
}
