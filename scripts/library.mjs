// Builds the npm package's module and command into build/package.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { goEnv, prepare, root, runPackage } from './tools.mjs';
import { buildWasm } from './wasm/build.mjs';

export function buildLibrary() {
  prepare();
  buildWasm('library', 'build/package/selenite.wasm');
  runPackage('tsc', ['--project', 'web/package']);
  // A copy would keep the read-only mode of a downloaded toolchain's file, and fail the next build.
  writeFileSync(join(root, 'build/package/wasm_exec.js'), readFileSync(join(goEnv('GOROOT'), 'lib/wasm/wasm_exec.js')));
}
