// Makes DOM nodes of a lesson's Markdown. Nothing here parses HTML.
import { ensureSyntaxTree, highlightingFor } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { highlightCode } from '@lezer/highlight';
import type { MarkedToken } from 'marked';
import { highlighting } from '../editor/languages';

type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className: string, ...children: Child[]): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, action: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.addEventListener('click', action);
  return made;
}

export function icon(name: string): HTMLElement {
  const made = element('span', 'icon');
  made.dataset.icon = name;
  return made;
}

const tags = { paragraph: 'p', heading: 'h3', strong: 'strong', em: 'em' } as const;

/** Paragraphs, headings, emphasis and code. Any other Markdown shows as it was typed. */
export function prose(token: MarkedToken): Child {
  if (token.type === 'codespan') return element('code', '', token.text);
  if (token.type !== 'paragraph' && token.type !== 'heading' && token.type !== 'strong' && token.type !== 'em') return token.raw;
  return element(tags[token.type], '', ...(token.tokens as MarkedToken[]).map(prose));
}

/** Lines of code, coloured as the panes colour them. */
export function code(text: string, language: string): HTMLElement[] {
  return text.split('\n').map((doc) => {
    const state = EditorState.create({ doc, extensions: highlighting(language) });
    const tree = ensureSyntaxTree(state, doc.length);
    if (!tree) return element('code', '', doc);
    const line = element('code', '');
    const put = (piece: string, classes: string): void => {
      line.append(element('span', classes, piece));
    };
    highlightCode(doc, tree, { style: (found) => highlightingFor(state, found) }, put, () => undefined);
    return line;
  });
}

/** Rows whose cells are divided by bars. A row without any is the caption. */
export function table(text: string): HTMLElement {
  const rows = text.replaceAll('…', '').split('\n').map((row) => row.split(' | '));
  return element('table', '', ...rows.map((cells) =>
    cells.length === 1 ? element('caption', '', ...cells) : element('tr', '', ...cells.map((cell) => element('td', '', cell)))));
}
