// The gallery's samples as their own hosts would give them to WebGL, with no help from the compiler.
// Tests hold the regenerated pictures against these, and the benchmark the regenerated frame times.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './tools.mjs';

/** @typedef {import('../web/preview/scene.js').Pass} Pass */

export const gallery = join(root, 'samples/gallery');

const shadertoyHeader = `#version 300 es
precision highp float;
precision highp int;
uniform vec3 iResolution, iChannelResolution[4];
uniform vec4 iMouse;
uniform float iTime;
uniform int iFrame;
uniform highp sampler2D iChannel0, iChannel1;
out vec4 testColor;
`;

const transitionHeader = `precision highp float;
varying vec2 _uv;
uniform sampler2D from, to;
uniform float progress, ratio;
vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
`;

const es100Vertex = `attribute vec2 corner;
uniform vec2 seleniteSurface;
varying vec2 _uv, v_texcoord, surfacePosition;
void main() {
  _uv = v_texcoord = 0.5 + 0.5 * corner;
  surfacePosition = 0.5 * corner * seleniteSurface;
  gl_Position = vec4(corner, 0.0, 1.0);
}`;

/**
 * @param {(name: string) => string} read
 * @param {string} pass
 */
function fragmentOf(read, pass) {
  const canvasBuffer = /^buffer(\d)/.exec(pass)?.[1];
  const text = canvasBuffer ? `#define BUFFER_${canvasBuffer}\n${read('main.frag')}` : read(`${pass}.frag`);
  if (text.includes('mainImage')) {
    const header = read('sample.json').includes('"cube"') ? shadertoyHeader.replace('sampler2D', 'samplerCube') : shadertoyHeader;
    return `${header}${read('common.glsl')}${text}void main() { mainImage(testColor, gl_FragCoord.xy); }`;
  }
  return text.includes('vec4 transition') ? `${transitionHeader}${text}void main() { gl_FragColor = transition(_uv); }` : text;
}

/**
 * Returns a regenerated pass of a sample with the sample's own text in its place.
 * @param {string} id
 * @param {Pass} pass
 * @returns {Pass}
 */
export function asWritten(id, pass) {
  const read = (/** @type {string} */ name) => (existsSync(join(gallery, id, name)) ? readFileSync(join(gallery, id, name), 'utf8') : '');
  const fragment = fragmentOf(read, pass.name);
  if (fragment.startsWith('#version 300 es')) return { ...pass, fragment, vertex: read('vertex.vert') || pass.vertex };
  return { ...pass, fragment, vertex: es100Vertex, mesh: 'quad', attributes: { corner: 'position' } };
}
