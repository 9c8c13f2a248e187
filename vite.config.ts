import { join } from 'node:path';
import { defineConfig } from 'vite';
import { goEnv } from './scripts/tools.mjs';

export default defineConfig({
  // Relative addresses let dist/ work from any sub-path.
  base: './',
  appType: 'mpa',
  resolve: { alias: { 'go:wasm_exec': join(goEnv('GOROOT'), 'lib/wasm/wasm_exec.js') } },
  worker: { format: 'es' },
  build: {
    // Browsers of this age have light-dark() and nested CSS, so those are left as they are.
    target: ['chrome123', 'firefox128', 'safari17.5'],
    assetsInlineLimit: (file) => file.includes('lucide-static'),
    chunkSizeWarningLimit: 700,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
