import type { Compile, CompileResult } from './api.js';
import { reserveMemory } from './memory.js';
import './wasm_exec.js';

type GoCompile = (source: Uint8Array, options: string) => CompileResult | { failure: string };

async function start(module: WebAssembly.Module): Promise<GoCompile> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  reserveMemory(instance);
  return new Promise((resolve, reject) => {
    // The program calls back before run returns, so the global is gone before anything else could see it.
    Reflect.set(globalThis, 'seleniteStarted', resolve);
    go.run(instance).catch(reject);
    Reflect.deleteProperty(globalThis, 'seleniteStarted');
  });
}

/** Returns a compile function that loads the compiler when it is first called, and again after a crash. */
export function compileWith(load: () => Promise<WebAssembly.Module>): Compile {
  let running: Promise<GoCompile> | undefined;
  return async ({ source, outputs = ['glsl', 'top', 'bottom', 'spirv'], ...options }) => {
    if (typeof source !== 'string' && !(source instanceof Uint8Array)) throw new TypeError('source must be a string or a Uint8Array');
    const bytes = typeof source === 'string' ? new TextEncoder().encode(source) : source;
    let reply;
    try {
      running ??= load().then(start);
      reply = (await running)(bytes, JSON.stringify({ ...options, outputs }));
    } catch (error) {
      running = undefined;
      throw error;
    }
    if ('failure' in reply) throw new Error(reply.failure);
    return reply;
  };
}
