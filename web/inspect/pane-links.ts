import { EditorView } from '@codemirror/view';
import type { CodePane } from '../editor/code-pane';
import { type Mark, mark, type Pointed } from '../editor/features/marks';

interface Range {
  tab: string;
  from: number;
  to: number;
}

type Place = Range & { macros?: Range[] };

/** The JSON of protocol.Links. */
interface Links {
  places: Place[];
  origins: [place: number, call: number][];
  views: Record<string, { lines: number; marks: [line: number, origin: number][] } | undefined>;
  removed: Range[];
}

/** Where some code comes from: its own place, and then each call that it was inlined at. */
type Origin = [Place, ...Place[]];

interface Listing {
  pane: CodePane;
  lines: number;
  marks: { line: number; origin: Origin }[];
}

/** How long the pointer rests on a line before the other panes scroll to its counterparts. */
const restMilliseconds = 180;

function originsOf({ places, origins }: Links): Origin[] {
  const chains: Origin[] = [];
  // A call's origin always comes before those that were inlined at it.
  for (const [place, call] of origins) chains.push([places[place] as Place, ...(chains[call] ?? [])]);
  return chains;
}

/** Tests for the same code in another listing, where it may be inlined or not, or be the call itself. */
function sameCodeAs(chosen: Origin[]): (origin: Origin) => boolean {
  const exact = new Set(chosen);
  const touched = new Set(chosen.flat());
  const plain = new Set(chosen.filter((origin) => origin.length === 1).flat());
  return (origin) => exact.has(origin) || (origin.length === 1 && touched.has(origin[0])) || origin.some((place) => plain.has(place));
}

function scrollToAny({ view }: CodePane, lines: number[]): void {
  const { top, bottom } = view.scrollDOM.getBoundingClientRect();
  const starts = lines.filter((line) => line <= view.state.doc.lines).map((line) => view.state.doc.line(line).from);
  const showing = starts.map((start) => view.lineBlockAt(start)).some((block) => block.top + view.documentTop >= top && block.bottom + view.documentTop <= bottom);
  if (!showing && starts[0] !== undefined) view.dispatch({ effects: EditorView.scrollIntoView(starts[0], { y: 'center' }) });
}

/** The links of one compilation. */
class Linked {
  readonly listings: Listing[];

