// npm run build:worker: builds the short-link service for Cloudflare Workers into build/shortlink.
import { run, wasmEnv } from './tools.mjs';

run('go', ['run', 'github.com/syumai/workers/cmd/workers-assets-gen', '-mode=go', '-o', 'build/shortlink']);
run('go', ['build', '-trimpath', '-ldflags=-s -w', '-o', 'build/shortlink/app.wasm', './wasm/shortlink'], wasmEnv);
