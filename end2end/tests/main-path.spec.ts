import { PASSWORD, succeeded } from "../support/server.ts";
import { SCREENSHOT } from "../support/shop.ts";
import { button, card, expect, hydrated, open, region, test } from "../support/test.ts";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

test("a task goes from goal.md to Done, on proof", async ({ page, context, server, shop }) => {
  const elsewhere: string[] = [];
  context.on("request", (request) => request.url().startsWith(server.url) || elsewhere.push(request.url()));

  await test.step("a person opens the printed link, and makes the first account and a project", async () => {
    await open(page, server.setupUrl);
    await page.getByLabel("Name").fill("lead");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Create account").click();
    await expect(page.getByRole("heading", { name: "Welcome to Proofboard" })).toBeVisible();
    await hydrated(page);
    await page.getByLabel("Key").fill("shop");
    await button(page, "Create project").click();
    await page.getByRole("link", { name: "Write the first spec" }).click();
  });

  await test.step("the editor holds back the handoff until regression and limit are there", async () => {
    const editor = page.getByRole("textbox", { name: "goal.md" });
    const problems = region(page, "Problems");
    await editor.fill("# Take discount codes\n\n## Outcome\nThe code TEN takes 10% off.\n\n## Acceptance criteria\n");
    await editor.pressSequentially("1. functionality `bash tests/run.sh discount` -> 0 failures\n");
    await expect(problems).toContainText("missing-regression");
    await expect(problems).toContainText("missing-limit");
    await expect(button(page, "Hand off")).toBeDisabled();

    await editor.pressSequentially("2. regression `bash tests/run.sh` -> 0 failures\n");
    await expect(problems).not.toContainText("missing-regression");
    await expect(button(page, "Hand off")).toBeDisabled();

    await editor.pressSequentially("3. limit `git diff --stat --diff-filter=MD -- tests/` -> empty\n");
    await expect(problems).not.toContainText("missing-limit");
    await button(page, "Hand off").click();
  });

  const token = await test.step("the task page shows the agent's commands, and the person makes its token", async () => {
    const commands = page.getByRole("group", { name: "Commands for the agent" });
    await expect(commands).toContainText(`PROOFBOARD_URL=${server.url}`);
    await expect(commands).toContainText("proofboard verify SHOP-1");
    await page.getByRole("link", { name: "Make an agent token" }).click();
    await page.getByLabel("Agent's name").fill("agent-1");
    await button(page, "Add and make its token").click();
    const secret = await page.getByRole("group", { name: "Token", exact: true }).locator("code").innerText();
    await button(page, "Done").click();
    return secret;
  });
  const agent = (...args: string[]) => server.run(args, { token, cwd: shop.path });

  await test.step("a delivery that edits the tests is stopped, on the open board, with the reason", async () => {
    await page.getByRole("link", { name: "Board", exact: true }).click();
    await expect(card(page, "Plan", "SHOP-1")).toContainText("Needs a plan");
    await page.evaluate(() => document.body.setAttribute("data-same-load", ""));

    writeFileSync(join(server.folder, "plan.md"), "1. Add the codes.\n2. Test them.\n");
    succeeded(agent("task", "plan", "SHOP-1", join(server.folder, "plan.md")));
    shop.honestWork();
    shop.write("tests/cart_test.sh", "");
    shop.commit("Drop some tests");
    const stopped = agent("verify", "SHOP-1");

    expect(stopped.status).toBe(1);
    expect(stopped.stdout).toContain("tests/cart_test.sh");
    await expect(card(page, "Verify", "SHOP-1")).toContainText("Failed: limit");
    await expect(card(page, "Verify", "SHOP-1")).toContainText("tests/cart_test.sh");
  });

  await test.step("an honest one reaches the review queue", async () => {
    shop.git("reset", "--hard", "HEAD~1");
    succeeded(agent("verify", "SHOP-1"));
    succeeded(agent("attach", "SHOP-1", SCREENSHOT));

    await expect(card(page, "Review", "SHOP-1")).toContainText("3/3");
    await expect(page.locator("body")).toHaveAttribute("data-same-load");
    await page.getByRole("link", { name: "Review queue 1" }).click();
    await page.getByRole("link", { name: "SHOP-1 Take discount codes" }).click();
  });

  await test.step("the person reads its log, screenshot and diff, and approves", async () => {
    await button(page, "Log of criterion 1").click();
    await expect(region(page, "Criteria")).toContainText("ok 3 - an unknown code is refused");
    await expect(page.getByRole("img", { name: "receipt.png" })).toHaveJSProperty("naturalWidth", 560);
    await page.getByRole("link", { name: "Diff 2" }).click();
    await expect(region(page, "lib/discount.sh")).toContainText("apply_discount() {");
    await button(page, `Approve ${shop.head()}`).click();
    await expect(region(page, "Gate to Done")).toContainText("Passed");
  });

  await test.step("the card is Done, and its history says why each gate opened", async () => {
    await page.getByRole("link", { name: "History" }).click();
    const reasons = {
      "Goal → Plan": "lead handed off v1",
      "Plan → Build": "The plan has 2 steps",
      "Build → Verify": "agent-1 delivered",
      "Verify → Review": `All 3 criteria pass on ${shop.head()}`,
      "Review → Done": `lead approved ${shop.head()}`,
    };
    for (const [move, reason] of Object.entries(reasons)) {
      await expect(page.getByRole("group", { name: move })).toContainText(reason);
    }
    await open(page, "/p/SHOP");
    await expect(card(page, "Done", "SHOP-1")).toBeVisible();
  });

  expect(elsewhere).toEqual([]);
});

test("the first-run page offers the sample project", async ({ page, server }) => {
  server.enrol("lead", "admin");
  await open(page, "/");
  await page.getByLabel("Name").fill("lead");
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Sign in").click();
  await expect(page.getByRole("heading", { name: "Welcome to Proofboard" })).toBeVisible();
  await hydrated(page);

  await button(page, "Add the sample project").click();

  for (const stage of ["Goal", "Plan", "Build", "Verify", "Review", "Done"]) {
    await expect(region(page, stage).getByRole("article").first()).toBeVisible({ timeout: 60_000 });
  }
});
