// The very long and the hostile shaders: time and memory, natively and in the page's Worker.
import { extremes } from './extremes.mjs';
import { buildNative, nativeCost } from './native.mjs';
import { measureInWorker } from './worker.mjs';

/** @param {{ seconds: number, megabytes: number }} cost */
const describe = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;

export async function benchLimits() {
  buildNative();
  const inWorker = await measureInWorker(extremes.map(({ source }) => source()));
  console.log('\n| Shader | Outcome | Native | Worker |\n|---|---|---|---|');
  for (const [i, { name, source }] of extremes.entries()) {
    const [native, worker] = [nativeCost(source()), inWorker[i]];
    console.log(`| ${name} | ${native.compiled ? 'compiles' : 'refused'} | ${describe(native)} | ${worker ? describe(worker) : ''} |`);
  }
}
