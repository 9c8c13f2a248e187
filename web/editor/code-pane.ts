import './adopted-styles';
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { lintKeymap, setDiagnostics } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { type ChangeSpec, Compartment, EditorState, type Extension, Transaction } from '@codemirror/state';
import * as cm from '@codemirror/view';
import { emit } from '../events';
import { assist } from './assist';
import { highlighting } from './languages';
import { numberDrag } from './number-drag';

/** The JSON of protocol.Diagnostic. */
interface Diagnostic {
  from: number;
  to: number;
  severity: 'error' | 'warning';
  message: string;
  notes?: string[];
}

/**
 * What features add to every pane. Each file in ./features exports one of these as `extension`,
 * and is found by its place alone.
 */
export type Feature = (pane: CodePane) => Extension;

const features = Object.values(import.meta.glob<Feature>('./features/*.ts', { eager: true, import: 'extension' }));

const reading: Extension = [
  cm.lineNumbers(),
  cm.drawSelection(),
  cm.highlightSpecialChars({ addSpecialChars: /\u00a0/ }),
  highlightSelectionMatches(),
  search({ top: true }),
  cm.keymap.of([...searchKeymap, ...defaultKeymap]),
];

const editing: Extension = [
  history(),
  bracketMatching(),
  indentOnInput(),
  indentUnit.of('    '),
  cm.highlightActiveLine(),
  cm.highlightActiveLineGutter(),
  EditorState.allowMultipleSelections.of(true),
  cm.keymap.of([...closeBracketsKeymap, ...historyKeymap, ...lintKeymap]),
];

const editingShaders: Extension = [assist, numberDrag, closeBrackets(), cm.keymap.of([indentWithTab])];

/** The one change that turns a text into another, so that scrolling and selection outside it stay. */
function difference(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let prefix = 0;
  let suffix = 0;
  while (prefix < shorter && old.charCodeAt(prefix) === text.charCodeAt(prefix)) prefix++;
  while (suffix < shorter - prefix && old.charCodeAt(old.length - suffix - 1) === text.charCodeAt(text.length - suffix - 1)) suffix++;
  return { from: prefix, to: old.length - suffix, insert: text.slice(prefix, text.length - suffix) };
}

/**
 * A pane of code.
 *
 * Attributes: `label`, `language`, `readonly`, `placeholder`.
 * Events: `edit` when the user changes the text; `ask` and `define` from assist.ts.
 */
export class CodePane extends HTMLElement {
  static observedAttributes = ['label', 'language', 'readonly', 'placeholder'];

  readonly view = new cm.EditorView();
  readonly #attributes = new Compartment();
  /** The texts that are not showing, each with its undo history and scroll position. */
  readonly #shelved = new Map<string, { state: EditorState; scroll: ReturnType<cm.EditorView['scrollSnapshot']> }>();
  #key = '';

  constructor() {
    super();
    this.view.setState(this.#newState(''));
  }

  connectedCallback(): void {
    this.append(this.view.dom);
  }

  attributeChangedCallback(): void {
    this.view.dispatch({ effects: this.#attributes.reconfigure(this.#configuration()) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  set text(text: string) {
    const changes = difference(this.text, text.replace(/\r\n?/g, '\n'));
    this.view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
  }

  set diagnostics(diagnostics: Diagnostic[] | null) {
    const end = this.view.state.doc.length;
    const marks = (diagnostics ?? []).map(({ from, to, severity, message, notes = [] }) => ({
      from: Math.min(from, end),
      to: Math.min(to, end),
      severity,
      message: [message, ...notes].join('\n'),
    }));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** Switches to another text. One that was shown under the same key comes back as it was left. */
  open(key: string, text: string): void {
    this.#shelved.set(this.#key, { state: this.view.state, scroll: this.view.scrollSnapshot() });
    this.#key = key;
    const shelved = this.#shelved.get(key);
    if (shelved?.state.doc.eq(shelved.state.toText(text))) {
      this.view.setState(shelved.state);
      this.view.dispatch({ effects: [shelved.scroll, this.#attributes.reconfigure(this.#configuration())] });
    } else {
      this.view.setState(this.#newState(text));
      this.view.dispatch({ effects: cm.EditorView.scrollIntoView(0) });
    }
  }

  /** Selects a range, scrolls to it, and takes the focus. */
  reveal(from: number, to: number): void {
    const end = this.view.state.doc.length;
    const selection = { anchor: Math.min(from, end), head: Math.min(to, end) };
    this.view.dispatch({ selection, effects: cm.EditorView.scrollIntoView(selection.anchor, { y: 'center' }) });
    this.focus();
  }

  override focus(): void {
    this.view.focus();
  }

  #newState(doc: string): EditorState {
    const reportEdits = cm.EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some((t) => t.docChanged && !t.annotation(Transaction.remote))) emit(this, 'edit');
    });
    // The controller opens dropped files; the editor would paste them into the text.
    const leaveFiles = cm.EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) });
    const own = [this.#attributes.of(this.#configuration()), reading, reportEdits, leaveFiles];
    return EditorState.create({ doc, extensions: [features.map((feature) => feature(this)), own] });
  }

  #configuration(): Extension {
    const placeholder = this.getAttribute('placeholder');
    const language = this.getAttribute('language') ?? '';
    return [
      highlighting(language),
      this.hasAttribute('readonly') ? EditorState.readOnly.of(true) : [language === 'ir' ? [] : editingShaders, editing],
      placeholder ? cm.placeholder(placeholder) : [],
      cm.EditorView.contentAttributes.of({ 'aria-label': this.getAttribute('label') ?? 'Code', tabindex: '0' }),
    ];
  }
}

customElements.define('code-pane', CodePane);
