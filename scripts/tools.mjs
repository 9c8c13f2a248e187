// Runs other programs, and gets those that are missing. It imports no package, so it works on a bare clone.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const wasmEnv = { GOOS: 'js', GOARCH: 'wasm' };

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * Runs a program in the project's root, and ends this one if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} [env]
 */
export function run(program, args, env = {}) {
  const shell = process.platform === 'win32' && program === 'npm';
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', shell, env: { ...process.env, ...env } });
  if (status !== 0) fail(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

/** @param {string} name */
export function goEnv(name) {
  return execFileSync('go', ['env', name], { cwd: root, encoding: 'utf8' }).trim();
}

/**
 * Runs the command of an npm package.
 * @param {string} command
 * @param {string[]} args
 */
export function runPackage(command, args) {
  run('npm', ['exec', '--no', '--', command, ...args]);
}

/**
 * Returns the path of the first of these programs that is on PATH.
 * @param {string[]} names
 */
function which(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)])).find(existsSync);
}

export function findChromium() {
  return process.env.CHROMIUM ?? which(['chromium', 'chromium-browser', 'google-chrome']);
}

/** Checks for Go, and installs the npm packages unless they are newer than the lock file. */
export function prepare() {
  if (!which(['go'])) fail('Selenite is built with Go 1.26 or later. Install it from https://go.dev/dl/ and run this again.');
  const installed = statSync(join(root, 'node_modules/.package-lock.json'), { throwIfNoEntry: false });
  if (!installed || installed.mtimeMs < statSync(join(root, 'package-lock.json')).mtimeMs) run('npm', ['ci', '--include=dev', '--ignore-scripts']);
}

/** The independent tools that tests call, by Debian package. */
const testTools = [
  { apt: 'chromium', what: 'Chromium (or set CHROMIUM to a browser’s path)', find: findChromium },
  { apt: 'glslang-tools', what: 'glslangValidator', find: () => which(['glslangValidator']) },
  { apt: 'spirv-tools', what: 'spirv-val, from SPIRV-Tools', find: () => which(['spirv-val']) },
  { apt: 'spirv-cross', what: 'spirv-cross', find: () => which(['spirv-cross']) },
  { apt: 'llvm-14', what: 'llvm-as-14, from LLVM 14', find: () => which(['llvm-as-14']) },
];

export function installTestTools() {
  const missing = testTools.filter(({ find }) => !find());
  if (missing.length === 0) return;
  const needsSudo = process.getuid?.() !== 0;
  if (!which(['apt-get']) || (needsSudo && !which(['sudo']))) {
    fail(`The tests need these programs on PATH:\n${missing.map(({ what }) => `  ${what}`).join('\n')}`);
  }
  const packages = missing.map(({ apt }) => apt);
  console.log(`Installing ${packages.join(', ')} with apt-get.`);
  for (const args of [['update', '-q'], ['install', '-y', '-q', ...packages]]) {
    run(needsSudo ? 'sudo' : 'env', ['DEBIAN_FRONTEND=noninteractive', 'apt-get', ...args]);
  }
}
