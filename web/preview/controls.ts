import type { Frame } from './scene';

const radiansPerPixel = 0.01;
const [held, pressed, toggled] = [0, 256, 512];

/** Keeps a frame's pointer and keyboard state up to date from the events on a canvas. */
export function listenToControls(canvas: HTMLCanvasElement, frame: Frame, changed: () => void): void {
  const locate = (event: PointerEvent): [number, number] => {
    const { left, bottom, width, height } = canvas.getBoundingClientRect();
    return [((event.clientX - left) / width) * frame.width, ((bottom - event.clientY) / height) * frame.height];
  };
  const release = (): void => {
    frame.click[2] = -Math.abs(frame.click[2]);
    changed();
  };
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    frame.pointer = locate(event);
    frame.click = [...frame.pointer, ...frame.pointer];
    changed();
  };
  canvas.onpointermove = (event) => {
    frame.pointer = locate(event);
    if (canvas.hasPointerCapture(event.pointerId)) {
      frame.click = [...frame.pointer, frame.click[2], frame.click[3]];
      frame.orbit = [frame.orbit[0] + event.movementX * radiansPerPixel, frame.orbit[1] + event.movementY * radiansPerPixel];
    }
    changed();
  };
  canvas.onpointerup = canvas.onpointercancel = release;
  canvas.onkeydown = canvas.onkeyup = (event) => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Shadertoy's keyboard texture is indexed by keyCode.
    const code = event.keyCode & 255;
    const down = event.type === 'keydown';
    if (/^(Arrow| )/.test(event.key) && !event.altKey) event.preventDefault();
    if (down && !event.repeat) {
      frame.keys[pressed + code] = 255;
      frame.keys[toggled + code] = frame.keys[toggled + code] ? 0 : 255;
    }
    frame.keys[held + code] = down ? 255 : 0;
    changed();
  };
  canvas.onblur = () => frame.keys.fill(0, held, pressed);
}

/** Ends what lasts for one frame only. */
export function endFrame(frame: Frame): void {
  frame.click[3] = -Math.abs(frame.click[3]);
  frame.keys.fill(0, pressed, toggled);
}
