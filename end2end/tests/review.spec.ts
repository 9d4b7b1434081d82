import { succeeded } from "../support/server.ts";
import { SPEC, specWith } from "../support/shop.ts";
import { button, card, expect, open, region, test } from "../support/test.ts";

test("a person writes the plan on the page, and starts the build", async ({ page, team }) => {
  const id = team.draft();
  team.admin("task", "move", id, "plan");
  await open(page, `/t/${id}`);
  await expect(button(page, "Move to Build")).toBeDisabled();

  await page.getByRole("textbox", { name: "Plan" }).fill("1. Add <b>codes</b>\n2. Test them");
  await button(page, "Save the plan").click();
  await button(page, "Move to Build").click();

  await expect(region(page, "Gate to Verify")).toBeVisible();
  await expect(region(page, "Plan").getByRole("listitem")).toHaveText(["Add <b>codes</b>", "Test them"]);
});

test("a plan being typed survives a reload, and does not silently replace one sent meanwhile", async ({
  page,
  team,
  expectedErrors,
}) => {
  expectedErrors.push(/409/);
  const id = team.planned();
  await open(page, `/t/${id}/plan`);
  await button(page, "Edit the plan").click();
  await page.getByRole("textbox", { name: "Plan" }).fill("1. Mine");
  await open(page, `/t/${id}/history`);
  succeeded(team.agent("task", "plan", id, team.file("1. Theirs", "plan.md")));
  await open(page, `/t/${id}/plan`);

  await button(page, "Save the plan").click();

  await expect(page.getByRole("alert")).toContainText("agent-1 saved another plan");
  await expect(region(page, "Plan").getByRole("listitem")).toHaveText(["Theirs"]);
  await button(page, "Save the plan").click();
  await expect(region(page, "Plan").getByRole("listitem")).toHaveText(["Mine"]);
});

test("going straight from one task to another shows only the other", async ({ page, team }) => {
  const [first, second] = [team.draft("# First"), team.inReview()];
  await open(page, `/t/${first}`);
  await page.getByRole("link", { name: "Board", exact: true }).click();
  await page.getByRole("article", { name: second }).getByText(second).click();
  await expect(button(page, /^Approve/)).toBeVisible();

  await page.evaluate(() => history.go(-2));

  await expect(page).toHaveTitle(`${first} First · Proofboard`);
  await expect(button(page, /^Approve/)).toHaveCount(0);
  succeeded(team.agent("task", "spec", first, team.file("# Renamed")));
  await expect(page).toHaveTitle(`${first} Renamed · Proofboard`);
});

test("changes are requested, the agent revises, and the same reviewer approves", async ({ page, shop, team }) => {
  const id = team.inReview();
  await open(page, `/t/${id}`);

  await page.getByRole("textbox", { name: "Comment" }).fill("Say which codes exist.");
  await page.getByRole("link", { name: "Diff 2" }).click();
  await expect(region(page, "lib/discount.sh")).toBeVisible();
  await button(page, "Request changes").click();
  await expect(region(page, "Gate to Done")).toContainText("lead requested changes");
  expect(team.agent("task", "show", id).stdout).toContain("Say which codes exist.");

  shop.write("CODES.md", "TEN\n");
  shop.commit("List the codes");
  succeeded(team.agent("verify", id));
  await expect(region(page, "CODES.md")).toBeVisible();
  await button(page, `Approve ${shop.head()}`).click();

  await expect(region(page, "Gate to Done")).toContainText("Passed");
});

test("a revision that arrives under a reader must be looked at before it is approved", async ({ page, shop, team }) => {
  const id = team.inReview();
  await open(page, `/t/${id}`);
  await page.getByRole("textbox", { name: "Comment" }).fill("Half a thought");

  shop.write("CODES.md", "TEN\n");
  shop.commit("List the codes");
  succeeded(team.agent("verify", id));

  await expect(button(page, `Approve ${shop.head()}`)).toBeDisabled();
  await page.getByRole("link", { name: "Diff 3" }).click();
  await expect(region(page, "CODES.md")).toBeVisible();
  await expect(button(page, `Approve ${shop.head()}`)).toBeDisabled();
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("Half a thought");
  await button(page, "I have looked again").click();
  await expect(button(page, `Approve ${shop.head()}`)).toBeEnabled();
});

test("in the queue a flag is accepted and a manual check signed, and the last fact ends the task", async ({ page, shop, team }) => {
  shop.write("NOTES.md", "Earlier work\n");
  shop.commit("Earlier work");
  const id = team.inReview(specWith("4. manual: the message is polite"), "--base", "HEAD~1");
  await open(page, "/review");

  await button(page, `Decide on ${id} here`).click();
  await button(page, /^Approve/).click();
  await expect(button(page, /^You approved/)).toBeDisabled();
  await button(page, "Sign criterion 4").click();
  await expect(region(page, "Criteria")).toContainText("Signed by lead");
  await button(page, "Accept with a reason").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("The earlier commit was reviewed on its own.");
  await button(page, "Accept the flag").click();

  await expect(page.getByText("Nothing waits for you.")).toBeVisible();
  expect(team.show(id).stage).toBe("done");
});

test("a weakened proposal waits in the queue, and accepting it makes the checks stale", async ({ page, team }) => {
  const id = team.inReview();
  succeeded(team.agent("task", "spec", id, team.file(SPEC.replace("at least 3 tests", "at least 1 test"))));
  await open(page, "/review");
  await expect(region(page, "Spec proposals")).toContainText("Proposal: weakened");

  await page.getByRole("link", { name: id }).click();
  await expect(region(page, "Spec proposal")).toContainText("0 failures, at least 1 test");
  await button(page, "Accept v2").click();

  await expect(region(page, "Gate to Review")).toContainText("No check yet of criteria 1, 2 and 3");
});

