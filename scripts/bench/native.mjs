// One native process from source to optimised GLSL, beside the three Khronos tools in a row.
import { execFileSync, spawnSync } from 'node:child_process';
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

export function buildNative() {
  mkdirSync(folder, { recursive: true });
  run('go', ['build', '-o', selenite, './compiler/cmd/selenite']);
}

/**
 * Returns what one process takes to compile a source, or to refuse it.
 * @param {string} source
 */
export function nativeCost(source) {
  writeFileSync(join(folder, 'costed.frag'), source);
  const { status } = spawnSync('time', ['--quiet', '--format=%e %M', '--output=cost.txt', ...ours('costed')], { cwd: folder, stdio: 'ignore' });
  if (status !== 0 && status !== 1) throw new Error(`The compiler under GNU time ended with ${String(status)}.`);
  const [seconds = NaN, kibibytes = NaN] = readFileSync(join(folder, 'cost.txt'), 'utf8').split(' ').map(Number);
  return { compiled: status === 0, seconds, megabytes: (kibibytes * 1024) / 1e6 };
}

export async function benchNative() {
  buildNative();
  for (const [name, source] of Object.entries(shaders)) {
    writeFileSync(join(folder, `${name}.frag`), forSpirv(source));
    const counts = name === 'large' ? { warm: 0, rounds: 3 } : { warm: 1, rounds: 15 };
    row(`Native, ${name}; glslang, spirv-opt -O and spirv-cross`, 'ms', await race(counts, () => exec(ours(name)), () => { khronos(name); }));
  }
  const sizes = ['large', 'usual'];
  row('Native time, large; usual', 'ms', await race({ warm: 1, rounds: 15 }, ...sizes.map((name) => () => exec(ours(name)))));
  row('Native peak memory, large; usual', 'MB', [shaders.large, shaders.usual].map((source) => median([1, 2, 3].map(() => nativeCost(source).megabytes))));
}