  constructor(links: Links, readonly source: CodePane, readonly tab: string, panes: Record<string, CodePane>) {
    const origins = originsOf(links);
    this.listings = Object.entries(panes).map(([view, pane]) => {
      const { lines = 0, marks = [] } = links.views[view] ?? {};
      return { pane, lines, marks: marks.map(([line, origin]) => ({ line, origin: origins[origin] as Origin })) };
    });
    mark(source, 'removed', links.removed.filter((range) => range.tab === tab).map((range) => ({ className: 'removed-line', line: this.#lineOf(range) })));
  }

  /** The lines of each pane that go with some lines of one, the nearest counterpart first. */
  counterparts(pane: CodePane, first: number, last: number): Map<CodePane, Mark[]> {
    const lit = new Map<CodePane, Mark[]>();
    // A pane that shows another text, such as one from before an error, takes no part.
    const listings = this.listings.filter((listing) => listing.pane.view.state.doc.lines === listing.lines);
    const chosen = listings.find((listing) => listing.pane === pane)?.marks.filter(({ line }) => first <= line && line <= last) ?? [];
    const origins = chosen.map(({ origin }) => origin);
    const sourceLines = pane === this.source ? (line: number) => first <= line && line <= last : this.#linesOf(origins);
    const onSourceLines = (origin: Origin): boolean => this.#rangesOf(origin).some((range) => sourceLines(this.#lineOf(range)));
    for (const listing of listings) {
      // Where the very same code is gone, or not yet there, its line of source stands in for it.
      const tests = [sameCodeAs(origins), onSourceLines];
      const found = tests.map((test) => listing.marks.filter(({ origin }) => test(origin))).find((marks) => marks.length > 0) ?? [];
      lit.set(listing.pane, [...new Set((listing.pane === pane ? chosen : found).map(({ line }) => line))].map((line) => ({ className: 'linked-line', line })));
    }
    const linked = [...lit.values()].some((marks) => marks.length > 0);
    const own = Array.from({ length: linked ? last - first + 1 : 0 }, (_, i) => ({ className: 'linked-line', line: first + i }));
    return lit.set(this.source, pane === this.source ? own : this.#sourceMarks(origins));
  }

  #lineOf({ from }: Range): number {
    const { doc } = this.source.view.state;
    return doc.lineAt(Math.min(from, doc.length)).number;
  }

  #linesOf(origins: Origin[]): (line: number) => boolean {
    const lines = new Set(origins.filter(([own]) => own.tab === this.tab).map(([own]) => this.#lineOf(own)));
    return (line) => lines.has(line);
  }

  /** An origin's place, calls and macro definitions, as far as they are in the tab that is showing. */
  #rangesOf(origin: Origin): Range[] {
    return [...origin, ...origin.flatMap(({ macros = [] }) => macros)].filter(({ tab }) => tab === this.tab);
  }

  #sourceMarks(origins: Origin[]): Mark[] {
    const ranges = [...new Set(origins.flatMap((origin) => this.#rangesOf(origin)))];
    const lines = new Set(ranges.map((range) => this.#lineOf(range)));
    const { doc } = this.source.view.state;
    return [
      ...[...lines].map((line) => ({ className: 'linked-line', line })),
      ...ranges.map((range) => ({ className: 'linked-range', from: range.from, to: Math.min(range.to, doc.line(this.#lineOf(range)).to) })),
    ];
  }
}

/** Lights, in every pane, the counterparts of the lines that are pointed at, or else of those last selected. */
class PaneLinks extends HTMLElement {
  #linked: Linked | null = null;
  #dimmed: CodePane | null = null;
  #selection: [CodePane, Pointed] | null = null;
  #resting = 0;

  connectedCallback(): void {
    document.addEventListener('point', (event) => {
      const [pane, pointed] = [event.target as CodePane, (event as CustomEvent<Pointed>).detail];
      if (!this.#panes().includes(pane)) return;
      if (pointed?.selected) this.#selection = [pane, pointed];
      clearTimeout(this.#resting);
      // The event may come from the middle of the pane's update.
      queueMicrotask(() => {
        this.#light(pointed ? [pane, pointed] : this.#selection, pointed !== null);
      });
    });
  }

  link(json: string, source: CodePane, tab: string, panes: Record<string, CodePane>): void {
    this.unlink(source === this.#dimmed);
    this.#linked = new Linked(JSON.parse(json) as Links, source, tab, panes);
    this.#dimmed = source;
  }

  /** While new links are on their way, removed lines stay dim, or they would flicker with each key. */
  unlink(briefly: boolean): void {
    const [panes, dimmed] = [this.#panes(), briefly ? null : this.#dimmed];
    clearTimeout(this.#resting);
    this.#linked = this.#selection = null;
    if (dimmed) this.#dimmed = null;
    queueMicrotask(() => {
      for (const pane of panes) mark(pane, 'lit', []);
      if (dimmed) mark(dimmed, 'removed', []);
    });
  }

  #panes(): CodePane[] {
    return this.#linked ? [this.#linked.source, ...this.#linked.listings.map(({ pane }) => pane)] : [];
  }

  #light(subject: [CodePane, Pointed] | null, scroll: boolean): void {
    const [origin, pointed] = subject ?? [];
    const lit = origin && pointed ? this.#linked?.counterparts(origin, pointed.first, pointed.last) : undefined;
    for (const pane of this.#panes()) mark(pane, 'lit', lit?.get(pane) ?? []);
    if (!scroll) return;
    this.#resting = window.setTimeout(() => {
      for (const [pane, marks] of lit ?? []) if (pane !== origin) scrollToAny(pane, marks.flatMap((one) => ('line' in one ? [one.line] : [])));
    }, restMilliseconds);
  }
}

customElements.define('pane-links', PaneLinks);
