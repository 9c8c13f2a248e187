// npm test [-- arguments for Playwright]
import { join } from 'node:path';
import { checkBudget } from './budget.mjs';
import { buildSite } from './site.mjs';
import { installTestTools, prepare, root, run, runPackage, wasmEnv } from './tools.mjs';

prepare();
installTestTools();
run('go', ['test', './...']);
// The service's tests run once more as wasm, rewritten as the page's is, but for those that are slow or call other programs.
run('go', ['test', '-exec', `node '${join(root, 'scripts/wasm/exec.mjs')}'`, '-skip', 'CanBeProbed|Debugger', './compiler/service'], wasmEnv);
await buildSite();
checkBudget(false);
runPackage('playwright', ['test', ...process.argv.slice(2)]);
