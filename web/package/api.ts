/** A field of the result that can be asked for. */
export type Output = 'glsl' | 'top' | 'bottom' | 'spirv' | 'spirvText' | 'reflection';

/** What to compile and how. Values and defaults are those of the command line's flags. */
export interface CompileOptions {
  /** The shader's text, or the bytes of a file, such as a SPIR-V module. */
  source: string | Uint8Array;
  /** The file's name. It appears in diagnostics, and its extension suggests the language and stage. */
  name?: string;
  /** What to generate; by default `glsl`, `top`, `bottom` and `spirv`. */
  outputs?: Output[];
  language?: 'glsl' | 'hlsl' | 'spirv' | 'ir';
  stage?: 'vert' | 'tesc' | 'tese' | 'geom' | 'frag' | 'comp';
  entry?: string;
  env?: 'opengl' | 'vulkan';
  convention?: 'plain' | 'shadertoy' | 'glslcanvas' | 'sandbox' | 'transition';
  defines?: Record<string, string>;
  /** The text of each file that `#include` may name. */
  includes?: Record<string, string>;
  /** The version to regenerate, such as `100`, `300es` or `450`. */
  glslVersion?: string;
  target?: 'vector' | 'scalar' | 'minimal' | 'physical';
  noOptimize?: boolean;
  enable?: string[];
  disable?: string[];
  fastMath?: boolean;
  obfuscate?: boolean;
  filterInactive?: boolean;
}

/** An error or a warning about the shader. Lines and columns count from 1. */
export interface Diagnostic {
  severity: 'error' | 'warning';
  file: string;
  line: number;
  column: number;
  message: string;
  /** The whole diagnostic as the command line prints it. */
  text: string;
}

/** An output is empty when it was not asked for, or the shader has an error. */
export interface CompileResult {
  /** False when `diagnostics` holds an error. */
  ok: boolean;
  glsl: string;
  top: string;
  bottom: string;
  spirv: Uint8Array;
  spirvText: string;
  /** JSON. */
  reflection: string;
  diagnostics: Diagnostic[];
}

/** Compiles a shader. It rejects for an option that does not exist or a fault of the compiler, never for a wrong shader. */
export type Compile = (options: CompileOptions) => Promise<CompileResult>;
