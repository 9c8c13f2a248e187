import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';

/** Expects axe-core to find nothing serious in the page as it stands. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const findings = await page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] });
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html, failureSummary = '' }) => html + failureSummary).join('\n')}`);
  });
  expect.soft(findings).toEqual([]);
}
