// Builds the npm package's module and command into build/package.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepare, root, run, runPackage, wasmEnv } from './tools.mjs';

export function buildLibrary() {
  prepare();
  run('go', ['build', '-trimpath', '-ldflags=-s -w', '-o', 'build/package/selenite.wasm', './wasm/library'], wasmEnv);
  runPackage('tsc', ['--project', 'web/package']);
  const goRoot = execFileSync('go', ['env', 'GOROOT'], { encoding: 'utf8' }).trim();
  // A copy would keep the read-only mode of a downloaded toolchain's file, and fail the next build.
  writeFileSync(join(root, 'build/package/wasm_exec.js'), readFileSync(join(goRoot, 'lib/wasm/wasm_exec.js')));
}
