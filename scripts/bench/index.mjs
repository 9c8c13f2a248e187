// npm run bench [-- native wasm browser frames download limits]: measures Selenite and its peers in one run.
import { cpus } from 'node:os';
import { checkBudget } from '../budget.mjs';
import { buildSite } from '../site.mjs';
import { fail, installTestTools, prepare } from '../tools.mjs';
import { benchNative } from './native.mjs';
import { shaders } from './shaders.mjs';
import { benchWasm } from './wasm.mjs';

/** @type {Record<string, () => Promise<void> | void>} */
const parts = {
  native: benchNative,
  wasm: benchWasm,
  // Playwright can be imported only once the packages are installed.
  browser: async () => (await import('./browser.mjs')).benchBrowser(),
  frames: async () => (await import('./frames.mjs')).benchFrames(),
  async download() {
    await buildSite();
    checkBudget(true);
  },
  limits: async () => (await import('./limits.mjs')).benchLimits(),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const benchmarks = chosen.map((name) => parts[name] ?? fail(`There is no benchmark "${name}"; choose from ${Object.keys(parts).join(', ')}.`));
prepare();
installTestTools();
console.log(`${cpus().length} cores of ${cpus()[0]?.model ?? 'an unknown processor'}, Node ${process.version}.`);
console.log(`Lines: ${Object.entries(shaders).map(([name, source]) => `${name} ${source.split('\n').length - 1}`).join(', ')}.\n`);
console.log('| Measure; beside | Selenite | Beside | Ratio |\n|---|---|---|---|');
for (const benchmark of benchmarks) await benchmark();
