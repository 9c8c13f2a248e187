// npm test [-- arguments for Playwright]
import { checkBudget } from './budget.mjs';
import { buildSite } from './site.mjs';
import { installTestTools, prepare, run, runPackage } from './tools.mjs';

prepare();
installTestTools();
run('go', ['test', './...']);
await buildSite();
checkBudget(false);
runPackage('playwright', ['test', ...process.argv.slice(2)]);
