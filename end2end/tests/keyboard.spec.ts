import type { Locator } from "@playwright/test";
import { PASSWORD, succeeded } from "../support/server.ts";
import { SPEC } from "../support/shop.ts";
import { button, card, expect, hydrated, link, open, region, test } from "../support/test.ts";

const MOST_TABS = 60;

test("a task goes from signing in to Done by keyboard alone", async ({ page, context, shop, team }) => {
  const { keyboard } = page;
  await context.clearCookies();

  await test.step("sign in", async () => {
    await open(page, "/p/SHOP");
    await tabTo(page.getByLabel("Name"));
    await keyboard.type("lead");
    await tabTo(page.getByLabel("Password"));
    await keyboard.type(`${PASSWORD}\n`);
    await expect(region(page, "Goal")).toBeVisible();
    await hydrated(page);
  });

  await test.step("write the spec, and hand it off", async () => {
    await keyboard.press("N");
    await tabTo(page.getByRole("textbox", { name: "goal.md" }));
    await keyboard.press("ControlOrMeta+a");
    await keyboard.insertText(SPEC);
    await activate(button(page, "Hand off"));
    await expect(region(page, "Gate to Build")).toBeVisible();
  });

  await test.step("write the plan, and start the build", async () => {
    await tabTo(page.getByRole("textbox", { name: "Plan" }));
    await keyboard.type("1. Add the codes.");
    await activate(button(page, "Save the plan"));
    await activate(button(page, "Move to Build"));
    await expect(region(page, "Gate to Verify")).toBeVisible();
  });

  shop.honestWork();
  succeeded(team.agent("verify", "SHOP-1"));

  await test.step("read the log and the diff, and approve", async () => {
    await keyboard.press("R");
    await activate(link(page, /^SHOP-1 Take discount codes/));
    await activate(button(page, "Log of criterion 1"));
    await expect(region(page, "Criteria")).toContainText("ok 3 - an unknown code is refused");
    await activate(link(page, "Diff 2"), "Shift+Tab");
    await expect(region(page, "lib/discount.sh")).toContainText("apply_discount() {");
    await activate(button(page, `Approve ${shop.head()}`));
    await expect(region(page, "Gate to Done")).toContainText("Passed");
  });

  await keyboard.press("B");
  await expect(card(page, "Done", "SHOP-1")).toBeVisible();
});

test("the first Tab offers to skip the navigation", async ({ page, team }) => {
  team.draft();
  await open(page, "/p/SHOP");

  await page.keyboard.press("Tab");
  await expect(link(page, "Skip to the content")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");

  await expect(link(page, "Needs me 1")).toBeFocused();
});

async function tabTo(target: Locator, key = "Tab"): Promise<void> {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < MOST_TABS && !(await target.evaluate((it) => it === document.activeElement)); presses++) {
    await target.page().keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

async function activate(target: Locator, key = "Tab"): Promise<void> {
  await tabTo(target, key);
  await target.page().keyboard.press("Enter");
}
