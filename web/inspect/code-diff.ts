import { CodePane } from '../editor/code-pane';
import { mark } from '../editor/features/marks';

/** Shows how one text became another, line by line. Attribute: `label`. */
class CodeDiff extends HTMLElement {
  readonly #code = new CodePane();
  readonly #summary = Object.assign(document.createElement('p'), { className: 'diff-summary' });

  connectedCallback(): void {
    this.#code.toggleAttribute('readonly', true);
    this.#code.toggleAttribute('unfolded', true);
    this.#code.setAttribute('label', this.getAttribute('label') ?? '');
    this.append(this.#code, this.#summary);
  }

  async show(before: string, after: string, language: string, ignoreNumbering: boolean): Promise<void> {
    const { differences } = await import('./lazy/differences');
    const lines = differences(before, after, ignoreNumbering);
    this.#code.setAttribute('language', language);
    this.#code.text = lines.map(({ text }) => text).join('\n');
    mark(this.#code, 'changed', lines.flatMap(({ kind }, i) => (kind === 'same' ? [] : [{ className: `diff-${kind}`, line: i + 1 }])));
    this.#code.view.scrollDOM.scrollTop = 0;
    const [removed = 0, added = 0] = ['removed', 'added'].map((wanted) => lines.filter(({ kind }) => kind === wanted).length);
    this.#summary.textContent = removed + added === 0 ? 'no difference' : `${removed} removed, ${added} added`;
  }
}

customElements.define('code-diff', CodeDiff);
