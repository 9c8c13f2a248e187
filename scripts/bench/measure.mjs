// Timing, and the table of results.

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/**
 * Returns the median milliseconds of each task. They take turns, so that a busy moment slows all alike.
 * @param {{ warm: number, rounds: number }} counts
 * @param {(() => unknown)[]} tasks
 */
export async function race({ warm, rounds }, ...tasks) {
  const times = tasks.map(() => /** @type {number[]} */ ([]));
  for (let round = -warm; round < rounds; round++) {
    for (const [i, task] of tasks.entries()) {
      const start = performance.now();
      await task();
      if (round >= 0) times[i]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}

/** @param {number} value */
export const figure = (value) => String(Number(value.toPrecision(3)));

/**
 * Prints a row of a Markdown table.
 * @param {string} measure
 * @param {string} unit
 * @param {number[]} values Selenite's figure, and the one that it is held against.
 */
export function row(measure, unit, [ours = NaN, other = NaN]) {
  console.log(`| ${measure} | ${figure(ours)} ${unit} | ${figure(other)} ${unit} | ${figure(ours / other)} |`);
}
