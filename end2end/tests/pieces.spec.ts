// The WASM comes in pieces, each when its screen is first wanted.

import { button, card, expect, link, open, test } from "../support/test.ts";

test("the board loads one piece, and a task's page the rest of what it needs", async ({ page, team }) => {
  const id = team.draft();
  const pieces: string[] = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && pieces.push(request.url().replace(/.*\//, "")));

  await open(page, "/p/SHOP");
  expect(pieces).toEqual(["app_bg.wasm"]);
  await card(page, "Goal", id).getByRole("link").click();

  await expect(link(page, "History")).toBeVisible();
  expect(pieces.filter((name) => !name.startsWith("chunk"))).toEqual(["app_bg.wasm", expect.stringContaining("task")]);
});

test("a piece that cannot be fetched is said to be so, and a reload mends it", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/Failed to (fetch|load)/);
  team.draft();
  await open(page, "/p/SHOP");
  await page.route("**/*.wasm", (route) => route.abort());

  await link(page, "Activity").click();
  await expect(page.getByRole("alert")).toContainText("Its code could not be fetched");
  await page.unrouteAll();
  await button(page, "Try again").click();

  await expect(page.getByRole("heading", { name: "Activity", level: 1 })).toBeVisible();
});