test("the queue is worked by keyboard alone, and goes on to the next item after each decision", async ({ page, team }) => {
  const [draft, first, second] = [team.draft(), team.inReview(), team.planned()];
  succeeded(team.agent("verify", second));
  await open(page, "/review");
  const decideOn = async (id: string, name: RegExp) => {
    await expect(button(page, `Decide on ${id} here`)).toBeFocused();
    await expect(button(page, name)).toBeEnabled();
    await page.keyboard.press("a");
    await expect(button(page, name)).toBeFocused();
  };

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await decideOn(first, /^Approve/);
  await page.keyboard.press("Enter");
  await decideOn(second, /^Approve/);
  await page.keyboard.press("c");
  await page.keyboard.type("Just a check, and a joke.");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await decideOn(draft, /^Hand off v1/);
  await page.keyboard.press("Enter");

  await expect(page.getByText("Nothing waits for you.")).toBeVisible();
  expect([first, second, draft].map((id) => team.show(id).stage)).toEqual(["done", "review", "plan"]);
  expect(team.agent("task", "show", second).stdout).toContain("Just a check, and a joke.");
});

test("the queue stays on the open item when someone else decides it", async ({ page, team, colleague }) => {
  const [first, second] = [team.inReview(), team.planned()];
  succeeded(team.agent("verify", second));
  const other = await colleague("mina", "reviewer");
  await open(page, "/review");
  await button(page, `Decide on ${first} here`).click();
  await expect(button(page, /^Approve/)).toBeEnabled();

  await open(other, `/t/${first}`);
  await button(other, /^Approve/).click();

  await expect(page.getByText("This no longer waits for you")).toBeVisible();
  await expect(button(page, `Decide on ${first} here`)).toBeFocused();
  await expect(button(page, `Decide on ${second} here`)).toHaveAttribute("aria-expanded", "false");
  await expect(button(page, /^Approve/)).toHaveCount(0);
  await page.keyboard.press("j");
  await expect(button(page, `Decide on ${second} here`)).toBeFocused();
  await expect(button(page, `Decide on ${first} here`)).toHaveCount(0);
});

test("a risk that arrives makes an approval stale, and an approval can be withdrawn", async ({ page, team }) => {
  const id = team.inReview(specWith("4. manual: the message is polite"));
  await open(page, `/t/${id}`);
  await button(page, /^Approve/).click();
  await button(page, "Withdraw").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("Too quick.");
  await button(page, "Withdraw the approval").click();
  await expect(region(page, "Gate to Done")).toContainText("and withdrew that");
  await button(page, /^Approve/).click();
  await expect(button(page, /^You approved/)).toBeVisible();

  succeeded(team.agent("risk", "add", id, "Tried on the <b>sandbox</b> only."));

  await expect(region(page, "Not verified")).toContainText("Tried on the <b>sandbox</b> only.");
  await expect(region(page, "Gate to Done")).toContainText("but the risks changed");
  await expect(button(page, /^Approve/)).toBeDisabled();
});

test("an admin waives a named gate that fails, and that stays on the page and the card", async ({ page, shop, team }) => {
  const id = team.planned(specWith("\n### Gate: Phone\n- `test -e /no/such/phone` → passes"));
  shop.honestWork();
  expect(team.agent("verify", id).status).toBe(1);
  await open(page, `/t/${id}`);
  await expect(page.getByRole("img", { name: "Gate Phone: failed" })).toBeVisible();

  await button(page.getByRole("listitem").filter({ hasText: "Gate Phone needs" }), "Waive").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("There is no phone here.");
  await button(page, "Grant the waiver").click();
  await button(page, /^Approve/).click();

  await expect(region(page, "Gate to Done")).toContainText("Passed");
  await expect(region(page, "Waivers")).toContainText("There is no phone here.");
  await expect(region(page, "Failures on the way")).toContainText("test -e /no/such/phone");
  await open(page, "/p/SHOP");
  await expect(card(page, "Done", id)).toContainText("1 waiver");
});

test("a waiver is refused if another revision came while its dialog was open", async ({ page, shop, team, expectedErrors }) => {
  expectedErrors.push(/409/);
  const id = team.planned(specWith("\n### Gate: Phone\n- `test -e /no/such/phone` → passes"));
  shop.honestWork();
  team.agent("verify", id);
  await open(page, `/t/${id}`);
  await button(page.getByRole("listitem").filter({ hasText: "Gate Phone needs" }), "Waive").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("There is no phone here.");

  shop.write("unread.txt", "More\n");
  shop.commit("Add more");
  team.agent("verify", id);
  await expect(page.getByRole("main")).toContainText(`Revision ${shop.head()}`);
  await button(page, "Grant the waiver").click();

  await expect(page.getByRole("dialog").getByRole("alert")).toBeVisible();
  await expect(region(page, "Waivers")).toHaveCount(0);
});

test("a gate is set to need an approval, and a plan then waits for it", async ({ page, team }) => {
  const id = team.planned();
  await open(page, "/p/SHOP/settings/gates");
  await button(page, "Add a rule").click();
  await page.getByRole("group", { name: "Rule 2" }).getByLabel("From").selectOption("lead");
  await button(page, "Save the settings").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(team.agent("verify", id).status).toBe(1);

  await open(page, `/t/${id}`);
  await expect(region(page, "Gate to Build")).toContainText("Approvals to enter Build from lead: 0 of 1");
  await button(page, "Approve plan v1").click();
  await button(page, "Move to Build").click();

  await expect(region(page, "Gate to Verify")).toBeVisible();
});
