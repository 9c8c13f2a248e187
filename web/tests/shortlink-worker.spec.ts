// The link service as Cloudflare runs it, under miniflare on loopback.
import { execFileSync } from 'node:child_process';
import { deflateRawSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { Miniflare } from 'miniflare';

const fragmentOf = (source: string): string => `1.${deflateRawSync(JSON.stringify({ source })).toString('base64url')}`;

const modules = [
  ...['worker.mjs', 'shim.mjs', 'wasm_exec.js'].map((name) => ({ type: 'ESModule' as const, path: `build/shortlink/${name}` })),
  { type: 'CompiledWasm' as const, path: 'build/shortlink/app.wasm' },
];

/** Puts the Worker before a KV that shows no write yet and refuses a second one, as the real one may. */
const slowStore = `
  import worker from './worker.mjs';
  const LINKS = { get: async () => null, put: async () => { throw new Error('KV PUT failed: 429 Too Many Requests'); } };
  export default { fetch: (request, env, context) => worker.fetch(request, { ...env, LINKS }, context) };`;

async function withWorker(front: string | null, use: (send: (path: string, body?: string) => Promise<[number, string]>) => Promise<void>) {
  const worker = new Miniflare({
    host: '127.0.0.1',
    cf: false,
    compatibilityDate: '2026-04-26',
    modules: front ? [{ type: 'ESModule', path: 'build/shortlink/front.mjs', contents: front }, ...modules] : modules,
    kvNamespaces: ['LINKS'],
    ratelimits: { WRITES: { simple: { limit: 3, period: 60 } } },
  });
  try {
    const address = await worker.ready;
    await use(async (path, body) => {
      const reply = await fetch(new URL(`/api/links${path}`, address), body === undefined ? {} : { method: 'POST', body });
      return [reply.status, await reply.text()];
    });
  } finally {
    await worker.dispose();
  }
}

test.beforeAll(() => {
  test.setTimeout(600_000);
  execFileSync('node', ['scripts/worker.mjs'], { stdio: 'inherit' });
});

test('the Worker stores, finds, refuses and limits links', () =>
  withWorker(null, async (send) => {
    const fragment = fragmentOf('void main() {}');
    const [status, id] = await send('', fragment);
    expect(status).toBe(201);
    expect(await send(`/${id}`)).toEqual([200, fragment]);
    expect((await send('/AAAAAAAAAAAAAAAA'))[0]).toBe(404);
    expect((await send('', 'no link'))[0]).toBe(400);
    expect((await send('', ''))[0]).toBe(400);
    const statuses = [];
    // Seven writes pass the limit even if a new minute starts among them.
    for (let i = 0; i < 7; i++) statuses.push((await send('', fragmentOf(`// ${i}`)))[0]);
    expect(statuses).toContain(429);
    expect(await send('', fragment)).toEqual([200, id]);
  }));

test('storing a link that was stored a moment ago elsewhere succeeds', () =>
  withWorker(slowStore, async (send) => {
    expect(await send('', fragmentOf('void main() {}'))).toEqual([201, expect.stringMatching(/^[\w-]{16}$/)]);
  }));
