import { emit } from '../events';
import type { ShaderPreview } from '../preview/shader-preview';
import { capture, type Probed } from './frame';
import { glow, type Picture, type Rgba, show, undrawn, withPass } from './offscreen';

const notReached: Rgba = [24, 26, 34, 230];
const nonFinite: Rgba = [255, 0, 255, 255];
const arrows: Record<string, [number, number] | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** The least and the greatest finite value in the first lanes of the pixels that were drawn. */
function range({ lanes }: Picture, count: number): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  lanes.forEach((x, i) => {
    if (i % 4 >= count || x === undrawn || !Number.isFinite(x)) return;
    low = Math.min(low, x);
    high = Math.max(high, x);
  });
  return [low, high];
}

/**
 * Lies over the preview while a pixel is debugged: it takes the pointer, marks the pixel, and shows what probes draw.
 *
 * Events: `pick` with the pixel, from the bottom left.
 */
export class PixelLens extends HTMLElement {
  preview!: ShaderPreview;
  readonly #canvas = document.createElement('canvas');
  readonly #mark = document.createElement('div');
  #pixel: [number, number] | null = null;

  connectedCallback(): void {
    this.tabIndex = 0;
    this.role = 'application';
    this.ariaLabel = 'Pixel picker. Click a pixel, or move with the arrow keys.';
    this.#mark.className = 'pixel-mark';
    this.#mark.hidden = this.#canvas.hidden = true;
    this.append(this.#canvas, this.#mark);
    this.onclick = (event) => {
      const { left, bottom, width, height } = this.getBoundingClientRect();
      this.#pick(((event.clientX - left) / width) * this.preview.frame.width, ((bottom - event.clientY) / height) * this.preview.frame.height);
    };
    this.onkeydown = (event) => {
      const [dx, dy] = arrows[event.key] ?? [];
      if (dx === undefined || dy === undefined) return;
      const [x, y] = this.#pixel ?? [this.preview.frame.width / 2, this.preview.frame.height / 2];
      const stride = event.shiftKey ? 10 : 1;
      event.preventDefault();
      this.#pick(x + dx * stride, y + dy * stride);
    };
  }

  set pixel(pixel: [number, number] | null) {
    this.#pixel = pixel;
    this.#mark.hidden = !pixel;
    if (!pixel) return;
    this.#mark.style.left = `${(100 * (pixel[0] + 0.5)) / this.preview.frame.width}%`;
    this.#mark.style.bottom = `${(100 * (pixel[1] + 0.5)) / this.preview.frame.height}%`;
  }

  capture(probe: Probed, pixel: [number, number]): ReturnType<typeof capture> {
    return capture(this.preview, probe, pixel);
  }

  /** Draws a probe over the picture, spread over the range of its values, which it resolves to; to null if it drew none. */
  async paint(probe: Probed, asHeat: boolean): Promise<[number, number] | null> {
    const picture = await withPass(this.preview, probe.Pass, (draw) => draw());
    const count = Math.min(probe.Lanes, 3);
    const [low, high] = range(picture, count);
    const spread = (x = low): number => (high > low ? (x - low) / (high - low) : 0.5);
    show(this.#canvas, picture, (at) => {
      const lanes = picture.lanes.subarray(at, at + count);
      if (lanes[0] === undrawn) return notReached;
      if (!lanes.every(Number.isFinite)) return nonFinite;
      if (asHeat) return glow(spread(lanes[0]));
      const byte = (lane: number): number => 255 * spread(lanes[count === 1 ? 0 : lane]);
      return [byte(0), byte(1), count === 2 ? 0 : byte(2), 255];
    });
    return low <= high ? [low, high] : null;
  }

  set painted(painted: boolean) {
    this.#canvas.hidden = !painted;
  }

  #pick(x: number, y: number): void {
    const within = (n: number, size: number): number => Math.min(Math.max(Math.floor(n), 0), size - 1);
    emit(this, 'pick', [within(x, this.preview.frame.width), within(y, this.preview.frame.height)]);
  }
}

customElements.define('pixel-lens', PixelLens);
