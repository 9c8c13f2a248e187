// One native process from source to optimised GLSL, beside the three Khronos tools in a row.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../tools.mjs';
import { median, row } from './measure.mjs';
import { forSpirv, shaders } from './shaders.mjs';

const folder = join(root, 'build/bench');

/** @param {string} name */
const ours = (name) => `./selenite ${name}.frag`;

/** @param {string} name */
const khronos = (name) =>
  `glslangValidator -G ${name}.frag -o raw.spv; spirv-opt -O raw.spv -o optimised.spv; spirv-cross optimised.spv`;

/**
 * Returns the median milliseconds of each command. They take turns, after one round to warm up. A shell
 * starts and times them, since Node takes a millisecond longer to start any program.
 * @param {number} rounds
 * @param {string[]} commands
 */
function raceInShell(rounds, ...commands) {
  const timed = commands.map((command) => `start=$EPOCHREALTIME; { ${command}; } >/dev/null; echo $start $EPOCHREALTIME`);
  const script = `for round in {0..${rounds}}; do ${timed.join('; ')}; done`;
  const printed = execFileSync('bash', ['-ec', script], { cwd: folder, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });
  const times = printed.trim().split('\n').slice(commands.length).map((line) => {
    const [start = NaN, end = NaN] = line.split(' ').map(Number);
    return 1000 * (end - start);
  });
  return commands.map((_, which) => median(times.filter((_, i) => i % commands.length === which)));
}

/** Builds as the README installs: statically, which spares each run the dynamic linker. */
export function buildNative() {
  mkdirSync(folder, { recursive: true });
  run('go', ['build', '-o', join(folder, 'selenite'), './compiler/cmd/selenite'], { CGO_ENABLED: '0' });
}

/**
 * Returns what one process takes to compile a source, or to refuse it.
 * @param {string} source
 */
export function nativeCost(source) {
  writeFileSync(join(folder, 'costed.frag'), source);
  const { status } = spawnSync('time', ['--quiet', '--format=%e %M', '--output=cost.txt', ...ours('costed').split(' ')], { cwd: folder, stdio: 'ignore' });
  if (status !== 0 && status !== 1) throw new Error(`The compiler under GNU time ended with ${String(status)}.`);
  const [seconds = NaN, kibibytes = NaN] = readFileSync(join(folder, 'cost.txt'), 'utf8').split(' ').map(Number);
  return { compiled: status === 0, seconds, megabytes: (kibibytes * 1024) / 1e6 };
}

export function benchNative() {
  buildNative();
  for (const [name, source] of Object.entries(shaders)) {
    writeFileSync(join(folder, `${name}.frag`), forSpirv(source));
    row(`Native, ${name}; glslang, spirv-opt -O and spirv-cross`, 'ms', raceInShell(name === 'large' ? 3 : 41, ours(name), khronos(name)));
  }
  row('Native time, large; usual', 'ms', raceInShell(41, ours('large'), ours('usual')));
  row('Native peak memory, large; usual', 'MB', [shaders.large, shaders.usual].map((source) => median([1, 2, 3].map(() => nativeCost(source).megabytes))));
}
