/// <reference types="vite/client" />

/** Go's wasm_exec.js, from the toolchain that built the binary. It defines the global `Go`. */
declare module 'go:wasm_exec';

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
