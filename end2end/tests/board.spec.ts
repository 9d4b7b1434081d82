import { choose, expectColumn } from "../support/board.ts";
import { PASSWORD, succeeded } from "../support/server.ts";
import { SPEC } from "../support/shop.ts";
import { button, card, expect, link, open, region, test } from "../support/test.ts";

test("the menu moves a card back, with a reason", async ({ page, team }) => {
  const id = team.inReview();
  await open(page, "/p/SHOP");

  await choose(card(page, "Review", id), "Build");
  await page.getByRole("textbox", { name: "Reason" }).fill("Codes must expire");
  await button(page, "Move back").click();

  await expect(card(page, "Build", id)).toContainText("lead: Codes must expire");
});

test("two browsers see each other's changes", async ({ page, team, colleague }) => {
  const id = team.draft();
  const other = await colleague("mina", "reviewer");
  await open(page, "/p/SHOP");
  await open(other, `/t/${id}`);

  await other.getByLabel("Priority").selectOption("urgent");
  await expect(card(page, "Goal", id)).toContainText("Urgent");

  await choose(card(page, "Goal", id), "Plan");
  await expect(region(other, "Gate to Build")).toBeVisible();
});

test("the board of all projects has the cards of each", async ({ page, team }) => {
  team.admin("project", "add", "LAB");
  team.admin("task", "add", team.file("# An experiment"), "--project", "LAB");
  const id = team.draft();
  await open(page, "/p/SHOP");
  await expectColumn(page, "Goal", [id]);

  await button(page, "SHOP").click();
  await link(page, "All projects on one board").click();

  await expectColumn(page, "Goal", [id, "LAB-1"]);
});

test("what happened while the connection was lost arrives when it is back", async ({ page, server, team, expectedErrors }) => {
  expectedErrors.push(/net::ERR_/);
  await open(page, "/p/SHOP");
  await expect(page.getByRole("status")).toHaveText("Live");

  await server.stop();
  await expect(page.getByRole("status")).toHaveText("Reconnecting…");
  await page.route("**/events*", (route) => route.abort());
  await server.start();
  const id = team.draft();
  await page.unrouteAll();

  await expect(card(page, "Goal", id)).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Live");
});

test("titles are shown as typed", async ({ page, team }) => {
  const titles = ["Cut the bill by $12,000 ($& {0} %s)", "결제 화면 🛒 고치기", "</title><img src=x onerror=alert(1)>"];
  const ids = titles.map((title) => team.draft(SPEC.replace(/^# .*/, () => `# ${title}`)));

  await open(page, "/p/SHOP");
  await expect(region(page, "Goal").getByRole("link")).toHaveText(titles.toReversed());
  for (const [index, id] of ids.entries()) {
    await open(page, `/t/${id}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(titles[index] ?? "");
    await expect(page).toHaveTitle(`${id} ${titles[index]} · Proofboard`);
  }
});

test("a long column comes a page at a time as it is scrolled, and stays whole as it changes", async ({ page, team }) => {
  for (let number = 1; number <= 53; number++) {
    await page.request.post("/api/v1/projects/SHOP/tasks", { data: { spec: `# Task ${number}` } });
  }
  const cards = region(page, "Goal").getByRole("article");
  await open(page, "/p/SHOP");
  await expect(cards).toHaveCount(20);

  await expect(async () => {
    await cards.last().scrollIntoViewIfNeeded();
    expect(await cards.count()).toBe(53);
  }).toPass({ timeout: 15_000 });
  team.draft();
  await expect(cards).toHaveCount(54);

  await cards.last().getByRole("link").click();
  await expect(page).toHaveURL("/t/SHOP-1");
  await page.goBack();
  await expect(card(page, "Goal", "SHOP-1")).toBeInViewport();
});

test("a viewer signs in, lands where they were going, and is offered no change", async ({ page, context, server, team, expectedErrors }) => {
  expectedErrors.push(/404/);
  const id = team.inReview();
  succeeded(server.run(["admin", "user", "add", "guest", "--role", "viewer", "--password-stdin"], { input: PASSWORD }));
  await context.clearCookies();

  await open(page, `/t/${id}`);
  await page.getByLabel("Name").fill("guest");
  await page.getByLabel("Password").fill("not the password");
  await button(page, "Sign in").click();
  await expect(page.getByRole("alert")).toHaveText("That name and password do not match.");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();

  await expect(region(page, "Gate to Done")).toContainText("A reviewer or an admin decides");
  await expect(button(page, /^(Approve|Move)/)).toHaveCount(0);
  await open(page, "/t/SHOP-99");
  await expect(page.getByRole("alert")).toHaveText("There is no task SHOP-99.");
  await button(page, "Account").click();
  await button(page, "Sign out").click();
  await expect(button(page, "Sign in")).toBeVisible();
});
