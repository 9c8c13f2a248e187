const pageBytes = 1 << 16;
const reservedBytes = 128 << 20;

/**
 * Gives a compiler that has not started yet room for most shaders. Go asks for memory half a megabyte
 * at a time, and each time the browser collects its own garbage. What is never touched costs nothing.
 */
export function reserveMemory(instance: WebAssembly.Instance): void {
  (instance.exports.mem as WebAssembly.Memory).grow(reservedBytes / pageBytes);
}
