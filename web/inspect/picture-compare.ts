import { mainPass, type Pass } from '../preview/scene';
import type { ShaderPreview } from '../preview/shader-preview';
import { uniformValues } from './frame';
import { glow, type Picture, type Rgba, show, undrawn, withPass } from './offscreen';

/** How far two pictures are apart. Errors are in steps of an 8-bit colour. */
export interface Difference {
  largest: number;
  /** Where the largest error is. */
  pixel: [number, number];
  /** How many pixels are off by more than rounding explains. */
  count: number;
}

const steps = 255;
const tolerated = 1;

/** The error of each pixel. The screen clamps colours and has no alpha; a buffer keeps all that it is given. */
function errors(a: Picture, b: Picture, onScreen: boolean): Float32Array {
  const seen = (x = 0): number => (x === undrawn ? 0 : onScreen ? Math.min(Math.max(x || 0, 0), 1) : x);
  return Float32Array.from({ length: a.width * a.height }, (_, pixel) => {
    let error = 0;
    for (let at = 4 * pixel; at < 4 * pixel + (onScreen ? 3 : 4); at++) {
      const [x, y] = [seen(a.lanes[at]), seen(b.lanes[at])];
      const apart = Math.abs(x - y) / Math.max(Math.abs(x), Math.abs(y), 1);
      if (!Object.is(x, y)) error = Math.max(error, Number.isNaN(apart) ? 1 : apart);
    }
    return steps * error;
  });
}

function summarise(all: Float32Array, width: number): Difference {
  const difference: Difference = { largest: 0, pixel: [0, 0], count: 0 };
  all.forEach((error, i) => {
    if (error > tolerated) difference.count++;
    if (error > difference.largest) Object.assign(difference, { largest: error, pixel: [i % width, Math.floor(i / width)] });
  });
  return difference;
}

/** Draws two passes with the preview's current frame, side by side with their difference. */
export class PictureCompare extends HTMLElement {
  preview!: ShaderPreview;
  readonly #panels = [0, 1, 2].map(() => ({ canvas: document.createElement('canvas'), caption: document.createElement('figcaption') }));

  connectedCallback(): void {
    this.replaceChildren(
      ...this.#panels.map(({ canvas, caption }) => {
        const figure = document.createElement('figure');
        figure.append(canvas, caption);
        return figure;
      }),
    );
  }

  set captions(captions: string[]) {
    this.#panels.forEach(({ caption }, i) => (caption.textContent = captions[i] ?? ''));
  }

  /** Resolves to the driver's log if it refuses a pass, and otherwise to nothing. */
  refusal(pass: Pass): Promise<string> {
    return withPass(this.preview, pass, () => '').catch((error: unknown) => (error as Error).message || 'it gave no reason');
  }

  uniforms(pass: Pass): Record<string, number[]> {
    return uniformValues(this.preview, pass);
  }

  /** Measures the difference, and shows the pictures if asked to. */
  async compare(reference: Pass, other: Pass, shown: boolean): Promise<Difference> {
    const { preview } = this;
    // Both are linked before either is drawn, so that no frame can pass between them.
    const [a, b] = await withPass(preview, reference, (first) => withPass(preview, other, (second) => [first(), second()] as const));
    const all = errors(a, b, reference.name === mainPass);
    const difference = summarise(all, a.width);
    if (shown) this.#show(a, b, (at) => glow(Math.sqrt((all[at / 4] ?? 0) / Math.max(difference.largest, 16 * tolerated))));
    return difference;
  }

  #show(a: Picture, b: Picture, errorColour: (at: number) => Rgba): void {
    const plain = ({ lanes }: Picture) => (at: number): Rgba => [steps * (lanes[at] ?? 0), steps * (lanes[at + 1] ?? 0), steps * (lanes[at + 2] ?? 0), steps];
    [plain(a), plain(b), errorColour].forEach((colour, i) => {
      const panel = this.#panels[i];
      if (panel) show(panel.canvas, a, colour);
    });
  }
}

customElements.define('picture-compare', PictureCompare);
