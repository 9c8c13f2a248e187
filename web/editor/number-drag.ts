// Alt-dragging a number sideways changes it, in steps of its last digit.
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

const pixelsPerStep = 3;

interface Literal {
  from: number;
  text: string;
  /** A minus in front is an operator that stays, so the literal cannot go below zero. */
  staysPositive: boolean;
}

function literalAt(view: EditorView, position: number): Literal | null {
  const line = view.state.doc.lineAt(position);
  for (const match of line.text.matchAll(/(?<![\w.])(?:\d+\.?\d*|\.\d+)(?![\w.])/g)) {
    const from = line.from + match.index;
    if (position < from || position > from + match[0].length) continue;
    const before = line.text.slice(0, match.index);
    if (/(?:^|[(,=*/?:<>[]|return)\s*-$/.test(before)) return { from: from - 1, text: `-${match[0]}`, staysPositive: false };
    return { from, text: match[0], staysPositive: before.endsWith('-') };
  }
  return null;
}

function stepped({ text, staysPositive }: Literal, steps: number): string {
  const fraction = text.split('.')[1];
  const decimals = fraction === undefined ? 0 : Math.min(Math.max(fraction.length, 2), 12);
  const value = Number(text) + steps * 10 ** -decimals;
  return (staysPositive ? Math.max(value, 0) : value).toFixed(decimals);
}

function drag(view: EditorView, start: MouseEvent, literal: Literal): void {
  const dragging = new AbortController();
  let current = literal.text;
  let first = true;
  const move = (event: MouseEvent): void => {
    const steps = Math.round((event.clientX - start.clientX) / pixelsPerStep);
    const insert = steps === 0 ? literal.text : stepped(literal, steps);
    if (insert === current) return;
    // The history joins what is composed to the change before it, so a drag of any length is one step to undo.
    const userEvent = first ? 'input' : 'input.type.compose';
    view.dispatch({ changes: { from: literal.from, to: literal.from + current.length, insert }, userEvent });
    first = false;
    current = insert;
  };
  const stop = (): void => {
    dragging.abort();
  };
  addEventListener('mousemove', move, { signal: dragging.signal });
  addEventListener('mouseup', stop, { signal: dragging.signal });
}

export const numberDrag: Extension = EditorView.domEventHandlers({
  mousedown(event, view) {
    const position = event.altKey ? view.posAtCoords(event) : null;
    const literal = position === null ? null : literalAt(view, position);
    if (literal) drag(view, event, literal);
    return literal !== null;
  },
});
