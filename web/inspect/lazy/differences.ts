import { diffArrays } from 'diff';

export interface Line {
  kind: 'same' | 'added' | 'removed' | 'skipped';
  text: string;
}

/** The unchanged lines that are shown on each side of a change. */
const context = 3;

/** Past this, the texts are taken to have nothing in common, rather than stall the page. */
const patienceMilliseconds = 300;

/** A line without the numbers in the names of its values, blocks and metadata nodes. */
const unnumbered = (line: string): string => line.trim().replace(/([%!])\d+|(%[\w-]+?)[._]\d+\b|^([\w-]+)\.\d+(?=:)/g, '$1$2$3');

function abridge(lines: Line[], atStart: boolean, atEnd: boolean): Line[] {
  const [head, tail] = [atStart ? 0 : context, atEnd ? 0 : context];
  const skipped = lines.length - head - tail;
  if (skipped < 2 || (atStart && atEnd)) return lines;
  return [...lines.slice(0, head), { kind: 'skipped', text: `${skipped} unchanged lines` }, ...lines.slice(head + skipped)];
}

/** The lines of a unified diff. Texts that do not differ are given whole. */
export function differences(before: string, after: string, ignoreNumbering: boolean): Line[] {
  const [old, now] = [before.split('\n'), after.split('\n')];
  const keys = (lines: string[]): string[] => (ignoreNumbering ? lines.map(unnumbered) : lines);
  const runs = diffArrays(keys(old), keys(now), { timeout: patienceMilliseconds }) ?? [
    { count: old.length, removed: true, added: false },
    { count: now.length, removed: false, added: true },
  ];
  let [oldAt, nowAt] = [0, 0];
  return runs.flatMap(({ count, added, removed }, i): Line[] => {
    if (!added) oldAt += count;
    if (removed) return old.slice(oldAt - count, oldAt).map((text) => ({ kind: 'removed', text }));
    nowAt += count;
    const lines = now.slice(nowAt - count, nowAt).map((text): Line => ({ kind: added ? 'added' : 'same', text }));
    return added ? lines : abridge(lines, i === 0, i === runs.length - 1);
  });
}
