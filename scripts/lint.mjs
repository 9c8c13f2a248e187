// npm run lint
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fail, prepare, root, run, runPackage, wasmEnv } from './tools.mjs';

const staticcheck = 'honnef.co/go/tools/cmd/staticcheck@v0.7.0';

prepare();
const unformatted = execFileSync('gofmt', ['-l', 'compiler', 'internal', 'samples', 'wasm'], { cwd: root, encoding: 'utf8' });
if (unformatted) fail(`gofmt would change:\n${unformatted}`);

const tools = join(root, 'build/tools');
run('go', ['install', staticcheck], { GOBIN: tools });
for (const env of [{}, wasmEnv]) {
  run('go', ['vet', './...'], env);
  run(join(tools, 'staticcheck'), ['./...'], env);
}
runPackage('tsc', []);
runPackage('eslint', ['--max-warnings=0', '.']);
