// The build copies Go's own wasm_exec.js here. It defines the global Go.
export {};
