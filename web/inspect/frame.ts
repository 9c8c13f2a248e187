// Reads back what the preview gave a pass, so that the interpreter can be given the same.
import type { Channel, Pass } from '../preview/scene';
import type { ShaderPreview } from '../preview/shader-preview';
import type { Texture } from '../preview/textures';
import { fragmentAt, rendererOf, undrawn, withPass } from './offscreen';

/** The JSON of protocol.Probed. */
export interface Probed {
  Pass: Pass;
  Inputs: string[] | null;
  Selector: string;
  Lanes: number;
}

interface FrameTexture extends Channel {
  name: string;
  size: [number, number, number];
  floats: boolean;
  volume: boolean;
}

/** The JSON of protocol.Frame. */
interface CapturedFrame {
  fragment: [number, number];
  uniforms: Record<string, number[]>;
  inputs: Record<string, number[][]>;
  textures: FrameTexture[];
  uncovered: boolean;
}

/** The values of a pass's uniforms in the current frame. */
export function uniformValues(preview: ShaderPreview, pass: Pass): Record<string, number[]> {
  const renderer = rendererOf(preview);
  return Object.fromEntries((pass.uniforms ?? []).map((uniform) => [uniform.name, renderer.value(pass, uniform, preview.frame, preview.inputs)]));
}

/** Reads a texture's first level, layer by layer. The preview's volumes and arrays are as deep as they are wide. */
function readLayers(gl: WebGL2RenderingContext, { handle, target, width, height }: Texture): (Float32Array<ArrayBuffer> | Uint8Array<ArrayBuffer>)[] {
  const framebuffer = gl.createFramebuffer();
  const count = { [gl.TEXTURE_2D]: 1, [gl.TEXTURE_CUBE_MAP]: 6 }[target] ?? width;
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  const layers = Array.from({ length: count }, (_, layer) => {
    if (target === gl.TEXTURE_3D || target === gl.TEXTURE_2D_ARRAY) {
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, handle, 0, layer);
    } else {
      const face = target === gl.TEXTURE_2D ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer;
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, face, handle, 0);
    }
    const floats = gl.getFramebufferAttachmentParameter(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) === gl.FLOAT;
    const texels = new (floats ? Float32Array : Uint8Array)(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, floats ? gl.FLOAT : gl.UNSIGNED_BYTE, texels);
    return texels;
  });
  gl.deleteFramebuffer(framebuffer);
  return layers;
}

function readTextures(preview: ShaderPreview, passName: string): { textures: FrameTexture[]; texels: Blob } {
  const renderer = rendererOf(preview);
  const textures: FrameTexture[] = [];
  const parts: BlobPart[] = [];
  for (const { pass, program } of renderer.stages.filter((stage) => stage.pass.name === passName)) {
    for (const [glName, { target }] of program.uniforms.samplers) {
      const name = pass.uniforms?.find((uniform) => uniform.glName === glName)?.name ?? glName;
      const channel = preview.inputs.channels[pass.name]?.[name];
      const texture = target === null ? null : renderer.texture(pass, name, target, preview.frame, preview.inputs);
      if (!channel || !texture) continue;
      const layers = readLayers(renderer.gl, texture);
      const size: FrameTexture['size'] = [texture.width, texture.height, layers.length];
      textures.push({ ...channel, name, size, floats: layers[0] instanceof Float32Array, volume: target === renderer.gl.TEXTURE_3D });
      parts.push(...layers);
    }
  }
  return { textures, texels: new Blob(parts) };
}

/** Captures the frame for one pixel. The probe draws the fragment shader's inputs. */
export async function capture(preview: ShaderPreview, probe: Probed, pixel: [number, number]): Promise<{ frame: CapturedFrame; texels: Uint8Array }> {
  const { frame, texels } = await withPass(preview, probe.Pass, (draw) => {
    const read = (choice: number): number[] => Array.from(draw({ [probe.Selector]: [choice] }, pixel).lanes);
    const inputs = Object.fromEntries((probe.Inputs ?? []).map((name, i) => [name, [0, 1, 2].map((part) => read(3 * i + part))]));
    const { textures, texels } = readTextures(preview, probe.Pass.name);
    const [fragment, uniforms] = [fragmentAt(preview, probe.Pass, pixel), uniformValues(preview, probe.Pass)];
    return { frame: { fragment, uniforms, inputs, textures, uncovered: read(0)[0] === undrawn }, texels };
  });
  return { frame, texels: new Uint8Array(await texels.arrayBuffer()) };
}
