// The board in Chromium: what it loads, whether it can be read before that arrives, and how a drag feels.

import type { Page, Route } from "@playwright/test";
import { carry } from "../support/board.ts";
import { SPEC } from "../support/shop.ts";
import { card, expect, hydrated, open, region, test } from "../support/test.ts";

test.setTimeout(600_000);

/** Every column that has any has more than its first page, as in a project of any size. */
const SIZE = 200;
const DRAGS = 9;
const SCREENS = ["/p/SHOP", "/t/SHOP-1", "/t/SHOP-1/diff", "/t/SHOP-1/spec", "/review", "/p/SHOP/settings"];

interface Watched extends Window {
  shift: number;
  frameGaps: number[];
}

test.beforeEach(async ({ page, team }) => {
  team.inReview();
  const call = async (path: string, data: object, method = "POST") => expect(await page.request.fetch(`/api/v1${path}`, { method, data })).toBeOK();
  for (let number = 2; number <= SIZE; number++) {
    await call("/projects/SHOP/tasks", { spec: SPEC });
    if (number % 2 === 0) await call(`/tasks/SHOP-${number}/moves`, { to: "plan" });
    if (number % 4 !== 0) continue;
    await call(`/tasks/SHOP-${number}/plan`, { text: "1. Add the codes." }, "PUT");
    await call(`/tasks/SHOP-${number}/moves`, { to: "build" });
  }
});

test("what each screen loads", async ({ page }) => {
  const all = new Map<string, number>();
  const cache = await page.context().newCDPSession(page);
  await cache.send("Network.enable");
  await cache.send("Network.setCacheDisabled", { cacheDisabled: true });
  for (const path of [...SCREENS, "/t/SHOP-1/agent", "/t/SHOP-1/history", "/t/SHOP-1/logs/check-1", "/inbox"]) {
    await open(page, path);
    const files = await page.evaluate(() =>
      (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
        .filter(({ name }) => /\.(js|wasm)$/.test(name))
        .map(({ name, encodedBodySize }) => [name, encodedBodySize] as const),
    );
    for (const [name, size] of files) all.set(name, size);
    if (SCREENS.includes(path)) console.log(`${path}: ${kilobytes(files.map(([, size]) => size))} in ${files.length} files`);
  }
  console.log(`every screen: ${kilobytes([...all.values()])} in ${all.size} files`);
});

test("before the WASM arrives", async ({ page }) => {
  await page.addInitScript(() => {
    const watched = window as unknown as Watched;
    watched.shift = 0;
    new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) watched.shift += (entry as unknown as { value: number }).value;
    }).observe({ type: "layout-shift", buffered: true });
  });
  const wasm = new Promise<Route>((held) => void page.route("**/app_bg.wasm", held));

  await page.goto("/p/SHOP", { waitUntil: "commit" });
  await expect(card(page, "Review", "SHOP-1")).toBeVisible();
  const painted = () => page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  await expect.poll(painted).toBeDefined();
  await (await wasm).continue();
  await hydrated(page);
  await expect(page.getByRole("status")).toHaveText("Live");
  await page.waitForTimeout(1000);

  const shift = await page.evaluate(() => (window as unknown as Watched).shift);
  console.log(`painted after ${(await painted())?.toFixed(0)} ms, with no WASM; layout shift ${shift}`);
});

test("a drag", async ({ page }) => {
  await open(page, "/p/SHOP");
  const drags = [];
  for (let turn = 0; turn < DRAGS; turn++) drags.push(await handOff(page, `SHOP-${SIZE - 1 - 2 * turn}`));
  console.log(`a drop: shown after ${at(drags.map((drag) => drag.shown), 0.5)} ms, confirmed after ${at(drags.map((drag) => drag.confirmed), 0.5)} ms`);

  await carry(card(page, "Goal", `SHOP-${SIZE - 1 - 2 * DRAGS}`), region(page, "Plan").getByRole("heading"));
  await page.evaluate(() => {
    const gaps: number[] = ((window as unknown as Watched).frameGaps = []);
    const frame = (last: number) => requestAnimationFrame((now) => (gaps.push(now - last), frame(now)));
    requestAnimationFrame(frame);
  });
  // Chromium passes on one move in each frame, so these are 480 frames across all the columns.
  for (const x of [1400, 40, 1400, 40]) await page.mouse.move(x, 200 + x / 3, { steps: 120 });
  const gaps = await page.evaluate(() => (window as unknown as Watched).frameGaps);
  const rate = (1000 * gaps.length) / gaps.reduce((all, gap) => all + gap);
  console.log(`${gaps.length} frames at ${rate.toFixed(1)} a second: median ${at(gaps, 0.5)} ms, p95 ${at(gaps, 0.95)} ms, worst ${at(gaps, 1)} ms`);
});

/** From letting go over Plan until a frame has the card there, and until it has the server's own. */
async function handOff(page: Page, id: string): Promise<{ shown: number; confirmed: number }> {
  await carry(card(page, "Goal", id), region(page, "Plan").getByRole("heading"));
  const watching = await page.evaluateHandle((id) => {
    const until = async (holds: () => unknown) => {
      while (!holds()) await new Promise(requestAnimationFrame);
      return performance.now();
    };
    const landed = () => document.querySelector(`[data-stage=plan] article[aria-label=${id}]`);
    const released = new Promise<number>((done) => addEventListener("pointerup", () => done(performance.now()), { once: true, capture: true }));
    const times = Promise.all([released, until(landed), until(() => landed()?.textContent?.includes("Needs a plan"))]);
    return { times };
  }, id);
  await page.mouse.up();
  const [released, shown, confirmed] = await watching.evaluate(({ times }) => times);
  return { shown: shown - released, confirmed: confirmed - released };
}

function at(values: number[], share: number): string {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]?.toFixed(1) ?? "";
}

function kilobytes(sizes: number[]): string {
  return `${(sizes.reduce((all, size) => all + size) / 1000).toFixed(0)} KB`;
}
