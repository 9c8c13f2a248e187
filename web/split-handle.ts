import { emit } from './events';

const minimumSize = 80;
const keyStep = 24;

/**
 * The divider between two flex items, moved by pointer or arrow keys.
 *
 * Event `resize`: the new flex-grow of each neighbour, by its `data-size` name.
 */
class SplitHandle extends HTMLElement {
  connectedCallback(): void {
    this.role = 'separator';
    this.tabIndex = 0;
    this.ariaValueNow = '50';
    this.onpointerdown = (event) => {
      event.preventDefault();
      this.setPointerCapture(event.pointerId);
    };
    this.onpointermove = (event) => {
      if (!this.hasPointerCapture(event.pointerId)) return;
      const { x, y, width, height } = this.getBoundingClientRect();
      this.#move(this.#isVertical ? event.clientX - x - width / 2 : event.clientY - y - height / 2);
    };
    this.onkeydown = (event) => {
      const direction = (this.#isVertical ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(event.key);
      if (direction < 0) return;
      event.preventDefault();
      this.#move(direction === 0 ? -keyStep : keyStep);
    };
  }

  get #isVertical(): boolean {
    return this.ariaOrientation === 'vertical';
  }

  #neighbour(side: 'previousElementSibling' | 'nextElementSibling'): HTMLElement | null {
    let element = this[side];
    while (element && !element.matches('[data-size]:not([hidden])')) element = element[side];
    return element as HTMLElement | null;
  }

  #move(pixels: number): void {
    const before = this.#neighbour('previousElementSibling');
    const after = this.#neighbour('nextElementSibling');
    if (!before || !after) return;
    const size = this.#isVertical ? 'offsetWidth' : 'offsetHeight';
    const room = before[size] + after[size];
    const share = Math.min(Math.max(before[size] + pixels, minimumSize), room - minimumSize) / room;
    const weight = Number(getComputedStyle(before).flexGrow) + Number(getComputedStyle(after).flexGrow);
    this.ariaValueNow = String(Math.round(share * 100));
    emit(this, 'resize', {
      [before.dataset.size ?? '']: weight * share,
      [after.dataset.size ?? '']: weight * (1 - share),
    });
  }
}

customElements.define('split-handle', SplitHandle);
