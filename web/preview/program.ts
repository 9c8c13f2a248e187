import { Uniforms } from './uniforms';

/** A program that the browser's driver has linked. */
export interface Program {
  handle: WebGLProgram;
  uniforms: Uniforms;
}

/** Waits for the driver without holding up the page, where the driver allows that. */
async function linked(gl: WebGL2RenderingContext, program: WebGLProgram): Promise<boolean> {
  const parallel = gl.getExtension('KHR_parallel_shader_compile');
  while (parallel && gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) === false) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  return gl.getProgramParameter(program, gl.LINK_STATUS) === true;
}

/** Compiles and links a pair of shaders. It rejects with the driver's log. */
export async function link(gl: WebGL2RenderingContext, vertex: string, fragment: string): Promise<Program> {
  const handle = gl.createProgram();
  const shaders = ([[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]] as const).flatMap(([type, text]) => {
    const shader = gl.createShader(type);
    if (!shader) return [];
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return [shader];
  });
  gl.linkProgram(handle);
  try {
    if (await linked(gl, handle)) return { handle, uniforms: new Uniforms(gl, handle) };
    const compileLog = shaders.map((shader) => gl.getShaderInfoLog(shader)).join('');
    const log = compileLog || (gl.getProgramInfoLog(handle) ?? '');
    gl.deleteProgram(handle);
    throw new Error(log.replaceAll('\0', '').trim());
  } finally {
    for (const shader of shaders) gl.deleteShader(shader);
  }
}

export function dispose(gl: WebGL2RenderingContext, { handle, uniforms }: Program): void {
  uniforms.dispose();
  gl.deleteProgram(handle);
}
