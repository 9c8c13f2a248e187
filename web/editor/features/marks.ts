// Reports the lines that the user points at or selects, and shows the marks that others put on lines.
import { type Range, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import { emit } from '../../events';
import type { CodePane, Feature } from '../code-pane';

/** The detail of a `point` event: a range of whole lines, counted from 1. It is null when the pointer leaves. */
export type Pointed = { first: number; last: number; selected: boolean } | null;

/** A class for a line, or for a range of the text. */
export type Mark = { className: string; line: number } | { className: string; from: number; to: number };

/** Marks come in layers that are replaced apart. */
const layers = ['lit', 'removed', 'changed'] as const;
type Layer = (typeof layers)[number];

const setMarks = StateEffect.define<{ layer: Layer; marks: DecorationSet }>();

const fields = layers.map((layer) =>
  StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.reduce((shown, effect) => (effect.is(setMarks) && effect.value.layer === layer ? effect.value.marks : shown), marks.map(changes)),
    provide: (self) => EditorView.decorations.from(self),
  }),
);

export function mark({ view }: CodePane, layer: Layer, marks: Mark[]): void {
  const { doc } = view.state;
  const ranges = marks.flatMap((one): Range<Decoration>[] => {
    if ('line' in one) return one.line <= doc.lines ? [Decoration.line({ class: one.className }).range(doc.line(one.line).from)] : [];
    return one.from < one.to && one.to <= doc.length ? [Decoration.mark({ class: one.className }).range(one.from, one.to)] : [];
  });
  view.dispatch({ effects: setMarks.of({ layer, marks: Decoration.set(ranges, true) }) });
}

export const extension: Feature = (pane) => {
  let pointedLine = 0;
  const point = (line: number): void => {
    if (line !== pointedLine) emit(pane, 'point', (line ? { first: line, last: line, selected: false } : null) satisfies Pointed);
    pointedLine = line;
  };
  return [
    fields,
    EditorView.domEventObservers({
      mousemove(event, view) {
        if (event.buttons === 0) point(view.state.doc.lineAt(view.lineBlockAtHeight(event.clientY - view.documentTop).from).number);
      },
      mouseleave() {
        point(0);
      },
    }),
    EditorView.updateListener.of(({ selectionSet, docChanged, state: { doc, selection } }) => {
      if (!selectionSet || docChanged) return;
      const { from, to } = selection.main;
      emit(pane, 'point', { first: doc.lineAt(from).number, last: doc.lineAt(Math.max(from, to - 1)).number, selected: true } satisfies Pointed);
    }),
  ];
};
