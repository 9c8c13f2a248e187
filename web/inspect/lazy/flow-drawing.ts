import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre';
import type { Block } from '../flow-graph';

const characterWidth = 6.7;
const blockHeight = 24;
const linesInTitle = 24;

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A path from the first point to the last, which rounds the corners at those between. */
function curve(points: Point[]): string {
  return points
    .map(({ x, y }, i) => {
      const next = points[i + 1];
      if (i === 0 || !next) return `${i === 0 ? 'M' : 'L'}${x},${y}`;
      return `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
    })
    .join('');
}

/** One edge for each target, with the captions of all the ways there. */
function captionsOf({ edges }: Block): Map<string, string> {
  const captions = new Map<string, string>();
  for (const { target, caption } of edges) captions.set(target, captions.has(target) ? `${captions.get(target) ?? ''}, ${caption}` : caption);
  return captions;
}

function drawBlock(block: Block, { x = 0, y = 0, width, height }: NodeLabel, pick: (block: Block) => void): SVGElement {
  const { label, code } = block;
  const element = svg(
    'g',
    { class: 'flow-block', transform: `translate(${x},${y})`, role: 'button', tabindex: 0, 'aria-label': `${label} ${code.length} lines` },
    svg('title', {}, code.slice(0, linesInTitle).join('\n') + (code.length > linesInTitle ? '\n…' : '')),
    svg('rect', { x: -width / 2, y: -height / 2, width, height, rx: 6 }),
    svg('text', {}, `${label} `, svg('tspan', {}, String(code.length))),
  );
  element.addEventListener('click', () => {
    pick(block);
  });
  element.addEventListener('keydown', ({ key }) => {
    if (key === 'Enter') pick(block);
  });
  return element;
}

/** Draws each block with its count of lines. An edge that goes back in the text closes a loop, and is dashed. */
export function drawFlow(blocks: Block[], pick: (block: Block) => void): SVGElement {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({ nodesep: 26, ranksep: 16, marginx: 12, marginy: 10 });
  const order = new Map(blocks.map(({ label }, i) => [label, i]));
  const edges = blocks.flatMap((block, i) =>
    [...captionsOf(block)].map(([target, caption]) => ({ source: block.label, target, caption, back: (order.get(target) ?? 0) <= i })),
  );
  for (const { label, code } of blocks) graph.setNode(label, { width: characterWidth * `${label} ${code.length}`.length + 20, height: blockHeight });
  for (const { source, target, caption } of edges) graph.setEdge(source, target, { width: characterWidth * caption.length, height: caption ? 12 : 0, labelpos: 'c' });
  layout(graph);
  const { width = 0, height = 0 } = graph.graph();
  const arrow = svg('marker', { id: 'flow-arrow', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: 'auto' }, svg('path', { d: 'M0,0L8,4L0,8z' }));
  const drawnEdges = edges.map(({ source, target, caption, back }) => {
    const { points = [], x = 0, y = 0 } = graph.edge(source, target);
    return svg('g', { class: back ? 'flow-edge back' : 'flow-edge' }, svg('path', { d: curve(points), 'marker-end': 'url(#flow-arrow)' }), svg('text', { x, y }, caption));
  });
  return svg('svg', { width, height }, arrow, ...drawnEdges, ...blocks.map((block) => drawBlock(block, graph.node(block.label), pick)));
}
