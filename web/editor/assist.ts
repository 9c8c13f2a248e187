// Completion, hover and go to definition. The answers come from the compiler, through `ask` events.
import { acceptCompletion, autocompletion, type Completion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap, type Tooltip } from '@codemirror/view';
import { emit } from '../events';

interface Description {
  from: number;
  to: number;
  signatures: string[] | null;
}

const signaturesShown = 12;

function ask<Answer>(view: EditorView, question: string, offset: number): Promise<Answer | null> {
  return new Promise((answer) => {
    emit(view.dom, 'ask', { question, offset, answer });
  });
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const from = context.matchBefore(/\w+/)?.from ?? context.pos;
  const wanted = context.explicit || context.matchBefore(/\b[a-z_]\w*|(?:\b[a-z_]\w*|[)\]])\./i) !== null;
  if (!context.view || !wanted || syntaxTree(context.state).resolveInner(context.pos, -1).name === 'comment') return null;
  const options = await ask<Completion[]>(context.view, 'complete', from);
  return options && { from, options, validFor: /^\w*$/ };
}

async function describe(view: EditorView, offset: number): Promise<Tooltip | null> {
  const description = await ask<Description>(view, 'describe', offset);
  if (!description?.signatures) return null;
  const { from, to, signatures } = description;
  const dom = document.createElement('div');
  const more = signatures.length - signaturesShown;
  dom.className = 'signatures';
  dom.textContent = signatures.slice(0, signaturesShown).join('\n') + (more > 0 ? `\nand ${more} more` : '');
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

function goToDefinition(view: EditorView, offset: number | null): boolean {
  if (offset !== null) emit(view.dom, 'define', offset);
  return offset !== null;
}

export const assist: Extension = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(describe),
  keymap.of([
    { key: 'Tab', run: acceptCompletion },
    { key: 'F12', run: (view) => goToDefinition(view, view.state.selection.main.head) },
  ]),
  EditorView.domEventHandlers({
    mousedown: (event, view) => (event.ctrlKey || event.metaKey) && goToDefinition(view, view.posAtCoords(event)),
  }),
];
