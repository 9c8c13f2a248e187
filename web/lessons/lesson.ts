// Reads samples/lessons, whose format docs/lessons.md describes.
import { Lexer, type MarkedToken } from 'marked';

/** The JSON of a project.Document, with the panes to open. */
export interface Setup {
  source: string;
  panes: string[];
}

/** The body of a `try` block: a replacement in the source, and fields to take the place of the setup's. */
export interface Change {
  replace?: [string, string];
}

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  body: MarkedToken[];
  setup: Setup;
}

const files = import.meta.glob<string>('../../samples/lessons/*/*', { eager: true, query: '?raw', import: 'default' });

function read(path: string): Lesson {
  const sibling = (name: string): string => files[path.replace('lesson.md', name)]?.replaceAll('\r\n', '\n') ?? '';
  const tokens = (Lexer.lex(sibling('lesson.md')) as MarkedToken[]).filter(({ type }) => type !== 'space');
  const [title = '', summary = ''] = tokens.map((token) => ('text' in token ? token.text : ''));
  // Links hold the id, so it leaves out the number that orders the folders.
  const id = /\d+-([^/]+)\/lesson\.md$/.exec(path)?.[1] ?? '';
  const setup = { ...(JSON.parse(sibling('setup.json')) as Setup), source: sibling('main.frag'), title: `Lesson: ${title}`, lesson: id };
  return { id, title, summary, body: tokens.slice(2), setup };
}

export const lessons = Object.keys(files).filter((path) => path.endsWith('/lesson.md')).sort().map(read);

export function changed(setup: Setup, { replace, ...fields }: Change): Setup {
  return { ...setup, ...fields, source: replace ? setup.source.replace(replace[0], () => replace[1]) : setup.source };
}

/** The range of a text from the first quoted line to the last. In a quotation, `…` stands for anything. */
export function locate(quoted: string, text: string): [from: number, to: number] | undefined {
  let from: number | undefined;
  let to = 0;
  for (const line of quoted.split('\n')) {
    const match = new RegExp(line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*')).exec(text.slice(to));
    if (!match) return undefined;
    from ??= to + match.index;
    to += match.index + match[0].length;
  }
  return [from ?? 0, to];
}
