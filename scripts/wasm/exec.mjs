// go test -exec 'node scripts/wasm/exec.mjs': runs a wasm test binary after the rewriting that the page's gets.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { goEnv } from '../tools.mjs';
import { rewrite } from './build.mjs';

const [binary = '', ...flags] = process.argv.slice(2);
writeFileSync(binary, rewrite(readFileSync(binary), true));
// Go's loader has little room for the environment.
const env = { PATH: process.env.PATH };
const loader = join(goEnv('GOROOT'), 'lib/wasm/wasm_exec_node.js');
process.exitCode = spawnSync(process.execPath, [loader, binary, ...flags], { stdio: 'inherit', env }).status ?? 1;
