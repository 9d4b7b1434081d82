import type { Page } from "@playwright/test";
import { COUNTING, HONEST, loop, operation } from "../support/agents.ts";
import { audit } from "../support/audit.ts";
import { choose } from "../support/board.ts";
import { succeeded } from "../support/server.ts";
import { CART_AFTER } from "../support/shop.ts";
import { button, card, expect, open, region, test } from "../support/test.ts";

test("the screens of a team", async ({ page, team, colleague }) => {
  test.setTimeout(600_000);
  await expect(await page.request.post("/api/v1/sample", { timeout: 0 })).toBeOK();
  const other = await colleague("mina", "reviewer");
  await expect(await other.request.post("/api/v1/tasks/DEMO-2/comments", { data: { text: "Have a look, @lead." } })).toBeOK();
  await expect(await page.request.put("/api/v1/tasks/DEMO-2/details", { data: { add_labels: ["web"], priority: "urgent" } })).toBeOK();
  team.draft();

  await auditEach(page, ["/projects", "/p/DEMO", "/board", "/review", "/inbox", "/activity", "/search?text=cart", "/members", "/account"]);
  await auditEach(page, ["", "/gates", "/people", "/connections", "/project"].map((tab) => `/p/DEMO/settings${tab}`));
  await auditEach(page, ["", "/diff", "/spec", "/plan", "/checks", "/history"].map((tab) => `/t/DEMO-8${tab}`));
  await auditEach(page, ["/t/DEMO-3", "/t/DEMO-4", "/t/DEMO-9", "/t/DEMO-9/spec", "/t/DEMO-10", "/p/DEMO/new"]);
  await auditEach(page, ["/t/DEMO-12", "/t/DEMO-12/findings", "/t/DEMO-15/parts", "/t/DEMO-19/lessons", "/p/DEMO/insights"]);
});

test("a log, a report and an image", async ({ page, team }) => {
  const id = team.inReview();
  const report = '<testsuite name="cart"><testcase name="adds"/><testcase name="rounds"><failure>off by one</failure></testcase></testsuite>';
  succeeded(team.agent("attach", id, team.file(report, "junit.xml"), CART_AFTER));

  await auditEach(page, ["logs/check-1", "files/1", "files/2"].map((file) => `/t/${id}/${file}`));
});

test("an agent's work", async ({ page, team }) => {
  const id = team.planned(COUNTING);
  loop(team, id, `${HONEST}; proofboard state "It counts" --next "Count on"; proofboard note "awk is old"`);
  await auditEach(page, [`/t/${id}`]);
  operation(team, id, "mail", "exit 7");
  operation(team, id, "charge", "exit 1", "--costly");
  succeeded(team.agent("ask", id, "May I go on?"));

  await auditEach(page, [`/t/${id}/agent`]);
});

test("what opens over a screen", async ({ page, team }) => {
  const id = team.draft();
  await open(page, "/p/SHOP");
  const auditDialog = async (name: string) => {
    await expect(page.getByRole("dialog", { name })).toBeVisible();
    await audit(page, name);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  };

  await page.keyboard.press("Control+k");
  await auditDialog("Search or jump to");
  await page.keyboard.press("?");
  await auditDialog("Keyboard shortcuts");
  await choose(card(page, "Goal", id), "Block the task");
  await auditDialog(`Block ${id}`);
  await button(card(page, "Goal", id), "Move to").click();
  await audit(page, "a card's menu");
  await open(page, "/members");
  await button(page, "Make a token for me").click();
  await auditDialog("A token for lead");
  await open(page, "/review");
  await button(page, `Decide on ${id} here`).click();
  await expect(region(page, "goal.md")).toBeVisible();
  await audit(page, "an open item of the queue");
});

test("signing in, an empty board and a missing page", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/404/);
  team.admin("project", "add", "EMPTY");

  await auditEach(page, ["/p/EMPTY", "/t/EMPTY-1"]);
  await page.context().clearCookies();
  await auditEach(page, ["/login?notice=wrong-password"]);
});

async function auditEach(page: Page, paths: string[]): Promise<void> {
  for (const path of paths) {
    await open(page, path);
    await expect(page.getByText("Loading…")).toHaveCount(0);
    await audit(page, path);
  }
}
