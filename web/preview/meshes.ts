import { vec3 } from 'gl-matrix';

type Triple = [number, number, number];

interface Vertex {
  position: Triple;
  normal: Triple;
  tangent: Triple;
}

/** A surface over the unit square, cut into `cells` by `cells` pairs of triangles. */
interface Patch {
  cells: number;
  at: (u: number, v: number) => Vertex;
}

function face(normal: Triple, tangent: Triple, distance: number, cells: number): Patch {
  const up = vec3.cross([0, 0, 0], normal, tangent);
  return {
    cells,
    at(u, v) {
      const position: Triple = [0, 0, 0];
      vec3.scaleAndAdd(position, position, normal, distance);
      vec3.scaleAndAdd(position, position, tangent, 2 * u - 1);
      vec3.scaleAndAdd(position, position, up, 2 * v - 1);
      return { position, normal, tangent };
    },
  };
}

function sphere(u: number, v: number): Vertex {
  const [around, up] = [2 * Math.PI * u, Math.PI * (v - 0.5)];
  const normal: Triple = [Math.cos(up) * Math.sin(around), Math.sin(up), Math.cos(up) * Math.cos(around)];
  return { position: normal, normal, tangent: [Math.cos(around), 0, -Math.sin(around)] };
}

const cubeFaces: [Triple, Triple][] = [
  [[0, 0, 1], [1, 0, 0]],
  [[0, 0, -1], [-1, 0, 0]],
  [[1, 0, 0], [0, 0, -1]],
  [[-1, 0, 0], [0, 0, 1]],
  [[0, 1, 0], [1, 0, 0]],
  [[0, -1, 0], [1, 0, 0]],
];

// The quad is cut finely so that a vertex shader can bend it.
const quad = [face([0, 0, 1], [1, 0, 0], 0, 64)];
const shapes = new Map<string, Patch[]>([
  ['cube', cubeFaces.map(([normal, tangent]) => face(normal, tangent, 1, 8))],
  ['sphere', [{ cells: 64, at: sphere }]],
]);

/** Each attribute is four floats, in this order. */
const attributeOrder = ['position', 'normal', 'tangent', 'uv', 'color'];
const attributeBytes = 16;

function tessellate(patches: Patch[]): { vertices: number[]; indices: number[] } {
  const vertices: number[] = [];
  const indices: number[] = [];
  let count = 0;
  for (const { cells, at } of patches) {
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++, count++) {
        const [u, v] = [column / cells, row / cells];
        const { position, normal, tangent } = at(u, v);
        vertices.push(...position, 1, ...normal, 0, ...tangent, 1, u, v, 0, 1, ...position.map((x) => 0.5 + 0.5 * x), 1);
        const above = count + cells + 1;
        if (row < cells && column < cells) indices.push(count, count + 1, above + 1, count, above + 1, above);
      }
    }
  }
  return { vertices, indices };
}

/** A quad, cube or sphere from -1 to 1, on the GPU. */
export class Mesh {
  readonly #gl: WebGL2RenderingContext;
  readonly #array: WebGLVertexArrayObject;
  readonly #vertices: WebGLBuffer;
  readonly #count: number;

  constructor(gl: WebGL2RenderingContext, shape: string) {
    const { vertices, indices } = tessellate(shapes.get(shape) ?? quad);
    this.#gl = gl;
    this.#count = indices.length;
    gl.bindVertexArray((this.#array = gl.createVertexArray()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.#vertices = gl.createBuffer()));
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
    gl.bindVertexArray(null);
  }

  /** `attributes` says what to put at each location. */
  draw(attributes: Map<number, string>): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#vertices);
    for (const [location, attribute] of attributes) {
      const offset = attributeOrder.indexOf(attribute) * attributeBytes;
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, attributeOrder.length * attributeBytes, offset);
    }
    gl.drawElements(gl.TRIANGLES, this.#count, gl.UNSIGNED_SHORT, 0);
    for (const location of attributes.keys()) gl.disableVertexAttribArray(location);
    gl.bindVertexArray(null);
  }
}
