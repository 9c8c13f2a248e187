import type { Guide } from '../lessons/guide';

/**
 * The lessons, whose texts and code load when they are first shown.
 *
 * Events: `start` and `vary`, each with a Setup, to open a lesson or a change to it; `pane`, with the id of one to show.
 */
class LessonGuide extends HTMLElement {
  #guide?: Guide;

  /** Shows a lesson, or the list of them if there is none with that id. */
  async show(id: string): Promise<void> {
    const { Guide } = await import('../lessons/guide');
    (this.#guide ??= new Guide(this)).show(id);
  }
}

customElements.define('lesson-guide', LessonGuide);
