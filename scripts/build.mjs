// npm run build [-- --exact]
import { checkBudget } from './budget.mjs';
import { buildSite } from './site.mjs';

await buildSite();
checkBudget(process.argv.includes('--exact'));
