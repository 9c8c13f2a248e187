// Warm wasm in Node from source to optimised GLSL, beside glslang's wasm, which only parses and emits SPIR-V.
import { createRequire } from 'node:module';
import { buildLibrary } from '../library.mjs';
import { race, row } from './measure.mjs';
import { forSpirv, shaders } from './shaders.mjs';

/** @typedef {{ compileGLSL(source: string, stage: string): Uint32Array }} Glslang */

/**
 * @param {string} specifier
 * @returns {Promise<unknown>}
 */
const load = (specifier) => import(specifier);

export async function benchWasm() {
  buildLibrary();
  const { compile } = /** @type {typeof import('../../web/package/node.js')} */ (await load('selenite'));
  const startGlslang = /** @type {(name: string) => () => Glslang} */ (createRequire(import.meta.url))('@webgpu/glslang');
  const glslang = startGlslang();

  /** @param {string} source */
  const ours = (source) => async () => {
    const { ok, diagnostics } = await compile({ source, outputs: ['glsl'] });
    if (!ok) throw new Error(diagnostics[0]?.text);
  };
  for (const name of /** @type {const} */ (['usual', 'small', 'large'])) {
    const source = forSpirv(shaders[name]);
    const counts = name === 'large' ? { warm: 2, rounds: 11 } : { warm: 60, rounds: 61 };
    row(`Warm wasm, ${name}; @webgpu/glslang`, 'ms', await race(counts, ours(source), () => glslang.compileGLSL(source, 'fragment')));
  }
  row('Warm wasm, large; usual', 'ms', await race({ warm: 1, rounds: 11 }, ours(shaders.large), ours(shaders.usual)));
}
