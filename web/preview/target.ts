import type { Texture } from './textures';

export interface Surface {
  texture: Texture;
  framebuffer: WebGLFramebuffer;
}

/** Where a pass draws: this frame's picture, and the last one for feedback. */
export class Target {
  current: Surface;
  previous: Surface;
  readonly #gl: WebGL2RenderingContext;
  readonly #depth: WebGLRenderbuffer;

  constructor(gl: WebGL2RenderingContext, format: GLenum, width: number, height: number) {
    this.#gl = gl;
    gl.bindRenderbuffer(gl.RENDERBUFFER, (this.#depth = gl.createRenderbuffer()));
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, width, height);
    this.current = this.#surface(format, width, height);
    this.previous = this.#surface(format, width, height);
  }

  swap(): void {
    [this.current, this.previous] = [this.previous, this.current];
  }

  dispose(): void {
    this.#gl.deleteRenderbuffer(this.#depth);
    for (const { texture, framebuffer } of [this.current, this.previous]) {
      this.#gl.deleteFramebuffer(framebuffer);
      this.#gl.deleteTexture(texture.handle);
    }
  }

  #surface(format: GLenum, width: number, height: number): Surface {
    const gl = this.#gl;
    const handle = gl.createTexture();
    const framebuffer = gl.createFramebuffer();
    gl.bindTexture(gl.TEXTURE_2D, handle);
    gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, format === gl.RGBA8 ? gl.UNSIGNED_BYTE : gl.FLOAT, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, this.#depth);
    return { texture: { handle, target: gl.TEXTURE_2D, width, height }, framebuffer };
  }
}

/** The most exact format that this GPU can both draw into and filter. */
export function bufferFormat(gl: WebGL2RenderingContext): GLenum {
  if (gl.getExtension('EXT_color_buffer_float')) return gl.getExtension('OES_texture_float_linear') ? gl.RGBA32F : gl.RGBA16F;
  return gl.getExtension('EXT_color_buffer_half_float') ? gl.RGBA16F : gl.RGBA8;
}
