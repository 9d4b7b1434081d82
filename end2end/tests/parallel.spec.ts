import { readFileSync } from "node:fs";
import { succeeded } from "../support/server.ts";
import { button, card, expect, link, open, region, test } from "../support/test.ts";

test("parts of 4 and 6 minutes and 2 of integration make 8, and a cycle is refused", async ({ expectedErrors, page, team }) => {
  expectedErrors.push(/409/);
  const id = team.planned();
  await open(page, `/t/${id}/parts`);

  for (const [title, estimate] of [["Take <b>codes</b>", "4m"], ["Show codes", "6 min"]] as const) {
    await button(page, "Add a part").click();
    await page.getByRole("dialog").getByLabel("Title").fill(title);
    await page.getByRole("dialog").getByLabel("Estimate").fill(estimate);
    await button(page, "Add it").click();
    await expect(region(page, "Parts and dependencies")).toContainText(title);
  }
  await region(page, "Details").getByLabel("Estimate").fill("2m");
  await page.keyboard.press("Enter");

  await expect(region(page, "Critical path")).toContainText("Critical path: SHOP-3 → SHOP-1, 8 min.");
  await page.getByRole("group", { name: "Graph" }).getByRole("link", { name: /SHOP-2/ }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Take <b>codes</b>");
  await open(page, "/t/SHOP-2/parts");
  await button(page, "Link a task").click();
  await page.getByRole("dialog").getByLabel("Task").fill("shop-1");
  await button(page, "Link it").click();
  await expect(page.getByRole("alert")).toContainText("SHOP-2 → SHOP-1 → SHOP-2");
});

test("a cancelled dependency is removed in the queue", async ({ page, team }) => {
  const [id, other] = [team.planned(), team.draft()];
  team.admin("task", "link", id, "--depends-on", other);
  await open(page, "/p/SHOP");
  team.admin("task", "cancel", other, "--reason", "Not needed");
  await expect(card(page, "Plan", id)).toContainText("Waits for a cancelled task");

  await open(page, "/review");
  await button(page, `Decide on ${id} here`).click();
  await button(page, "Remove").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("We do without it.");
  await button(page, "Remove it").click();

  await expect(region(page, "Waiting for cancelled tasks")).toHaveCount(0);
  succeeded(team.agent("task", "move", id, "build"));
});

test("a conflict arrives live, holds the gate, and is settled with a reason", async ({ page, team }) => {
  const id = team.inReview();
  await open(page, `/t/${id}/findings`);
  const find = (worker: string, stance: string, evidence: string) =>
    succeeded(team.agent("finding", "add", id, "--worker", worker, "--claim", "TEN is <i>wrong</i>", "--stance", stance, "--evidence", evidence));

  find("a", "supports", "lib/discount.sh:6");
  find("b", "refutes", "criterion:1");
  find("c", "refutes", "nowhere.sh");

  await expect(page.getByRole("row", { name: /TEN is/ }).getByRole("cell")).toHaveText(["Conflict", "1 : 1", "For", "Against", "No evidence"]);
  await expect(page.getByRole("group", { name: "For", exact: true })).toContainText("[Tt][Ee][Nn]) echo");
  await expect(region(page, "Gate to Review")).toContainText("evidence on both sides of “TEN is <i>wrong</i>”");
  await expect(page.getByRole("group", { name: "Against" })).toContainText("nowhere.sh");
  await button(page, "The claim is false").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("The test covers it.");
  find("d", "refutes", "criterion:2");
  await expect(page.getByRole("row", { name: /TEN is/, includeHidden: true })).toContainText("1 : 2");
  await expect(page.getByRole("textbox", { name: "Reason" })).toHaveValue("The test covers it.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("group", { name: "Against" })).toContainText("criterion:2");
  await button(page, "The claim is false").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("The test covers it.");
  await button(page, "Settle it").click();
  await expect(region(page, "Gate to Done")).toBeVisible();
  await button(page, /^Evidence on/).click();
  await expect(region(page, "Claims by workers")).toContainText(/settled it as refuted[^]*The test covers it\./);
});

test("one click turns a rejection into a criterion, and insights count it", async ({ page, shop, team }) => {
  const id = team.inReview();
  team.admin("request-changes", id, "--revision", shop.head(), "--comment", "Codes must expire.");
  await open(page, `/t/${id}/lessons`);

  await page.getByRole("textbox", { name: "Lesson" }).fill("Codes must expire in a week.");
  await link(page, "History").click();
  await link(page, /^Lessons/).click();
  await expect(page.getByRole("textbox", { name: "Lesson" })).toHaveValue("Codes must expire in a week.");
  await button(page, "Spec gap").click();
  await button(page, "Make it a criterion").click();

  await expect(region(page, "1. Rejected")).toContainText("Made a criterion, by lead");
  expect(team.show(id).spec).toContain("4. manual: Codes must expire in a week.");
  await link(page, "Insights").click();
  const failures = region(page, "Failures by kind");
  await expect(failures.getByRole("img")).toHaveAccessibleName("Failures by kind. Rejected: 1");
  await button(failures, "Table").click();
  await expect(failures.getByRole("cell")).toHaveText(["1", "0", "0", "0"]);
  const [download] = await Promise.all([page.waitForEvent("download"), link(failures, /^CSV/).click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain('"Rejected",1,0,0,0');
});
