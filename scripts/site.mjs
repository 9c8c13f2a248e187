// Builds the static site into dist/, and serves it.
import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { prepare, root } from './tools.mjs';
import { buildWasm } from './wasm/build.mjs';

/** Inlining makes code a sixth larger, and these packages are not where a compilation spends its time. */
const coldPackages = [
  ...['./wasm/...', './internal/...', './samples', './compiler/service', './compiler/internal/assist/...', './compiler/internal/pipeline'],
  ...['./compiler/internal/back/spirv', './compiler/internal/back/reflection', './compiler/internal/spv', './compiler/internal/gla'],
  ...['honnef.co/...', 'github.com/llir/...', 'encoding/json', 'compress/flate', 'fmt', 'time', 'os', 'log', 'math/big'],
  ...['encoding/base64', 'encoding/hex', 'internal/fmtsort', 'internal/poll', 'reflect', 'syscall', 'syscall/js'],
];

export async function buildSite() {
  prepare();
  const flags = coldPackages.map((pattern) => `-gcflags=${pattern}=-l`);
  buildWasm('playground', 'build/playground.wasm', [...flags, '-tags=lean']);
  buildWasm('compiler', 'build/compiler.wasm', flags);
  // What needs a package is imported only now, since a bare clone has none.
  const { buildFonts } = await import('./fonts.mjs');
  const { build } = await import('vite');
  await buildFonts();
  await build({ root, logLevel: 'warn' });
  await buildServiceWorker(join(root, 'dist'));
}

/**
 * Writes the service worker that keeps the files of a built site.
 * @param {string} site
 */
export async function buildServiceWorker(site) {
  // The assets have hashes in their names, and the page names the assets.
  const siteFiles = [
    { url: 'index.html', revision: hash('sha256', readFileSync(join(site, 'index.html'))) },
    ...readdirSync(join(site, 'assets')).map((name) => ({ url: `assets/${name}`, revision: null })),
  ];
  const { build } = await import('vite');
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    define: { siteFiles: JSON.stringify(siteFiles), 'process.env.NODE_ENV': '"production"' },
    build: {
      outDir: site,
      emptyOutDir: false,
      lib: { entry: 'web/service-worker.ts', name: 'offline', formats: ['iife'], fileName: () => 'service-worker.js' },
    },
  });
}

/** Serves dist/ as a plain static host would, under a path, on a free port of loopback. */
export async function serveSite(path = '/') {
  const { preview } = await import('vite');
  const server = await preview({ root, base: path, logLevel: 'warn', preview: { host: '127.0.0.1', port: 0 } });
  return { address: server.resolvedUrls?.local[0] ?? '', close: () => server.close() };
}
