// Builds the static site into dist/, and serves it.
import { prepare, root, run, wasmEnv } from './tools.mjs';

export async function buildSite() {
  prepare();
  run('go', ['build', '-trimpath', '-tags=noirparser', '-ldflags=-s -w', '-o', 'build/playground.wasm', './wasm/playground'], wasmEnv);
  const { build } = await import('vite');
  await build({ root, logLevel: 'warn' });
}

/** Serves dist/ as a plain static host would, under a path, on a free port of loopback. */
export async function serveSite(path = '/') {
  const { preview } = await import('vite');
  const server = await preview({ root, base: path, logLevel: 'warn', preview: { host: '127.0.0.1', port: 0 } });
  return { address: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}
