#!/usr/bin/env node
// The selenite-playground command: serves the built site on loopback.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

const usage = 'Usage: selenite-playground [--port PORT]\nServes the playground at 127.0.0.1, on port 8080 by default; port 0 takes any free one.';

function fail(error: unknown): void {
  console.error(`selenite-playground: ${error instanceof Error ? error.message : String(error)}\n${usage}`);
  process.exitCode = 2;
}

function serve(port: number): void {
  const server = createServer(sirv(fileURLToPath(new URL('../../dist', import.meta.url)), { etag: true, maxAge: 0 }));
  server.on('error', fail).listen(port, '127.0.0.1', () => {
    console.log(`Selenite is running at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  });
}

try {
  const { values } = parseArgs({ options: { port: { type: 'string', default: '8080' }, help: { type: 'boolean', short: 'h' } } });
  if (values.help) console.log(usage);
  else serve(Number(values.port));
} catch (error) {
  fail(error);
}
