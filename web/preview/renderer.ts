import { feedValue, fromTop } from './feeds';
import { Mesh } from './meshes';
import { dispose, link, type Program } from './program';
import { type Frame, type Inputs, mainPass, type Pass, type Uniform } from './scene';
import { bufferFormat, Target } from './target';
import { type Texture, Textures } from './textures';
import type { SamplerSlot } from './uniforms';

/** A pass that is ready to draw. */
export interface Stage {
  pass: Pass;
  program: Program;
  /** What each vertex attribute location holds. */
  attributes: Map<number, string>;
}

/** Draws passes into one WebGL2 context. Drawing a frame again gives the same picture until `advance`. */
export class Renderer {
  readonly gl: WebGL2RenderingContext;
  readonly textures: Textures;
  stages: Stage[] = [];
  readonly #targets = new Map<string, Target>();
  readonly #meshes = new Map<string, Mesh>();
  #size = '';

  constructor(gl: WebGL2RenderingContext) {
    this.gl = gl;
    this.textures = new Textures(gl);
  }

  /** Replaces the passes. If the driver refuses one, this rejects with its log and the old ones stay. */
  async load(passes: Pass[]): Promise<void> {
    const stages: Stage[] = [];
    try {
      for (const pass of passes) stages.push(await this.prepare(pass));
    } catch (error) {
      this.#disposePrograms(stages, this.stages);
      throw error;
    }
    this.#disposePrograms(this.stages, stages);
    this.stages = stages;
  }

  /** Gives every pass a target of this size, and reports whether that emptied the buffers. */
  fit(width: number, height: number): boolean {
    const size = [width, height, ...this.stages.map(({ pass }) => pass.name)].join();
    if (size === this.#size) return false;
    this.clear();
    this.#size = size;
    for (const { pass } of this.stages) {
      const format = pass.name === mainPass ? this.gl.RGBA8 : bufferFormat(this.gl);
      this.#targets.set(pass.name, new Target(this.gl, format, width, height));
    }
    return true;
  }

  /** Empties the buffers. */
  clear(): void {
    for (const target of this.#targets.values()) target.dispose();
    this.#targets.clear();
    this.#size = '';
  }

  /** Makes this frame's pictures the previous ones. */
  advance(): void {
    for (const target of this.#targets.values()) target.swap();
  }

  draw(frame: Frame, inputs: Inputs): void {
    const gl = this.gl;
    gl.viewport(0, 0, frame.width, frame.height);
    for (const stage of this.stages) this.drawStage(stage, frame, inputs);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    const shown = this.stages.at(-1)?.pass;
    const [bottom, top] = shown?.topDown ? [frame.height, 0] : [0, frame.height];
    if (shown) gl.blitFramebuffer(0, 0, frame.width, frame.height, 0, bottom, frame.width, top, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    else gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /** The value that a pass gives a uniform in this frame. */
  value(pass: Pass, { name, feed, of = '' }: Uniform, frame: Frame, inputs: Inputs): number[] {
    if (!feed) return inputs.values[name] ?? [];
    if (feed !== 'size') return feedValue(feed, pass.topDown ? fromTop(frame) : frame, pass.mesh);
    const { gl } = this;
    const source = inputs.channels[pass.name]?.[of]?.source;
    const target = source === 'cube' ? gl.TEXTURE_CUBE_MAP : source === 'volume' ? gl.TEXTURE_3D : gl.TEXTURE_2D;
    const texture = this.texture(pass, of, target, frame, inputs);
    return texture ? [texture.width, texture.height, target === gl.TEXTURE_3D ? texture.width : 1] : [];
  }

  /** What a sampler reads in this frame: of an earlier pass the new picture, of any other the last. */
  texture(pass: Pass, sampler: string, target: GLenum, frame: Frame, inputs: Inputs): Texture | null {
    const channel = inputs.channels[pass.name]?.[sampler];
    if (!channel) return null;
    const buffer = this.#targets.get(channel.source);
    const order = (name: string): number => this.stages.findIndex((stage) => stage.pass.name === name);
    const texture = buffer
      ? (order(channel.source) < order(pass.name) ? buffer.current : buffer.previous).texture
      : this.textures.get(channel, target, frame.keys);
    return texture?.target === target ? texture : null;
  }

  /** Links a pass, unless one of the stages has the same program already. */
  async prepare(pass: Pass): Promise<Stage> {
    const same = this.stages.find(({ pass: old }) => old.name === pass.name && old.vertex === pass.vertex && old.fragment === pass.fragment);
    const program = same?.program ?? (await link(this.gl, pass.vertex, pass.fragment));
    const attributes = new Map<number, string>();
    for (const [name, attribute] of Object.entries(pass.attributes ?? {})) {
      const location = this.gl.getAttribLocation(program.handle, name);
      if (location >= 0) attributes.set(location, attribute);
    }
    return { pass, program, attributes };
  }

  #disposePrograms(stages: Stage[], kept: Stage[]): void {
    for (const { program } of stages) {
      if (!kept.some((stage) => stage.program === program)) dispose(this.gl, program);
    }
  }

  /** Draws one pass, into its own target unless another framebuffer is given. */
  drawStage({ pass, program, attributes }: Stage, frame: Frame, inputs: Inputs, framebuffer?: WebGLFramebuffer): void {
    const gl = this.gl;
    const uniforms = pass.uniforms ?? [];
    gl.useProgram(program.handle);
    // Values first: asking a texture's size may create it, which disturbs the bindings.
    for (const uniform of uniforms) program.uniforms.set(uniform, this.value(pass, uniform, frame, inputs));
    program.uniforms.upload();
    for (const [glName, slot] of program.uniforms.samplers) {
      this.#bind(pass, uniforms.find((uniform) => uniform.glName === glName)?.name ?? glName, slot, frame, inputs);
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer ?? this.#targets.get(pass.name)?.current.framebuffer ?? null);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (!pass.mesh) {
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      return;
    }
    const mesh = this.#meshes.get(pass.mesh) ?? new Mesh(gl, pass.mesh);
    this.#meshes.set(pass.mesh, mesh);
    gl.enable(gl.DEPTH_TEST);
    mesh.draw(attributes);
    gl.disable(gl.DEPTH_TEST);
  }

  #bind(pass: Pass, sampler: string, { unit, target }: SamplerSlot, frame: Frame, inputs: Inputs): void {
    const gl = this.gl;
    const channel = inputs.channels[pass.name]?.[sampler];
    gl.activeTexture(gl.TEXTURE0 + unit);
    const texture = target === null ? null : this.texture(pass, sampler, target, frame, inputs);
    for (const kind of [gl.TEXTURE_2D, gl.TEXTURE_3D, gl.TEXTURE_CUBE_MAP, gl.TEXTURE_2D_ARRAY]) {
      gl.bindTexture(kind, texture?.target === kind ? texture.handle : null);
    }
    gl.bindSampler(unit, channel && texture ? this.textures.sampler(channel) : null);
    if (texture && channel?.filter === 'mipmap' && this.#targets.has(channel.source)) gl.generateMipmap(gl.TEXTURE_2D);
  }
}
