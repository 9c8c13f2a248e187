// Decodes what the pointer rests on in LLVM text. The answers come from the compiler, through `explain` events.
import { hoverTooltip } from '@codemirror/view';
import { emit } from '../../events';
import type { Feature } from '../code-pane';

/** The JSON of protocol.Explanation. */
interface Explanation {
  From: number;
  To: number;
  Title: string;
  Details: string[] | null;
}

/** Lines that may have something to decode. The first question costs a download, so others ask none. */
const dialect = /llvm\.gla\.|!|0x|addrspace/;

const detailsShown = 16;

function paragraph(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

export const extension: Feature = (pane) =>
  hoverTooltip(async ({ state }, position, side) => {
    if (pane.getAttribute('language') !== 'ir' || !dialect.test(state.doc.lineAt(position).text)) return null;
    const { From, To, Title, Details } = await new Promise<Explanation>((answer) => {
      emit(pane, 'explain', { text: pane.text, offset: side < 0 ? position - 1 : position, answer });
    });
    if (!Title) return null;
    const details = Details ?? [];
    const dom = Object.assign(document.createElement('div'), { className: 'explanation', role: 'tooltip' });
    dom.append(paragraph('strong', Title), ...details.slice(0, detailsShown).map((detail) => paragraph('div', detail)));
    if (details.length > detailsShown) dom.append(paragraph('div', `and ${details.length - detailsShown} more`));
    return { pos: From, end: To, above: true, create: () => ({ dom }) };
  });
