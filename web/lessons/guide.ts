// Shows the list of lessons or one of them, and acts on its buttons.
import { EditorSelection } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import type { Tokens } from 'marked';
import type { CodePane } from '../editor/code-pane';
import { emit } from '../events';
import './guide.css';
import { type Change, changed, type Lesson, lessons, locate } from './lesson';
import { button, code, element, icon, prose, table } from './markup';

/** Something to try, and the quotations that show its outcome. */
interface Trial {
  change: Change;
  toggle: HTMLButtonElement;
  quotes: Quote[];
}

interface Quote {
  pane: string;
  text: string;
}

/** Resolves when the panes show the document that is open. */
async function settled(): Promise<void> {
  do await new Promise(requestAnimationFrame);
  while (document.body.dataset.state === 'compiling');
}

const paneOf = (id: string): HTMLElement | null => document.getElementById(`pane-${id}`);

/** Selects quoted lines and scrolls to them, without taking the focus from the guide. */
function select({ view, text }: CodePane, quoted: string): void {
  const found = locate(quoted, text);
  if (!found) return;
  const selection = EditorSelection.single(...found);
  view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.main, { y: 'center' }) });
}

function difference([before, after]: [string, string]): HTMLElement {
  const lines = (tag: 'del' | 'ins', text: string): HTMLElement => element(tag, '', ...code(text.trim().replace(/^ +/gm, ''), 'glsl'));
  return element('div', 'lesson-code', lines('del', before), lines('ins', after));
}

export class Guide {
  readonly #host: HTMLElement;
  /** The trial that is applied to the lesson's shader. */
  #trial?: Trial;

  constructor(host: HTMLElement) {
    this.#host = host;
  }

  show(id: string): void {
    const lesson = lessons.find((one) => one.id === id);
    const focused = this.#host.matches(':focus-within');
    const page = element('article', '', ...(lesson ? this.#text(lesson) : this.#contents()));
    page.tabIndex = 0;
    this.#trial = undefined;
    this.#host.replaceChildren(page, ...(lesson ? [this.#navigation(lessons.indexOf(lesson))] : []));
    if (focused) page.focus();
  }

  #contents(): HTMLElement[] {
    const entry = ({ title, summary, setup }: Lesson): HTMLElement =>
      element('li', '', button('', () => { emit(this.#host, 'start', setup); }, element('strong', '', title), element('span', 'muted', summary)));
    return [
      element('h2', '', 'How a shader compiler works'),
      element('p', 'muted', 'Each lesson takes a few minutes, and brings its own shader and panes. Your own work is kept.'),
      element('ol', 'lesson-list', ...lessons.map(entry)),
    ];
  }

  #navigation(index: number): HTMLElement {
    const step = (lesson: Lesson | undefined, ...children: (Node | string)[]): HTMLElement =>
      Object.assign(button('', () => { emit(this.#host, 'start', lesson?.setup); }, ...children), { disabled: !lesson, title: lesson?.title ?? '' });
    const all = Object.assign(button('muted', () => { this.show(''); }, `${index + 1} of ${lessons.length}`), { title: 'All lessons' });
    const bar = element('nav', '', step(lessons[index - 1], icon('lesson-back'), 'Previous'), all, step(lessons[index + 1], 'Next', icon('lesson-on')));
    return Object.assign(bar, { ariaLabel: 'Lessons' });
  }

  #text(lesson: Lesson): (Node | string)[] {
    let trial: Trial | undefined;
    const blocks = lesson.body.map((token) => {
      if (token.type === 'heading') trial = undefined;
      if (token.type !== 'code') return prose(token);
      if (!token.lang?.startsWith('try ')) return this.#quotation(lesson, token, trial);
      const own: Trial = {
        change: JSON.parse(token.text) as Change,
        toggle: button('outlined', () => void this.#toggle(lesson, own), icon('play'), token.lang.slice('try '.length)),
        quotes: [],
      };
      trial = own;
      own.toggle.ariaPressed = 'false';
      return element('div', 'lesson-trial', own.toggle, own.change.replace ? difference(own.change.replace) : '');
    });
    return [element('h2', '', lesson.title), element('p', 'lesson-summary', lesson.summary), ...blocks];
  }

  #quotation(lesson: Lesson, { lang = '', text }: Tokens.Code, trial: Trial | undefined): HTMLElement {
    const [pane = '', absent] = lang.split(' ');
    const quote = { pane, text: absent ? '' : text };
    trial?.quotes.push(quote);
    const title = `${trial ? 'Then ' : ''}${absent ? 'not ' : ''}in ${paneOf(pane)?.ariaLabel ?? pane}`;
    const look = (): void => {
      this.#apply(lesson, trial);
      void this.#point(quote);
    };
    const language = paneOf(pane)?.querySelector('code-pane[language]')?.getAttribute('language') ?? '';
    const lines = text.includes(' | ') ? [table(text)] : code(text, language);
    const caption = element('figcaption', '', button('', look, title.charAt(0).toUpperCase() + title.slice(1), icon('lesson-on')));
    return element('figure', absent ? 'absent' : '', caption, element('div', 'lesson-code', ...lines));
  }

  /** Opens the lesson's shader with one trial's change, or with none. */
  #apply(lesson: Lesson, trial: Trial | undefined): void {
    if (trial === this.#trial) return;
    for (const one of [this.#trial, trial]) {
      one?.toggle.setAttribute('aria-pressed', String(one === trial));
      one?.toggle.firstChild?.replaceWith(icon(one === trial ? 'undo-2' : 'play'));
    }
    this.#trial = trial;
    emit(this.#host, 'vary', changed(lesson.setup, trial?.change ?? {}));
  }

  async #toggle(lesson: Lesson, trial: Trial): Promise<void> {
    this.#apply(lesson, trial === this.#trial ? undefined : trial);
    if (this.#trial && trial.quotes[0]) await this.#point(trial.quotes[0]);
  }

  async #point({ pane, text }: Quote): Promise<void> {
    emit(this.#host, 'pane', pane);
    await settled();
    const listing = paneOf(pane)?.querySelector<CodePane>(':scope > code-pane');
    if (listing && text) select(listing, text);
  }
}
