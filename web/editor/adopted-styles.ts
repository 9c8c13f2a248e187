// CodeMirror gives a document its styles in a <style> element, which a strict Content-Security-Policy
// refuses, and gives a shadow root an adopted sheet. This presents the document as the latter.
import { StyleModule } from 'style-mod';

const root = {
  ownerDocument: document,
  get adoptedStyleSheets(): CSSStyleSheet[] {
    return document.adoptedStyleSheets;
  },
  set adoptedStyleSheets(sheets: CSSStyleSheet[]) {
    document.adoptedStyleSheets = sheets;
  },
};

const mount = StyleModule.mount.bind(StyleModule);
StyleModule.mount = (_root, modules) => {
  mount(root as unknown as ShadowRoot, modules);
};
