// Draws variants of the preview's passes out of sight, with the current frame's own inputs.
import { dispose } from '../preview/program';
import type { Renderer, Stage } from '../preview/renderer';
import type { Pass } from '../preview/scene';
import type { ShaderPreview } from '../preview/shader-preview';
import { Target } from '../preview/target';

/** Four floats a pixel, with the rows as on the screen, the bottom one first. */
export interface Picture {
  width: number;
  height: number;
  lanes: Float32Array;
}

/** What the lanes of a pixel hold when nothing was drawn there. */
export const undrawn = Math.fround(-1.2345e30);

/** Draws the whole picture, or one pixel of it, with some uniforms set apart from the preview's. */
export type Draw = (values?: Record<string, number[]>, pixel?: [number, number]) => Picture;

export function rendererOf(preview: ShaderPreview): Renderer {
  if (!preview.renderer?.gl.getExtension('EXT_color_buffer_float')) throw new Error('this GPU cannot draw floating-point pictures');
  return preview.renderer;
}

/** The corners of the covering triangle, for a vertex shader in ES 1.00, which has no gl_VertexID. */
function bindCorners(gl: WebGL2RenderingContext, { program }: Stage): () => void {
  const [array, buffer] = [gl.createVertexArray(), gl.createBuffer()];
  const location = gl.getAttribLocation(program.handle, 'seleniteCorner');
  gl.bindVertexArray(array);
  if (location >= 0) {
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 2, 0, 0, 2]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 2, gl.FLOAT, false, 0, 0);
  }
  return () => {
    gl.deleteVertexArray(array);
    gl.deleteBuffer(buffer);
  };
}

/** The fragment that is seen at a pixel of the screen. */
export function fragmentAt({ frame }: ShaderPreview, pass: Pass, [x, y]: [number, number]): [number, number] {
  return [x, pass.topDown ? frame.height - 1 - y : y];
}

function turnedOver(lanes: Float32Array, rows: number): Float32Array {
  const [turned, length] = [new Float32Array(lanes.length), lanes.length / rows];
  for (let row = 0; row < rows; row++) turned.set(lanes.subarray(row * length, (row + 1) * length), (rows - 1 - row) * length);
  return turned;
}

function drawStage(preview: ShaderPreview, stage: Stage, values?: Record<string, number[]>, pixel?: [number, number]): Picture {
  const renderer = rendererOf(preview);
  const { gl } = renderer;
  const { frame, inputs } = preview;
  const [x, y, width, height] = pixel ? [...fragmentAt(preview, stage.pass, pixel), 1, 1] : [0, 0, frame.width, frame.height];
  const lanes = new Float32Array(4 * width * height);
  const target = new Target(gl, gl.RGBA32F, frame.width, frame.height);
  const unbindCorners = bindCorners(gl, stage);
  gl.enable(gl.SCISSOR_TEST);
  gl.scissor(x, y, width, height);
  gl.clearColor(undrawn, undrawn, undrawn, undrawn);
  renderer.drawStage(stage, frame, { ...inputs, values: { ...inputs.values, ...values } }, target.current.framebuffer);
  gl.readPixels(x, y, width, height, gl.RGBA, gl.FLOAT, lanes);
  gl.clearColor(0, 0, 0, 0);
  gl.disable(gl.SCISSOR_TEST);
  unbindCorners();
  target.dispose();
  return { width, height, lanes: stage.pass.topDown ? turnedOver(lanes, height) : lanes };
}

/** Links a pass and lets `use` draw it. It rejects with the driver's log if that refuses the pass. */
export async function withPass<T>(preview: ShaderPreview, pass: Pass, use: (draw: Draw) => T | Promise<T>): Promise<T> {
  const renderer = rendererOf(preview);
  // Without the pass's name, the renderer cannot lend a program that it may drop meanwhile.
  const stage = { ...(await renderer.prepare({ ...pass, name: '' })), pass };
  try {
    return await use((values, pixel) => drawStage(preview, stage, values, pixel));
  } finally {
    dispose(renderer.gl, stage.program);
  }
}

export type Rgba = [number, number, number, number];

/** Shows a picture on a canvas. `colour` gives each pixel's bytes from its lanes, which start at `at`. */
export function show(canvas: HTMLCanvasElement, { width, height }: Picture, colour: (at: number) => Rgba): void {
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) image.data.set(colour(4 * (y * width + x)), 4 * ((height - 1 - y) * width + x));
  }
  [canvas.width, canvas.height] = [width, height];
  canvas.getContext('2d')?.putImageData(image, 0, 0);
}

/** Runs from black through red and yellow to white as `t` goes from 0 to 1. */
export function glow(t: number): Rgba {
  return [255 * 3 * t, 255 * (3 * t - 1), 255 * (3 * t - 2), 255];
}
