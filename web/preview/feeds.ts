// The values that hosts give to uniforms. internal/project/feed.go says which uniform gets which.
import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Frame } from './scene';

const eye = [0, 0, 4.5] as const;
const transitionSeconds = 2;
const transitionRest = 0.5;

function model({ time, orbit }: Frame, mesh?: string): mat4 {
  const spins = mesh === 'cube' || mesh === 'sphere';
  const tilted = mat4.fromXRotation(mat4.create(), (spins ? 0.45 : 0) + orbit[1]);
  return mat4.rotateY(tilted, tilted, (spins ? 0.6 + 0.4 * time : 0) + orbit[0]);
}

const view = mat4.lookAt(mat4.create(), eye, [0, 0, 0], [0, 1, 0]);
const projection = ({ width, height }: Frame): mat4 => mat4.perspective(mat4.create(), Math.PI / 4, width / height, 0.1, 100);
const times = (a: ReadonlyMat4, b: ReadonlyMat4): mat4 => mat4.multiply(mat4.create(), a, b);

function date({ date }: Frame): number[] {
  const seconds = date.getHours() * 3600 + date.getMinutes() * 60 + date.getSeconds() + date.getMilliseconds() / 1000;
  return [date.getFullYear(), date.getMonth(), date.getDate(), seconds];
}

const feeds: Record<string, (frame: Frame, mesh?: string) => Iterable<number>> = {
  time: (frame) => [frame.time],
  delta: (frame) => [frame.delta],
  frame: (frame) => [frame.index],
  frameRate: (frame) => [frame.rate],
  sampleRate: () => [44100],
  date,
  resolution: (frame) => [frame.width, frame.height, 1],
  ratio: (frame) => [frame.width / frame.height],
  surfaceSize: (frame) => [frame.width / frame.height, 1],
  pointer: (frame) => frame.pointer,
  pointerFraction: (frame) => [frame.pointer[0] / frame.width, frame.pointer[1] / frame.height],
  click: (frame) => frame.click,
  progress: (frame) => [Math.min((frame.time % (transitionSeconds + transitionRest)) / transitionSeconds, 1)],
  camera: () => eye,
  model,
  view: () => view,
  projection,
  modelView: (frame, mesh) => times(view, model(frame, mesh)),
  viewProjection: (frame) => times(projection(frame), view),
  modelViewProjection: (frame, mesh) => times(projection(frame), times(view, model(frame, mesh))),
  // The model only turns and the camera never does, so normals turn with the model, in world and in eye space.
  normalMatrix: model,
};

/** Matrices are 4 by 4, in column order. */
export function feedValue(feed: string, frame: Frame, mesh?: string): number[] {
  return Array.from(feeds[feed]?.(frame, mesh) ?? []);
}

/** The frame with its pointer measured from the top. */
export function fromTop(frame: Frame): Frame {
  const [x, y, startX, startY] = frame.click;
  const turn = (value: number): number => Math.sign(value) * (frame.height - Math.abs(value));
  return { ...frame, pointer: [frame.pointer[0], turn(frame.pointer[1])], click: [x, turn(y), startX, turn(startY)] };
}
