// A board with 10,000 tasks beside one with 20: what a drag takes, and what each screen weighs.

import type { Page } from "@playwright/test";
import { carry } from "../support/board.ts";
import { SPEC } from "../support/shop.ts";
import { card, expect, open, region, test } from "../support/test.ts";

test.setTimeout(1_800_000);

const DRAGS = 9;
const SCREENS = ["/p/SHOP", "/board", "/p/SHOP?needs_me=true", "/review", "/activity", "/search?text=discount"];

for (const size of [20, 10_000]) {
  test(`a board of ${size} tasks`, async ({ page, server, team }) => {
    const call = async (method: string, path: string, body?: object) => {
      const headers = { authorization: `Bearer ${team.adminToken}` };
      const answer = await fetch(`${server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      expect(answer.status).toBe(200);
      return (await answer.json()) as { policy: object };
    };
    // Half stay in Goal, a quarter in Plan, and a quarter go on to Build.
    for (let number = 1; number <= size; number++) {
      await call("POST", "/projects/SHOP/tasks", { spec: SPEC });
      if (number % 2 === 0) await call("POST", `/tasks/SHOP-${number}/moves`, { to: "plan" });
      if (number % 4 !== 0) continue;
      await call("PUT", `/tasks/SHOP-${number}/plan`, { text: "1. Add the codes." });
      await call("POST", `/tasks/SHOP-${number}/moves`, { to: "build" });
    }

    const lines = [];
    for (const path of SCREENS) {
      const times = [];
      let bytes = 0;
      for (let load = 0; load < 5; load++) {
        const began = performance.now();
        bytes = (await (await page.request.get(path)).body()).length;
        times.push(performance.now() - began);
      }
      lines.push(`${path}: ${median(times)} ms, ${(bytes / 1024).toFixed(0)} KiB`);
    }

    await open(page, "/p/SHOP");
    const drags = [];
    for (let turn = 0; turn < DRAGS; turn++) drags.push(await handOff(page, `SHOP-${size - 1 - 2 * turn}`));
    lines.push(`a drag: shown ${median(drags.map((drag) => drag.shown))} ms, confirmed ${median(drags.map((drag) => drag.confirmed))} ms`);

    const { policy } = await call("GET", "/projects/SHOP");
    const began = performance.now();
    await call("PUT", "/projects/SHOP", { policy: { ...policy, needs_plan: false } });
    console.log([...lines, `a change of policy: ${(performance.now() - began).toFixed(0)} ms`].join("\n"));
  });
}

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

function median(values: number[]): string {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]?.toFixed(0) ?? "";
}
