// Decodes what the pointer rests on in LLVM text. The controller answers an `explain` event at once, in its detail.
import { hoverTooltip } from '@codemirror/view';
import { emit } from '../../events';
import type { Feature } from '../code-pane';

interface Question {
  text: string;
  offset: number;
  /** The JSON of service.Explanation. */
  explanation?: { From: number; To: number; Title: string; Details: string[] | null };
}

const detailsShown = 16;

function paragraph(tag: string, textContent: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent });
}

export const extension: Feature = (pane) =>
  hoverTooltip((_view, position, side) => {
    if (pane.getAttribute('language') !== 'ir') return null;
    const question: Question = { text: pane.text, offset: side < 0 ? position - 1 : position };
    emit(pane, 'explain', question);
    if (!question.explanation) return null;
    const { From, To, Title, Details } = question.explanation;
    const details = Details ?? [];
    const dom = Object.assign(document.createElement('div'), { className: 'explanation', role: 'tooltip' });
    dom.append(paragraph('strong', Title), ...details.slice(0, detailsShown).map((detail) => paragraph('div', detail)));
    if (details.length > detailsShown) dom.append(paragraph('div', `and ${details.length - detailsShown} more`));
    return { pos: From, end: To, above: true, create: () => ({ dom }) };
  });
