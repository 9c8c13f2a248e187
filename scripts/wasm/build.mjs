// Builds a program of wasm/, and rewrites what Go's linker makes into a smaller and faster module.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { goEnv, root, run, wasmEnv } from '../tools.mjs';
import { rewriteFunctions, rewriteMemory } from './binary.mjs';
import { returnInPlace, shareReturnAddress } from './calls.mjs';
import { straightenJumps } from './jumps.mjs';
import { blankTraceTables, knownGo } from './tables.mjs';

/**
 * Returns a module that does the same. A `lean` one gives up the files and lines of its stack traces.
 * @param {Buffer} wasm
 * @param {boolean} lean
 */
export function rewrite(wasm, lean) {
  const rewritten = rewriteFunctions(wasm, (body) => {
    straightenJumps(body);
    returnInPlace(body);
    shareReturnAddress(body);
  });
  return rewriteMemory(rewritten, (memory) => {
    if (lean && knownGo.test(goEnv('GOVERSION'))) blankTraceTables(memory);
  });
}

/**
 * @param {string} name a folder of wasm/
 * @param {string} output a path from the project's root
 * @param {string[]} flags for go build
 */
export function buildWasm(name, output, flags = []) {
  const linked = join(root, 'build/linked', basename(output));
  run('go', ['build', '-trimpath', '-ldflags=-s -w', ...flags, '-o', linked, `./wasm/${name}`], wasmEnv);
  mkdirSync(dirname(join(root, output)), { recursive: true });
  writeFileSync(join(root, output), rewrite(readFileSync(linked), flags.includes('-tags=lean')));
}
