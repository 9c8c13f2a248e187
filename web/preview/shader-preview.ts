import { emit } from '../events';
import { endFrame, listenToControls } from './controls';
import { record } from './recorder';
import { Renderer } from './renderer';
import type { Channel, Frame, Inputs, Pass } from './scene';

const stepSeconds = 1 / 60;
const tickMilliseconds = 100;
const sharpestPixelRatio = 2;

function firstFrame(time: number): Omit<Frame, 'width' | 'height' | 'keys'> {
  return { index: 0, time, delta: stepSeconds, rate: 60, date: new Date(), pointer: [0, 0], click: [0, 0, 0, 0], orbit: [0, 0] };
}

/**
 * Draws passes with WebGL2. Set `passes`, `inputs` and `images`, then call `update`.
 *
 * Events: `tick` with the frame, at most ten times a second while playing; `contextlost`; `contextrestored`.
 */
export class ShaderPreview extends HTMLElement {
  passes: Pass[] = [];
  inputs: Inputs = { values: {}, channels: {} };
  images: Record<string, Blob | undefined> = {};

  readonly canvas = document.createElement('canvas');
  readonly frame: Frame = { width: 1, height: 1, keys: new Uint8Array(256 * 3), ...firstFrame(0) };
  /** Null without WebGL2, and while the context is lost. */
  renderer: Renderer | null = null;

  #loaded: Pass[] | null = null;
  #refusal = '';
  #updates = Promise.resolve('');
  #playing = false;
  #scale = 1;
  #inView = true;
  #scheduled = false;
  /** When the last frame was played, or zero after a pause or a sleep. */
  #lastPlayed = 0;
  #lastTick = 0;

  connectedCallback(): void {
    if (this.contains(this.canvas)) return;
    this.canvas.tabIndex = 0;
    this.canvas.role = 'img';
    this.canvas.ariaLabel = 'The shader’s picture. It takes the pointer and the keyboard.';
    this.append(this.canvas);
    this.#connectContext();
    const redraw = (): void => {
      this.#schedule();
    };
    listenToControls(this.canvas, this.frame, redraw);
    new ResizeObserver(redraw).observe(this);
    new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1)?.isIntersecting ?? true;
      this.#wake();
    }).observe(this);
    document.addEventListener('visibilitychange', () => {
      this.#wake();
    });
  }

  set playing(playing: boolean) {
    this.#playing = playing;
    this.#wake();
    emit(this, 'tick', this.frame);
  }

  /** Pixels drawn for each pixel of the screen. */
  set scale(scale: number) {
    this.#scale = scale;
    this.#draw();
  }

  /** Resolves once the properties are on screen: to nothing, or to the log of a driver that refused the passes. */
  update(): Promise<string> {
    return (this.#updates = this.#updates.then(() => this.#load()));
  }

  seek(time: number): void {
    this.frame.time = time;
    this.#draw();
  }

  step(): void {
    this.#advance(stepSeconds);
    this.#draw();
  }

  /** Goes back to the first frame, with empty buffers. */
  restart(time: number): void {
    Object.assign(this.frame, firstFrame(time));
    this.frame.keys.fill(0);
    this.renderer?.clear();
    this.#draw();
  }

  snapshot(): Promise<Blob | null> {
    return new Promise((resolve) => {
      this.canvas.toBlob(resolve);
    });
  }

  /** Returns the function that ends the recording. */
  record(): () => Promise<Blob> {
    return record(this.canvas);
  }

  #connectContext(): void {
    const gl = this.canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
    if (!gl) return;
    this.renderer = new Renderer(gl);
    this.canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      this.renderer = this.#loaded = null;
      emit(this, 'contextlost');
    });
    this.canvas.addEventListener('webglcontextrestored', () => {
      this.renderer = new Renderer(gl);
      emit(this, 'contextrestored');
    });
  }

  async #load(): Promise<string> {
    const { renderer, passes } = this;
    if (!renderer) return '';
    if (passes !== this.#loaded) {
      this.#loaded = passes;
      this.#refusal = await renderer.load(passes).then(
        () => '',
        (error: unknown) => (renderer.gl.isContextLost() ? '' : (error as Error).message || 'it gave no reason'),
      );
    }
    const channels = Object.values(this.inputs.channels).flatMap((byName) => Object.values(byName ?? {}));
    await renderer.textures.loadImages(channels as Channel[], this.images);
    this.#draw();
    this.#schedule();
    return this.#refusal;
  }

  get #running(): boolean {
    return this.#playing && this.#inView && !document.hidden && Boolean(this.renderer?.stages.length);
  }

  #wake(): void {
    this.#lastPlayed = 0;
    if (this.#running) this.#schedule();
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame((now) => {
      this.#scheduled = false;
      if (this.#running) {
        if (this.#lastPlayed) this.#play((now - this.#lastPlayed) / 1000);
        this.#schedule();
      }
      this.#lastPlayed = this.#running ? now : 0;
      this.#draw();
    });
  }

  #play(seconds: number): void {
    this.#advance(seconds);
    // Averaging the time and not the rate keeps one long frame from vanishing among short ones.
    this.frame.rate = 1 / (0.9 / this.frame.rate + 0.1 * seconds);
  }

  #advance(seconds: number): void {
    Object.assign(this.frame, { index: this.frame.index + 1, time: this.frame.time + seconds, delta: seconds, date: new Date() });
    this.renderer?.advance();
  }

  #draw(): void {
    const { canvas, frame, renderer } = this;
    if (!renderer || this.clientWidth === 0) return;
    const density = Math.min(devicePixelRatio, sharpestPixelRatio) * this.#scale;
    frame.width = Math.max(Math.round(this.clientWidth * density), 1);
    frame.height = Math.max(Math.round(this.clientHeight * density), 1);
    if (canvas.width !== frame.width || canvas.height !== frame.height) [canvas.width, canvas.height] = [frame.width, frame.height];
    // Shaders fill their buffers on frame 0, so empty buffers start the count again.
    if (renderer.fit(frame.width, frame.height)) frame.index = 0;
    renderer.draw(frame, this.inputs);
    endFrame(frame);
    if (!this.#running || performance.now() - this.#lastTick > tickMilliseconds) {
      this.#lastTick = performance.now();
      emit(this, 'tick', frame);
    }
  }
}

customElements.define('shader-preview', ShaderPreview);
