import 'go:wasm_exec';

/** Runs the Go program, and resolves only if it exits. `host` is what it may ask of this side. */
export async function runGo(module: WebAssembly.Module, host: object): Promise<void> {
  const go = new Go();
  Object.assign(globalThis, { seleniteHost: host });
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}
