// What the controller tells the preview to draw: the JSON of types in internal/protocol and internal/project.

export interface Pass {
  name: string;
  vertex: string;
  fragment: string;
  mesh?: string;
  topDown?: boolean;
  attributes?: Record<string, string>;
  uniforms?: Uniform[];
}

export interface Uniform {
  name: string;
  glName: string;
  feed?: string;
  of?: string;
  member?: Member;
}

export interface Shape {
  scalar: 'float' | 'int' | 'uint' | 'bool';
  columns: number;
  rows: number;
}

export interface Member extends Shape {
  block: string;
  offset: number;
  matrixStride: number;
  rowMajor: boolean;
}

export interface Channel {
  source: string;
  image?: string;
  filter?: string;
  wrap?: string;
  flip?: boolean;
}

/** What can change without a compilation. Both are keyed by names in the source; channels first by pass. */
export interface Inputs {
  values: Record<string, number[] | undefined>;
  channels: Record<string, Record<string, Channel | undefined> | undefined>;
}

/** The moment being drawn. Positions are in pixels from the bottom left. */
export interface Frame {
  width: number;
  height: number;
  index: number;
  time: number;
  delta: number;
  rate: number;
  date: Date;
  /** Where the pointer last was. */
  pointer: [number, number];
  /** Shadertoy's iMouse. */
  click: [number, number, number, number];
  /** How far the mesh has been turned by dragging, in radians. */
  orbit: [number, number];
  /** Three rows of 256 key codes: held, pressed in this frame, toggled. */
  keys: Uint8Array;
}

/** The pass whose picture is shown. */
export const mainPass = 'main';
