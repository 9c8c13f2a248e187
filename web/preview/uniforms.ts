// Finds a linked program's uniforms by asking WebGL, so it serves any GLSL, regenerated or not.
import type { Member, Shape, Uniform } from './scene';

type GL = WebGL2RenderingContext;

type Setter = (value: number[]) => void;

export interface SamplerSlot {
  unit: number;
  /** The texture target that it reads, or null where the preview has no texture of its kind. */
  target: GLenum | null;
}

function shapes(gl: GL): Map<GLenum, Shape> {
  const constants = gl as unknown as Record<string, GLenum>;
  const table = new Map<GLenum, Shape>();
  const add = (name: string, shape: Shape): void => void table.set(constants[name] ?? 0, shape);
  for (const [name, scalar] of [['FLOAT', 'float'], ['INT', 'int'], ['BOOL', 'bool'], ['UNSIGNED_INT', 'uint']] as const) {
    for (const rows of [1, 2, 3, 4]) add(rows === 1 ? name : `${name}_VEC${rows}`, { scalar, columns: 1, rows });
  }
  for (const columns of [2, 3, 4]) {
    for (const rows of [2, 3, 4]) add(`FLOAT_MAT${dimensions(columns, rows)}`, { scalar: 'float', columns, rows });
  }
  return table;
}

function dimensions(columns: number, rows: number): string {
  return columns === rows ? `${rows}` : `${columns}x${rows}`;
}

/** Cuts or pads a value to a shape. A smaller matrix takes the upper left of a 4 by 4. */
function fit(value: number[], { columns, rows }: Shape): number[] {
  const stride = value.length === 16 ? 4 : rows;
  return Array.from({ length: columns * rows }, (_, i) => value[Math.floor(i / rows) * stride + (i % rows)] ?? 0);
}

function elementNames({ name, size }: WebGLActiveInfo): string[] {
  return name.endsWith('[0]') ? Array.from({ length: size }, (_, i) => `${name.slice(0, -3)}[${i}]`) : [name];
}

function plainSetter(gl: GL, location: WebGLUniformLocation, shape: Shape): Setter {
  const { scalar, columns, rows } = shape;
  if (columns > 1) {
    const method = `uniformMatrix${dimensions(columns, rows)}fv` as 'uniformMatrix4fv';
    return (value) => {
      gl[method](location, false, fit(value, shape));
    };
  }
  const method = `uniform${rows}${{ float: 'f', int: 'i', bool: 'i', uint: 'ui' }[scalar]}v` as 'uniform4fv';
  return (value) => {
    gl[method](location, fit(value, shape));
  };
}

function writeMember(data: ArrayBuffer, member: Member, value: number[]): void {
  const { scalar, rows, offset, matrixStride, rowMajor } = member;
  const words = scalar === 'float' ? new Float32Array(data) : new Uint32Array(data);
  const [columnStep, rowStep] = rowMajor && member.columns > 1 ? [4, matrixStride] : [matrixStride, 4];
  fit(value, member).forEach((number, i) => {
    words[(offset + Math.floor(i / rows) * columnStep + (i % rows) * rowStep) / 4] = number;
  });
}

/** The active uniforms of a program, with arrays taken apart, by WebGL's names for them. */
export class Uniforms {
  readonly samplers = new Map<string, SamplerSlot>();
  readonly #setters = new Map<string, Setter>();
  readonly #blocks = new Map<string, { binding: number; buffer: WebGLBuffer; data: ArrayBuffer }>();
  readonly #gl: GL;
  readonly #program: WebGLProgram;
  readonly #shapes: Map<GLenum, Shape>;

  constructor(gl: GL, program: WebGLProgram) {
    this.#gl = gl;
    this.#program = program;
    this.#shapes = shapes(gl);
    gl.useProgram(program);
    const count = (what: GLenum): number => gl.getProgramParameter(program, what) as number;
    for (let i = 0; i < count(gl.ACTIVE_UNIFORMS); i++) this.#addPlain(i);
    for (let i = 0; i < count(gl.ACTIVE_UNIFORM_BLOCKS); i++) this.#addBlock(i);
  }

  /** Sets one scalar, vector or matrix, if the program uses it. Missing components are zero. */
  set({ glName, member }: Uniform, value: number[]): void {
    const block = member && this.#blocks.get(member.block);
    if (block) writeMember(block.data, member, value);
    else this.#setters.get(glName)?.(value);
  }

  /** Sends the blocks to the GPU, once their members are set. */
  upload(): void {
    const gl = this.#gl;
    for (const { binding, buffer, data } of this.#blocks.values()) {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, binding, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, data, gl.DYNAMIC_DRAW);
    }
  }

  dispose(): void {
    for (const { buffer } of this.#blocks.values()) this.#gl.deleteBuffer(buffer);
  }

  #addPlain(index: number): void {
    const gl = this.#gl;
    const info = gl.getActiveUniform(this.#program, index);
    if (!info) return;
    const shape = this.#shapes.get(info.type);
    const targets: Record<GLenum, GLenum> = {
      [gl.SAMPLER_2D]: gl.TEXTURE_2D,
      [gl.SAMPLER_3D]: gl.TEXTURE_3D,
      [gl.SAMPLER_CUBE]: gl.TEXTURE_CUBE_MAP,
      [gl.SAMPLER_2D_ARRAY]: gl.TEXTURE_2D_ARRAY,
    };
    for (const name of elementNames(info)) {
      const location = gl.getUniformLocation(this.#program, name);
      if (location && shape) {
        this.#setters.set(name, plainSetter(gl, location, shape));
      } else if (location) {
        gl.uniform1i(location, this.samplers.size);
        this.samplers.set(name, { unit: this.samplers.size, target: targets[info.type] ?? null });
      }
    }
  }

  #addBlock(binding: number): void {
    const gl = this.#gl;
    const data = new ArrayBuffer(gl.getActiveUniformBlockParameter(this.#program, binding, gl.UNIFORM_BLOCK_DATA_SIZE) as number);
    gl.uniformBlockBinding(this.#program, binding, binding);
    this.#blocks.set(gl.getActiveUniformBlockName(this.#program, binding) ?? '', { binding, buffer: gl.createBuffer(), data });
  }
}
