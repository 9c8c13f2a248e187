// Folds the declarations and metadata of LLVM and SPIR-V text, so that a pane opens on the code.
import { type EditorState, type Range, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import type { Feature } from '../code-pane';

/** Lines from `first` to `last`, which count from 1. */
interface Section {
  name: string;
  first: number;
  last: number;
}

/** Anything shorter takes no more room than its fold would. */
const fewestLines = 4;

/** The first line from `start`, going in a direction, that matches; or the line past the end. */
function seek(doc: Text, start: number, step: number, pattern: RegExp): number {
  let line = start;
  while (line >= 1 && line <= doc.lines && !pattern.test(doc.line(line).text)) line += step;
  return line;
}

/** The lines between two others, without blank lines and comments at either end. */
function between(doc: Text, name: string, before: number, after: number): Section {
  const code = /^\s*[^;\s]/;
  return { name, first: seek(doc, before + 1, 1, code), last: seek(doc, after - 1, -1, code) };
}

function sections(doc: Text, language: string | null): Section[] {
  if (language !== 'ir' && language !== 'spirv') return [];
  const code = seek(doc, 1, 1, language === 'ir' ? /^define / : / OpFunction /);
  if (code > doc.lines) return [];
  const head = between(doc, 'declarations', 0, code);
  if (language === 'spirv') return [head];
  const end = seek(doc, doc.lines, -1, /^\}/);
  const metadata = seek(doc, end + 1, 1, /^!/);
  return end < code ? [head] : [head, between(doc, 'intrinsics', end, metadata), between(doc, 'metadata', metadata - 1, doc.lines + 1)];
}

const toggle = StateEffect.define<string>();

class Handle extends WidgetType {
  constructor(readonly name: string, readonly lines: number, readonly open: boolean) {
    super();
  }

  override eq(other: Handle): boolean {
    return other.name === this.name && other.lines === this.lines && other.open === this.open;
  }

  toDOM(view: EditorView): HTMLElement {
    const button = Object.assign(document.createElement('button'), { className: 'fold', textContent: `${this.lines} lines of ${this.name}` });
    button.setAttribute('aria-expanded', String(this.open));
    button.addEventListener('click', () => {
      view.dispatch({ effects: toggle.of(this.name) });
    });
    return button;
  }
}

interface Folds {
  sections: Section[];
  /** The names of those that the user has opened, which stay open as the text changes. */
  opened: string[];
  decorations: DecorationSet;
}

function decorate({ doc }: EditorState, all: Section[], opened: string[]): Folds {
  const ranges = all.map(({ name, first, last }): Range<Decoration> => {
    const widget = new Handle(name, last - first + 1, opened.includes(name));
    const { from } = doc.line(first);
    return widget.open ? Decoration.widget({ widget, block: true, side: -1 }).range(from) : Decoration.replace({ widget }).range(from, doc.line(last).to);
  });
  return { sections: all, opened, decorations: Decoration.set(ranges, true) };
}

export const extension: Feature = (pane) => {
  const find = ({ doc }: EditorState): Section[] =>
    pane.hasAttribute('unfolded') ? [] : sections(doc, pane.getAttribute('language')).filter(({ first, last }) => last - first + 1 >= fewestLines);
  return StateField.define<Folds>({
    create: (state) => decorate(state, find(state), []),
    update(folds, { docChanged, reconfigured, effects, selection, state }) {
      const all = docChanged || reconfigured ? find(state) : folds.sections;
      let { opened } = folds;
      for (const effect of effects) {
        if (effect.is(toggle)) opened = opened.includes(effect.value) ? opened.filter((name) => name !== effect.value) : [...opened, effect.value];
      }
      // A search or an error that leads into a fold opens it.
      const head = selection?.main.head ?? -1;
      const entered = all.find(({ first, last }) => state.doc.line(first).from < head && head < state.doc.line(last).to);
      if (entered && !opened.includes(entered.name)) opened = [...opened, entered.name];
      return all === folds.sections && opened === folds.opened ? folds : decorate(state, all, opened);
    },
    provide: (self) => EditorView.decorations.from(self, ({ decorations }) => decorations),
  });
};
