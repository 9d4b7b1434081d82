import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { audit } from "../support/audit.ts";
import { button, card, expect, link, open, region, test as base } from "../support/test.ts";

const ANSWERS: [RegExp, object][] = [
  [/shop$/, { full_name: "acme/shop" }],
  [/issues\/3$/, { title: "Show the VAT", body: "The receipt has a line for VAT." }],
  [/issues\/7$/, { title: "Codes", pull_request: {} }],
  [/pulls\/7$/, { number: 7, state: "open", head: { sha: "b".repeat(40) }, base: { ref: "main" } }],
  [/comments\?/, []],
  [/commits|statuses|comments|hook/, { id: 1 }],
];

/** The URL of a mock that is a git host, and at /hook a receiver. */
const test = base.extend<{ outside: string }>({
  outside: async ({ shop }, use) => {
    const answers = [...ANSWERS, [/branches/, { commit: { sha: shop.tip() } }] as const];
    const server = createServer((request, response) => {
      const answer = answers.find(([path]) => path.test(request.url ?? ""))?.[1];
      response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer ?? { message: "Not Found" }));
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    server.close().closeAllConnections();
  },
});

test("a connected project starts a task from an issue, links a pull request and shows a landing", async ({ page, team, outside, expectedErrors }) => {
  expectedErrors.push(/409/);
  const id = team.inReview();
  await open(page, "/p/SHOP/settings/connections");
  await button(page, "Connect a repository").click();
  await page.getByRole("textbox", { name: "Repository" }).fill(`${outside}/acme/shoop`);
  await page.getByLabel("Token").fill("a-token");
  await button(page, "Connect").click();
  await expect(page.getByRole("dialog")).toContainText("It answered 404");
  await audit(page, "connecting");
  await page.getByRole("textbox", { name: "Repository" }).fill(`${outside}/acme/shop`);
  await button(page, "Connect").click();
  await expect(region(page, "Git host")).toContainText("/hooks/SHOP");
  await expect(region(page, "Outbox")).toContainText("Posted pending on");
  await page.reload();
  await expect(region(page, "Git host")).toContainText(new URL("/hooks/SHOP", page.url()).href);
  await audit(page, "connected");

  await open(page, `/t/${id}`);
  await button(page, "Link one").click();
  await page.getByRole("textbox", { name: "Address or number" }).fill("#7");
  await button(page, "Link").click();
  await expect(link(page, "Pull request #7")).toHaveAttribute("href", `${outside}/acme/shop/pull/7`);
  await button(page, /^Approve/).click();
  await expect(region(page, "Merging")).toContainText("Its head, bbbbbbb, has not been verified");
  await expect(region(page, "Merging")).toContainText("No git host or runner has seen it land");
  await link(page, "Board").click();
  await expect(card(page, "Done", id)).toContainText("Not landed");
  await page.goBack();
  await button(page, "Record that it has landed").click();
  await expect(region(page, "Merging")).toContainText("Landed on main, as lead saw");
  await audit(page, "merging");
  await button(page, "Take that back").click();
  await page.getByRole("dialog").getByRole("textbox").fill("The wrong task");
  await button(page, "Withdraw").click();
  await expect(region(page, "Merging")).toContainText("No git host or runner has seen it land");

  await open(page, "/p/SHOP/new");
  await button(page, "Start from an issue").click();
  await page.getByRole("textbox", { name: "Address or number" }).fill(`${outside}/acme/shop/issues/3`);
  await button(page, "Add the task").click();
  await expect(page.getByRole("textbox", { name: "goal.md" })).toHaveValue(/## Outcome\nThe receipt has a line for VAT/);
});

test("a webhook is added and tested, and its log says what came of it", async ({ page, team, outside }) => {
  team.admin("project", "webhook", "add", "SHOP", `${outside}/gone`, "--on", "added");
  team.draft();
  await open(page, "/p/SHOP/settings/connections");
  await expect(region(page, "Outbox")).toContainText("It answered 404 Not Found.");
  await button(page, "Try dispatch 1 now").click();

  await button(page, "Add a webhook").click();
  await page.getByRole("textbox", { name: "URL" }).fill(`${outside}/hook`);
  await audit(page, "adding a webhook");
  await button(page, "Add").click();
  await expect(page.getByRole("dialog")).toContainText("not shown again");
  await button(page, "Close").click();
  await button(page, "Test webhook 2").click();
  await expect(region(page, "Outbox")).toContainText("It answered 200 OK.");

  await button(page, "Remove webhook 1").click();
  await audit(page, "removing a webhook");
  await button(page, "Remove").click();
  await expect(region(page, "Outbox")).not.toContainText("404 Not Found");
});
