// Holds what is downloaded before the first picture to a budget, after brotli.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants } from 'node:zlib';
import { fail, root } from './tools.mjs';

const budget = 2_200_000;

/**
 * The page, its scripts and styles, the Worker, the compiler and the fonts. A browser test holds a first visit to these.
 * @param {string} file
 */
export const isFirstLoad = (file) => /^(index|worker|playground|logo|ascii)[-.]/.test(file);

/** @param {number} quality */
function downloadSize(quality) {
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return readdirSync(join(root, 'dist'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && isFirstLoad(entry.name))
    .reduce((sum, entry) => sum + brotliCompressSync(readFileSync(join(entry.parentPath, entry.name)), { params }).length, 0);
}

/** @param {number} bytes */
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

/**
 * The best quality takes half a minute, so it is tried only if a quick one misses, or `exact` asks for it.
 * @param {boolean} exact
 */
export function checkBudget(exact) {
  let size = 0;
  for (const quality of exact ? [11] : [5, 11]) {
    size = downloadSize(quality);
    if (size > budget) continue;
    console.log(`Download before the first picture: ${megabytes(size)} at brotli quality ${quality}; the budget is ${megabytes(budget)}.`);
    return;
  }
  fail(`The download before the first picture is ${megabytes(size)} after brotli, over the budget of ${megabytes(budget)}.`);
}
