// Checks a screen with axe-core, in both themes and three widths.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22a", "wcag22aa"];
const DESK = { width: 1440, height: 860 };
const NARROWER = [
  { device: "a tablet", width: 820, height: 1100 },
  { device: "a phone", width: 390, height: 800 },
];

/** Its checks are soft, so that one run lists the faults of every screen. */
export async function audit(page: Page, screen: string): Promise<void> {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect.soft(await violations(page), `${screen}, ${colorScheme}`).toEqual([]);
  }
  for (const { device, width, height } of NARROWER) {
    await page.setViewportSize({ width, height });
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `the width of ${screen} on ${device}`).toBe(width);
    expect.soft(await violations(page), `${screen}, on ${device}`).toEqual([]);
  }
  await page.setViewportSize(DESK);
}

async function violations(page: Page): Promise<string[]> {
  // The legacy mode saves a blank page for each run, and differs only for frames of another origin.
  const axe = new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).withTags(WCAG_22_AA).setLegacyMode();
  const { violations } = await axe.analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
