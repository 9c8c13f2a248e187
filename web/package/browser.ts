import type { Compile } from './api.js';
import { compileWith } from './host.js';

export type * from './api.js';

export const compile: Compile = compileWith(() => WebAssembly.compileStreaming(fetch(new URL('selenite.wasm', import.meta.url))));
