import 'go:wasm_exec';

/** Runs the Go program, and resolves only if it exits. `prepare` may set up what it will find. */
export async function runGo(module: WebAssembly.Module, prepare: (instance: WebAssembly.Instance) => void): Promise<void> {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  prepare(instance);
  await go.run(instance);
}
