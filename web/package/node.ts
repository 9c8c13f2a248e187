import { readFile } from 'node:fs/promises';
import type { Compile } from './api.js';
import { compileWith } from './host.js';

export type * from './api.js';

export const compile: Compile = compileWith(async () => WebAssembly.compile(await readFile(new URL('selenite.wasm', import.meta.url))));
