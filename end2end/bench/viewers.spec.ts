// A 500 MB log and a 100,000-line diff: how soon they show, how they scroll, and what they cost the server.

import type { Locator, Page } from "@playwright/test";
import { succeeded, type Server } from "../support/server.ts";
import { specWith } from "../support/shop.ts";
import { expect, open, region, test } from "../support/test.ts";

test.setTimeout(600_000);

const HALF = "yes \"$(printf '\\033[32mok\\033[0m compiled src/module/file.rs in 12 ms, and nothing of note happened on the way there')\" | head -c 250M";

/** The server's peak memory once it has served a small task, which loads all that any page needs. */
async function warmUp(page: Page, server: Server, id: string): Promise<number> {
  for (const path of ["", "/diff", "/logs/check-1"]) await open(page, `/t/${id}${path}`);
  return server.peakMemory();
}

/** From the start of a page load until `first` is on the screen. The browser has the WASM in its cache. */
async function firstScreen(page: Page, path: string, first: Locator): Promise<string> {
  const times = [];
  for (let load = 0; load < 5; load++) {
    await page.goto("about:blank");
    const began = performance.now();
    await page.goto(path, { waitUntil: "commit" });
    await first.evaluate((element) => new Promise<void>((seen) => new IntersectionObserver(([entry]) => entry?.isIntersecting && seen()).observe(element)));
    times.push(performance.now() - began);
  }
  return `first screen ${times[0]?.toFixed(0)} ms, and at worst ${Math.max(...times).toFixed(0)} ms of 5 loads`;
}

/** 600 frames at 60 pixels each, which is 180 lines a second. */
async function scrolling(scroller: Locator): Promise<string> {
  const frames = await scroller.evaluate(async (element) => {
    const frame = () => new Promise<number>(requestAnimationFrame);
    const lengths = [];
    for (let last = await frame(); lengths.length < 600; ) {
      element.scrollTop += 60;
      const now = await frame();
      lengths.push(now - last);
      last = now;
    }
    return lengths.sort((a, b) => a - b);
  });
  const at = (share: number) => frames[Math.floor((frames.length - 1) * share)]?.toFixed(1);
  return `frames while scrolling: median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms`;
}

test("a 500 MB log", async ({ page, server, shop, team }) => {
  const before = await warmUp(page, server, team.inReview());
  const id = team.planned(specWith("4. `bash flood.sh` → passes"));
  shop.write("flood.sh", `${HALF}\necho\necho 'not ok 1 - the needle'\n${HALF}\necho\necho 'The last straw'\nexit 1\n`);
  shop.commit("Print a lot");
  expect(team.agent("verify", id).status).toBe(1);

  const opening = await firstScreen(page, `/t/${id}/logs/check-4`, page.getByText("not ok 1 - the needle"));
  const frames = await scrolling(region(page, "Lines"));
  await page.getByRole("searchbox").fill("last straw");
  const began = performance.now();
  await Promise.all([page.waitForResponse(/matches/), page.keyboard.press("Enter")]);
  const search = `search to its end ${(performance.now() - began).toFixed(0)} ms`;
  await expect(page.getByText("The last straw")).toBeInViewport();

  console.log([await page.getByText(/lines · /).textContent(), opening, frames, search, `server +${(server.peakMemory() - before).toFixed(0)} MiB`].join("\n"));
});

test("a 100,000-line diff", async ({ page, server, shop, team }) => {
  const source = (factor: number) =>
    Array.from({ length: 50_000 }, (_, line) => `    let total_${line} = price("item ${line}") * ${factor}; // in cents\n`).join("");
  shop.git("checkout", "main");
  shop.write("a.rs", source(2));
  shop.commit("Add the totals");
  shop.git("checkout", "-B", "work");
  const before = await warmUp(page, server, team.inReview());
  const id = team.planned();
  shop.write("a.rs", source(3));
  shop.commit("Change every total");
  succeeded(team.agent("verify", id));

  const opening = await firstScreen(page, `/t/${id}/diff`, page.locator(".row.removed").first());
  await open(page, `/t/${id}/diff`);
  const frames = await scrolling(page.locator("html"));

  console.log([await region(page, "a.rs").getByText(/^\+\d+−\d+$/).textContent(), opening, frames, `server +${(server.peakMemory() - before).toFixed(0)} MiB`].join("\n"));
});

test("10,000 small appends to a running check", async ({ page, server, shop, team }) => {
  const id = team.inReview();
  const before = await warmUp(page, server, id);
  const post = async (path: string, body: object) => {
    const headers = { authorization: `Bearer ${team.agentToken}` };
    const answer = await fetch(`${server.url}/api/v1/tasks/${id}/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    expect(answer.status).toBe(200);
    return (await answer.json()) as { id: number };
  };
  const running = await post("running", { criterion: 1, head: shop.git("rev-parse", "HEAD").trim() });

  const times = [];
  for (let batch = 0; batch < 5; batch++) {
    const began = performance.now();
    for (let line = 0; line < 2000; line++) await post(`running/${running.id}/output`, { text: `step ${line}\n` });
    times.push(((performance.now() - began) / 2000).toFixed(2));
  }
  console.log(`ms an append, for each 2,000: ${times.join(", ")}\nserver +${(server.peakMemory() - before).toFixed(0)} MiB`);
});
