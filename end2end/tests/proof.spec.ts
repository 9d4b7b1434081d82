import { succeeded } from "../support/server.ts";
import { SPEC } from "../support/shop.ts";
import { button, card, expect, link, open, region, test } from "../support/test.ts";

const WEAK = SPEC.replace("--diff-filter=MD -- tests/", "-- lib/page.sh").replace("0 failures, no fewer than base", "passes");

test("a flag shows its hunk, and holds Done until it is accepted with a reason", async ({ page, shop, team }) => {
  shop.git("rm", "tests/tax_test.sh");
  const id = team.inReview(WEAK);
  await open(page, `/t/${id}`);
  const flag = region(page, "A test was removed");

  await expect(flag.locator(".removed").filter({ hasText: "tax is a share of the amount" })).toBeVisible();
  await button(page, /^Approve/).click();
  await expect(region(page, "Gate to Done")).toContainText("1 open flag: test-removed");
  await button(flag, "Accept with a reason").click();
  await page.getByRole("dialog").getByRole("textbox").fill("Tax has moved to the payment service.");
  await button(page, "Accept the flag").click();

  await expect(region(page, "Gate to Done")).toContainText("Passed");
});

test("a probe that is asked for in the editor finds a hole, and its criterion closes it", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/409/);
  const id = team.draft(WEAK);
  await page.request.put("/api/v1/projects/SHOP/policy", { data: { toml: "format = 1\n[gates]\nneeds_probe = true" } });
  await open(page, `/t/${id}/spec`);
  const probe = region(page, "Probe");

  await button(probe, "Probe on a runner").click();
  await expect(probe).toContainText("No runner has asked for work");
  team.runOnce();
  await expect(probe.getByRole("img", { name: "hole" }).first()).toBeVisible();
  await expect(page.getByText("Needs a probe with no hole")).toBeVisible();
  await button(page, "Hand off").click();
  await expect(page.getByRole("alert")).toContainText("The probe found");

  await button(probe, "Add it").first().click();
  await expect(page.getByRole("textbox", { name: "goal.md" })).toHaveValue(/4\. limit `git diff --stat -- tests\/run.sh`/);
  await expect(probe).toContainText("of other criteria");
  await button(probe, "Probe on a runner").click();
  await expect(probe).toContainText("Waiting for a runner to probe spec v2");
  team.runOnce();
  await expect(probe).toContainText("no hole");
  await button(page, "Hand off").click();
  await expect(page).toHaveURL(`/t/${id}`);
  await open(page, "/p/SHOP");
  await expect(card(page, "Plan", id)).toContainText("Probe: no hole");
});

test("in a team, a task behind the target is approved, combined with it, and only then Done", async ({ page, shop, team }) => {
  await page.request.put("/api/v1/projects/SHOP/policy", { data: { toml: 'format = 1\npreset = "team"' } });
  const id = team.planned();
  shop.honestWork();
  succeeded(team.agent("verify", id));
  await open(page, "/p/SHOP");
  await expect(card(page, "Verify", id)).toContainText("Waiting for a runner");
  team.runOnce();
  shop.git("checkout", "main");
  shop.write("other.txt", "Other work\n");
  shop.commit("Do other work");
  team.runOnce();
  await expect(card(page, "Review", id)).toContainText("Behind the target");

  await open(page, `/t/${id}`);
  await button(page, /^Approve/).click();
  await expect(region(page, "Runner")).toContainText("combined with the tip");
  team.runOnce();

  await expect(region(page, "Gate to Done")).toContainText("Passed");
  await expect(region(page, "Combined with main").getByRole("img", { name: "pass" })).toHaveCount(3);
  await link(page, "The effective diff").click();
  await expect(page.getByText("This is the change as it applies to main")).toBeVisible();
  await expect(region(page, "lib/discount.sh")).toContainText("apply_discount");
});

test("a runner's failure can be run again from the page", async ({ page, shop, team }) => {
  const id = team.planned();
  shop.honestWork();
  shop.git("rm", "--cached", "lib/discount.sh");
  shop.git("-c", "user.name=agent", "-c", "user.email=agent@example.invalid", "commit", "-m", "Forget a file");
  succeeded(team.agent("verify", id));
  team.runOnce();
  await open(page, `/t/${id}`);

  await button(page, "Run it again").click();

  await expect(region(page, "Runner")).toContainText(`Waiting for a runner to check ${shop.head()}`);
});
