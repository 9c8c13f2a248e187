import { emit } from '../events';

/** A basic block of LLVM text. `from` and `to` are the offsets of its label. */
export interface Block {
  label: string;
  from: number;
  to: number;
  code: string[];
  edges: { target: string; caption: string }[];
}

interface Func {
  name: string;
  blocks: Block[];
}

/** Laying out more would stall the page, and nobody could read it. */
const mostBlocks = 250;

function edgesOf(line: string): Block['edges'] {
  const targets = [...line.matchAll(/label %([\w.$-]+)/g)].map(([, target = '']) => target);
  const captions = /^br i1/.test(line) ? ['true', 'false'] : /^switch/.test(line) ? ['default'] : [/^i\d+ (-?\d+),/.exec(line)?.[1]];
  return targets.map((target, i) => ({ target, caption: captions[i] ?? '' }));
}

function functionsOf(text: string): Func[] {
  const funcs: Func[] = [];
  for (const { 0: line, index: from } of text.matchAll(/^.+$/gm)) {
    const blocks = funcs.at(-1)?.blocks;
    const name = /^define .*?@(?:"([^"]*)"|([\w.$-]+))/.exec(line);
    if (name) funcs.push({ name: name[1] ?? name[2] ?? '', blocks: [] });
    else if (/^[\w.$-]+:$/.test(line)) blocks?.push({ label: line.slice(0, -1), from, to: from + line.length - 1, code: [], edges: [] });
    else if (line.startsWith(' ')) {
      blocks?.at(-1)?.code.push(line.trim());
      blocks?.at(-1)?.edges.push(...edgesOf(line.trim()));
    }
  }
  return funcs;
}

/** The control-flow graph of one function of some LLVM text. Event: `pick`, with a Block, when one is chosen. */
class FlowGraph extends HTMLElement {
  readonly #choice = Object.assign(document.createElement('select'), { ariaLabel: 'Function' });
  readonly #sheet = Object.assign(document.createElement('div'), { className: 'flow-sheet' });
  #funcs: Func[] = [];

  connectedCallback(): void {
    this.append(this.#choice, this.#sheet);
    this.#choice.addEventListener('change', () => void this.#draw());
  }

  /** Keeps to the function that was showing, and otherwise shows the last, which is the entry point. */
  show(text: string): Promise<void> {
    const chosen = this.#choice.value;
    this.#funcs = functionsOf(text);
    this.#choice.replaceChildren(...this.#funcs.map(({ name }) => new Option(name.split('(')[0], name)));
    this.#choice.selectedIndex = this.#funcs.findLastIndex(({ name }) => name === chosen);
    if (this.#choice.selectedIndex < 0) this.#choice.selectedIndex = this.#funcs.length - 1;
    this.#choice.hidden = this.#funcs.length < 2;
    return this.#draw();
  }

  async #draw(): Promise<void> {
    const { drawFlow } = await import('./lazy/flow-drawing');
    const blocks = this.#funcs[this.#choice.selectedIndex]?.blocks ?? [];
    const pick = (block: Block): void => {
      emit(this, 'pick', block);
    };
    this.#sheet.replaceChildren(blocks.length > mostBlocks ? `This function has ${blocks.length} blocks, and at most ${mostBlocks} are drawn.` : drawFlow(blocks, pick));
  }
}

customElements.define('flow-graph', FlowGraph);
