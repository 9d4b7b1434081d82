// `proofboard mcp`, through the official client.

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { SCREENSHOT, SPEC } from "../support/shop.ts";
import { test as base, expect } from "../support/test.ts";

interface Agent {
  tools: () => Promise<string[]>;
  call: (name: string, args?: Record<string, unknown>) => Promise<string>;
}

const test = base.extend<{ connect: () => Promise<Agent> }>({
  connect: async ({ server, shop, team }, use) => {
    const clients: Client[] = [];
    await use(async () => {
      const client = new Client({ name: "test", version: "1" });
      clients.push(client);
      await client.connect(new StdioClientTransport(server.command(["mcp"], { token: team.agentToken, cwd: shop.path })));
      return {
        tools: async () => (await client.listTools()).tools.map((tool) => tool.name).sort(),
        call: async (name, args = {}) => {
          const { content, isError } = await client.callTool({ name, arguments: args });
          return (isError ? "FAILED " : "") + content.map((part) => (part.type === "text" ? part.text : "")).join("");
        },
      };
    });
    for (const client of clients) await client.close();
  },
});

test("an agent writes a spec until it lints, and takes the task to Review once a person has handed it off", async ({ connect, shop, team }) => {
  const { tools, call } = await connect();
  const task = "SHOP-1";
  const draft = SPEC.replace(/^3\. limit.*\n/m, "");
  expect((await tools()).join(" ")).toBe("ask attach brief draft_part draft_task finding lint list_tasks move next_task note plan propose_spec risk state verify");

  expect(await call("lint", { spec: draft })).toMatch(/not ready[^]*error\[missing-limit\]/);
  expect(await call("draft_task", { spec: draft })).toContain("Added SHOP-1");
  expect(await call("propose_spec", { task, spec: SPEC })).toContain("The spec is ready");
  expect(await call("move", { task, stage: "plan" })).toMatch(/^FAILED.*that move is the handoff/);
  expect(await call("next_task")).toContain("No task of SHOP is free");
  team.admin("task", "move", task, "plan");

  expect(await call("next_task")).toMatch(/^SHOP-1 is yours[^]*The code TEN/);
  await call("plan", { task, plan: "1. Add the codes." });
  await call("note", { task, text: "Prices are in cents.", kind: "trap" });
  await call("state", { task, text: "Nothing works.", next: "Write the test." });
  expect(await call("note", { task, text: "x", kind: "rumour" })).toMatch(/^FAILED.*progress, failure/);
  expect(await call("ask", { task, text: "May codes be combined?", kind: "business" })).toContain("blocked");
  team.admin("answer", task, "No.");
  expect(await call("brief", { task })).toMatch(/Write the test\.[^]*Prices are in cents[^]*lead answered: No\./);

  shop.honestWork();
  expect(await call("verify", { task })).toMatch(/^Passed: 3 passed\.[^]*SHOP-1 is in Review/);
  expect(await call("attach", { task, paths: [SCREENSHOT] })).toContain("Attached receipt.png");
  expect(await call("risk", { task, text: "Codes never expire.", kind: "limit" })).toContain("Added limit 1");
  const finding = { task, claim: "TEN works", stance: "supports", evidence: ["criterion:1", "lib/none.sh:1"] };
  expect(await call("finding", finding)).toMatch(/^Added 1 finding[^]*lib\/none.sh:1 \(leads nowhere/);
  expect(await call("draft_part", { task, spec: SPEC, estimate: "5m" })).toContain("Added SHOP-2 as a part of SHOP-1");
  expect(await call("propose_spec", { task, spec: draft })).toContain("binds until a person accepts it");
});

test("two agents that ask at once get two tasks", async ({ connect, team }) => {
  const ids = [team.planned(), team.planned()];
  const agents = await Promise.all([connect(), connect(), connect()]);

  const answers = await Promise.all(agents.map((agent) => agent.call("next_task")));

  expect(answers.map((answer) => answer.split(" ")[0]).sort()).toEqual(["No", ...ids]);
});

test("a list of 1,000 tasks and a long brief come in short pages", async ({ connect, page, team }) => {
  test.slow();
  const filler = "Some context, é.\n".repeat(12_000);
  const task = team.draft(`${SPEC}\n## Notes\n${filler}`);
  for (let added = 1; added < 1000; added++) await page.request.post("/api/v1/projects/SHOP/tasks", { data: { spec: "# A small task" } });
  const { call } = await connect();

  const first = await call("list_tasks");
  const second = await call("list_tasks", { after: Number(/after = (\d+)/.exec(first)?.[1]) });
  const pages: string[] = [];
  do pages.push(await call("brief", { task, page: pages.length + 1 }));
  while (pages.at(-1)?.includes("Call brief with page"));

  expect([first, second].map((list) => [list.split(" ")[0], list.length < 2000])).toEqual([["SHOP-1000", true], ["SHOP-975", true]]);
  expect(Math.max(...pages.map((text) => Buffer.byteLength(text)))).toBeLessThan(21_000);
  expect(pages.map((text) => text.replace(/\n\n\(Page \d+ of .*\)$/, "")).join("")).toContain(filler);
});
