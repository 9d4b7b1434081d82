// A change made elsewhere reaches an open page, and takes nothing out of its reader's hands.

import { choose } from "../support/board.ts";
import { button, card, expect, link, open, region, test } from "../support/test.ts";

test("a card's menu stays open while the card changes", async ({ page, team }) => {
  const id = team.draft();
  await open(page, "/p/SHOP");
  await button(card(page, "Goal", id), "Move to").click();

  team.admin("task", "set", id, "--label", "billing");

  await expect(card(page, "Goal", id)).toContainText("billing");
  await expect(button(page, "Block the task")).toBeVisible();
});

test("a card far down a column is kept up to date, and the arrows lead out of the column", async ({ page, team }) => {
  for (let number = 1; number <= 25; number++) {
    await page.request.post("/api/v1/projects/SHOP/tasks", { data: { spec: `# Task ${number}` } });
  }
  const planned = team.planned();
  await open(page, "/p/SHOP");
  await card(page, "Goal", "SHOP-6").scrollIntoViewIfNeeded();
  await button(page, "Drag SHOP-2").focus();

  team.admin("task", "set", "SHOP-1", "--label", "deep");
  await expect(card(page, "Goal", "SHOP-1")).toContainText("deep");

  await page.keyboard.press("ArrowDown");
  await expect(button(page, "Drag SHOP-1")).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await expect(button(page, `Drag ${planned}`)).toBeFocused();
});

test("an open task goes when its project is closed to the reader", async ({ page, team, colleague, expectedErrors }) => {
  expectedErrors.push(/404/);
  const other = await colleague("mina", "reviewer");
  await open(other, `/t/${team.draft()}`);

  await page.request.put("/api/v1/projects/SHOP", { data: { private: true } });

  await expect(other.getByRole("heading", { name: "Not found" })).toBeVisible();
});

test("an open board says so when its reader is signed out elsewhere", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/401/);
  team.draft();
  await open(page, "/p/SHOP");
  await expect(page.getByRole("status")).toHaveText("Live");

  await page.request.delete("/api/v1/accounts/1/sessions");

  await expect(page.getByRole("heading", { name: "Signed out" })).toBeVisible();
});

test("unsaved settings and half a comment outlast a look at another tab", async ({ page, team }) => {
  await open(page, `/t/${team.draft()}`);
  await button(page, "Write a comment").click();
  await page.getByRole("textbox", { name: "Your comment" }).fill("Half a thou");
  await link(page, "History").click();
  await expect(region(page, "Discussion")).toHaveCount(0);
  await link(page, "Evidence").click();
  await expect(page.getByRole("textbox", { name: "Your comment" })).toHaveValue("Half a thou");

  await link(page, "Settings").click();
  await page.getByRole("textbox", { name: "Set-up commands" }).fill("npm ci");
  await link(page, "Gates").click();
  await expect(region(page, "Proof")).toBeVisible();
  await link(page, "Specs").click();
  await expect(page.getByRole("textbox", { name: "Set-up commands" })).toHaveValue("npm ci");
});

test("a board follows its stream, and reads nothing again", async ({ page, team }) => {
  await open(page, "/p/SHOP");
  await expect(page.getByRole("status")).toHaveText("Live");
  const reads: string[] = [];
  page.on("request", (request) => /\/(board|me)(\?|$)/.test(request.url()) && reads.push(request.url()));

  const id = team.inReview();

  await expect(card(page, "Review", id)).toContainText("Needs you");
  await expect(region(page, "Goal").getByRole("article")).toHaveCount(0);
  await expect(link(page, /^Review queue/)).toContainText("1");
  expect(reads).toEqual([]);
});

test("a move shows where no stream gets through", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/Failed to load/);
  const id = team.draft();
  await page.route("**/events*", (route) => route.abort());
  await open(page, "/p/SHOP");

  await choose(card(page, "Goal", id), "Plan");

  await expect(card(page, "Plan", id)).toContainText("Needs a plan");
});
