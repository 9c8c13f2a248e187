// Shows the debugger's values at the ends of lines, and the place where it stands.
import { type EditorState, type Range, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from '@codemirror/view';
import type { Feature } from '../code-pane';

/** The detail of a `values` event sent to a pane. The place is a line, or a range of the text. */
interface Values {
  notes: { line: number; text: string }[] | null;
  line?: number;
  range?: { from: number; to: number };
}

const setValues = StateEffect.define<DecorationSet>();

const field = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, docChanged }) {
    for (const effect of effects) if (effect.is(setValues)) return effect.value;
    return docChanged ? Decoration.none : shown;
  },
  provide: (self) => EditorView.decorations.from(self),
});

function placeOf({ doc }: EditorState, { line = 0, range }: Values): number | null {
  if (range && range.to <= doc.length) return range.from;
  return line >= 1 && line <= doc.lines ? doc.line(line).from : null;
}

function decorations(state: EditorState, values: Values): DecorationSet {
  const { doc } = state;
  const marks: Range<Decoration>[] = (values.notes ?? [])
    .filter(({ line }) => line <= doc.lines)
    .map(({ line, text }) => Decoration.line({ attributes: { 'data-values': text } }).range(doc.line(line).from));
  const place = placeOf(state, values);
  if (place !== null) {
    const { from, to } = doc.lineAt(place);
    marks.push(Decoration.line({ class: 'debugged-line' }).range(from));
    const end = Math.min(values.range?.to ?? place, to);
    if (end > place) marks.push(Decoration.mark({ class: 'debugged-range' }).range(place, end));
  }
  return Decoration.set(marks, true);
}

export const extension: Feature = (pane) => [
  field,
  ViewPlugin.define((view) => {
    const show = (event: Event): void => {
      const values = (event as CustomEvent<Values>).detail;
      const place = placeOf(view.state, values);
      // Someone who is typing must not have the text moved from under them.
      const scroll = place === null || view.hasFocus ? [] : [EditorView.scrollIntoView(view.state.doc.lineAt(place).from, { yMargin: 48 })];
      view.dispatch({ effects: [setValues.of(decorations(view.state, values)), ...scroll] });
    };
    pane.addEventListener('values', show);
    return {
      destroy(): void {
        pane.removeEventListener('values', show);
      },
    };
  }),
];
