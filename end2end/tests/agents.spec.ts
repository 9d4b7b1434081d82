import { COUNTING, HONEST, loop, operation } from "../support/agents.ts";
import { choose } from "../support/board.ts";
import { succeeded } from "../support/server.ts";
import { button, card, expect, link, open, region, test } from "../support/test.ts";

const WORKER = ["worker", "--project", "SHOP", "--once", "--poll", "100ms", "--", "bash", "-c"];

test("Start gives the task to a worker, whose agent's output shows live until Stop", async ({ page, server, shop, team }) => {
  const id = team.planned(COUNTING);
  await open(page, `/t/${id}`);

  await button(page, "Start an agent").click();
  await expect(region(page, "Agent")).toContainText("Waiting for a worker");
  const script = `${HONEST}; ((PROOFBOARD_CYCLE == 1)) || { echo Thinking hard; sleep 1000; }`;
  const worker = server.runBeside([...WORKER, script], { token: team.agentToken, cwd: shop.path });

  await expect(page.getByRole("log")).toContainText(/I added <b>a line<\/b>\.[^]*Cycle 2 of 2[^]*Thinking hard/);
  await expect(page.getByRole("img", { name: "Criteria that pass. Start: 2/3; 1: 2/3" })).toBeVisible();
  await expect(page.getByRole("img", { name: /^Tokens.* 1: 12k$/ })).toBeVisible();
  await button(page, "Stop").click();
  await expect(region(page, "Agent").getByRole("status")).toHaveText("Someone pressed Stop.");
  await expect(button(page, "Start again")).toBeVisible();
  expect(await worker).toBe(0);
});

test("a task that is out of cycles is in the queue, where a person raises its budget", async ({ page, team }) => {
  const id = team.planned(COUNTING);
  team.draft();
  await open(page, "/p/SHOP");
  await choose(card(page, "Plan", id), "Start an agent on the task");
  await expect(card(page, "Plan", id)).toContainText("Waiting for a worker");
  succeeded(team.agent(...WORKER, HONEST));
  await link(page, /^Stalled/).click();
  await expect(page.getByRole("article")).toHaveCount(1);
  await expect(card(page, "Build", id)).toContainText("The budget of 2 cycles is used up.");

  await open(page, "/review");
  await button(region(page, "Stopped agents"), `Decide on ${id} here`).click();
  await button(page, "Raise the budget").click();
  await expect(page.getByRole("textbox", { name: "New totals" })).toHaveValue("4 cycles");
  await button(page, "Raise it").click();

  await expect(region(page, "Stopped agents")).toHaveCount(0);
  succeeded(team.agent(...WORKER, HONEST));
  await expect(region(page, "Deliveries")).toContainText(id);
});

test("a question is answered in the queue, and operations are approved and settled there", async ({ page, team }) => {
  const id = team.planned(COUNTING);
  succeeded(team.agent("ask", id, "May I use the <paid> API?", "--kind", "cost"));
  await open(page, "/review");
  await button(page, `Decide on ${id} here`).click();
  await page.getByRole("textbox", { name: "Answer" }).fill("Up to $10.");
  await button(page, "Send the answer").click();
  await expect(link(page, /Count to three/)).toHaveCount(0);
  expect(team.agent("brief", id).stdout).toContain("lead answered: Up to $10.");

  expect(operation(team, id, "mail", "exit 7", "--irreversible").stdout).toContain("is waiting");
  await open(page, "/review");
  await button(page, `Decide on ${id} here`).click();
  await expect(page.getByRole("group", { name: "Operation mail" })).toContainText("echo sent");
  await button(page, "Let it run").click();
  await expect(link(page, /Count to three/)).toHaveCount(0);

  expect(operation(team, id, "mail", "exit 7", "--irreversible").stdout).toContain("is unknown");
  await open(page, `/t/${id}`);
  await button(page, "It happened").click();
  await page.getByRole("textbox", { name: "Reason" }).fill("It is in my inbox.");
  await button(page, "Settle it").click();
  await expect(page.getByRole("group", { name: "Operation mail" })).toContainText("confirmed");
});

test("the Agent tab has the state, the notes and what was reopened, and a person's note and rule reach the brief", async ({ page, team }) => {
  await open(page, "/p/SHOP/settings");
  await page.getByRole("textbox", { name: "Standing rules" }).fill("Never push to main.");
  await page.getByRole("textbox", { name: "Budget" }).fill("3 hours");
  await button(page, /^Save/).click();
  await expect(button(page, /^Save/)).toBeDisabled();
  const id = team.planned(COUNTING);
  const forgetful = `proofboard state "It **counts**" --next "Keep the tests"; proofboard note "awk is old" --kind failure
    if ((PROOFBOARD_CYCLE == 2)); then echo exit 1 > tests/run.sh; fi`;
  loop(team, id, forgetful);

  await open(page, `/t/${id}/agent`);
  await button(page, "Add to Notes").click();
  await page.getByRole("textbox", { name: "Text" }).fill("Prices are in cents.");
  await button(page, "Add it").click();

  await expect(region(page, "Notes")).toContainText("Prices are in cents.");
  await expect(region(page, "State")).toContainText(/It counts[^]*Next safe action: Keep the tests/);
  await expect(region(page, "Failures")).toContainText("awk is old");
  await expect(region(page, "Cycles").getByRole("row").nth(1)).toContainText("reopened");
  expect(team.agent("brief", id).stdout).toMatch(/Prices are in cents\.[^]*Never push to main\.[^]* of 3 h/);
});
