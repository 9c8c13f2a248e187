import * as patterns from './patterns';
import type { Channel } from './scene';

type GL = WebGL2RenderingContext;

export interface Texture {
  handle: WebGLTexture;
  target: GLenum;
  width: number;
  height: number;
}

const flatPatterns = new Map([
  ['noise', () => patterns.noise(256, 1)],
  ['checker', patterns.checker],
  ['gradient', patterns.gradient],
]);

/** The textures that channels read, other than the passes' own pictures, each made on first use. */
export class Textures {
  readonly #gl: GL;
  readonly #textures = new Map<string, Texture | null>();
  readonly #samplers = new Map<string, WebGLSampler>();
  readonly #images = new Map<string, Texture>();

  constructor(gl: GL) {
    this.#gl = gl;
  }

  /** Decodes the user's pictures that the channels read, and frees the rest. One that cannot be decoded reads black. */
  async loadImages(channels: Channel[], files: Record<string, Blob | undefined>): Promise<void> {
    const wanted = new Map(channels.map((channel) => [imageKey(channel), channel]));
    for (const [key, { handle }] of this.#images) {
      if (wanted.has(key)) continue;
      this.#gl.deleteTexture(handle);
      this.#images.delete(key);
    }
    for (const [key, { image = '', flip }] of wanted) {
      const file = files[image];
      if (!file || this.#images.has(key)) continue;
      const options: ImageBitmapOptions = { imageOrientation: flip ? 'flipY' : 'from-image', premultiplyAlpha: 'none' };
      const bitmap = await createImageBitmap(file, options).catch(() => null);
      if (bitmap) this.#images.set(key, this.#uploadImage(bitmap));
    }
  }

  /** Returns the channel's texture for a kind of sampler, or null if it has none of that kind. */
  get(channel: Channel, target: GLenum, keys: Uint8Array): Texture | null {
    const gl = this.#gl;
    if (channel.source === 'image') return this.#images.get(imageKey(channel)) ?? null;
    const key = `${channel.source} ${target} ${String(channel.flip)}`;
    if (!this.#textures.has(key)) this.#textures.set(key, this.#generate(channel, target));
    const texture = this.#textures.get(key) ?? null;
    if (texture && channel.source === 'keyboard') {
      gl.bindTexture(gl.TEXTURE_2D, texture.handle);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 256, 3, gl.RED, gl.UNSIGNED_BYTE, keys);
    }
    return texture;
  }

  sampler({ filter = 'linear', wrap = 'clamp' }: Channel): WebGLSampler {
    const gl = this.#gl;
    const key = `${filter} ${wrap}`;
    let sampler = this.#samplers.get(key);
    if (sampler) return sampler;
    this.#samplers.set(key, (sampler = gl.createSampler()));
    const magnify = filter === 'nearest' ? gl.NEAREST : gl.LINEAR;
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, magnify);
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter === 'mipmap' ? gl.LINEAR_MIPMAP_LINEAR : magnify);
    const mode = wrap === 'repeat' ? gl.REPEAT : wrap === 'mirror' ? gl.MIRRORED_REPEAT : gl.CLAMP_TO_EDGE;
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) gl.samplerParameteri(sampler, axis, mode);
    return sampler;
  }

  #generate({ source, flip = false }: Channel, target: GLenum): Texture | null {
    const gl = this.#gl;
    if (target === gl.TEXTURE_CUBE_MAP) return source === 'cube' ? this.#uploadPattern(patterns.cube(), target, false) : null;
    if (target !== gl.TEXTURE_2D) return source === 'volume' ? this.#uploadPattern(patterns.noise(32, 32), target, false) : null;
    if (source === 'keyboard') {
      const texture = this.#create(target, 256, 3);
      gl.texStorage2D(target, 1, gl.R8, 256, 3);
      return texture;
    }
    const pattern = flatPatterns.get(source);
    return pattern ? this.#uploadPattern(pattern(), target, flip) : null;
  }

  #create(target: GLenum, width: number, height: number): Texture {
    const handle = this.#gl.createTexture();
    this.#gl.bindTexture(target, handle);
    return { handle, target, width, height };
  }

  #uploadPattern({ size, layers, pixels }: patterns.Pattern, target: GLenum, flip: boolean): Texture {
    const gl = this.#gl;
    const texture = this.#create(target, size, size);
    if (target === gl.TEXTURE_3D || target === gl.TEXTURE_2D_ARRAY) {
      gl.texImage3D(target, 0, gl.RGBA8, size, size, layers, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    } else {
      const first = target === gl.TEXTURE_2D ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X;
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flip);
      for (let layer = 0; layer < layers; layer++) {
        gl.texImage2D(first + layer, 0, gl.RGBA8, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels, layer * size * size * 4);
      }
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    }
    gl.generateMipmap(target);
    return texture;
  }

  #uploadImage(bitmap: ImageBitmap): Texture {
    const gl = this.#gl;
    const texture = this.#create(gl.TEXTURE_2D, bitmap.width, bitmap.height);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
    gl.generateMipmap(gl.TEXTURE_2D);
    bitmap.close();
    return texture;
  }
}

function imageKey({ image = '', flip = false }: Channel): string {
  return `${image} ${String(flip)}`;
}
