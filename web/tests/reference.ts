// Draws a shader with nothing of the playground's, as the standard that regenerated GLSL is held to.
import { expect, type Page } from '@playwright/test';

/** Draws each fragment shader at 64 by 64 with `u_time` at 1, and with the same seeded bytes in every uniform block. */
export function drawEach(page: Page, context: 'webgl' | 'webgl2', fragments: string[]): Promise<number[][]> {
  return page.evaluate(({ context, fragments }) => {
    const size = 64;
    const gl = new OffscreenCanvas(size, size).getContext(context as 'webgl2', { antialias: false })!;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    if (context === 'webgl2') {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
      gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.from({ length: 1024 }, (_, i) => 0.3 + ((i * 37) % 101) / 101), gl.STATIC_DRAW);
    }
    const pictures = fragments.map((fragment) => {
      const input = /^#version 300 es/m.test(fragment) ? '#version 300 es\nin' : 'attribute';
      const program = gl.createProgram();
      for (const [type, text] of [[gl.VERTEX_SHADER, `${input} vec4 p; void main() { gl_Position = p; }`], [gl.FRAGMENT_SHADER, fragment]] as const) {
        const shader = gl.createShader(type)!;
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader) ?? ''}\n${text}`);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.uniform1f(gl.getUniformLocation(program, 'u_time'), 1);
      gl.uniform2f(gl.getUniformLocation(program, 'u_resolution'), size, size);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      const pixels = new Uint8Array(size * size * 4);
      gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      if (gl.getError()) throw new Error(`WebGL cannot draw this: ${gl.getProgramInfoLog(program) ?? ''}\n${fragment}`);
      return pixels.join();
    });
    gl.getExtension('WEBGL_lose_context')?.loseContext();
    return pictures;
  }, { context, fragments }).then((pictures) => pictures.map(bytesOf));
}

/** Pictures leave the browser as text, which is far quicker to send than an array. */
export function bytesOf(joined: string): number[] {
  return joined.split(',').map(Number);
}

/** Expects a picture that is not flat, and at most a share of whose bytes differ by more than rounding. */
export function expectSamePicture(source: number[], regenerated: number[], name: string, share = 0): void {
  expect.soft(new Set(source).size, `${name} draws something`).toBeGreaterThan(4);
  const differing = source.filter((byte, i) => !(Math.abs(byte - regenerated[i]!) <= 2)).length;
  expect.soft(differing / source.length, `the share of ${name} that differs`).toBeLessThanOrEqual(share);
}
