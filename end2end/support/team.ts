// A project SHOP with an admin and an agent, who act through the CLI.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { succeeded, type Outcome, type Server } from "./server.ts";
import { SPEC, type Shop } from "./shop.ts";

export class Team {
  readonly adminToken: string;
  readonly agentToken: string;
  private runnerToken?: string;

  constructor(
    private readonly server: Server,
    private readonly shop: Shop,
  ) {
    this.adminToken = server.enrol("lead", "admin");
    this.agentToken = server.enrol("agent-1", "agent");
    this.admin("project", "add", "SHOP");
  }

  admin(...args: string[]): string {
    return succeeded(this.server.run(args, { token: this.adminToken }));
  }

  agent(...args: string[]): Outcome {
    return this.server.run(args, { token: this.agentToken, cwd: this.shop.path });
  }

  /** A runner does all the work that waits. */
  runOnce(): void {
    this.runnerToken ??= this.server.enrol("runner-1", "runner");
    succeeded(this.server.run(["runner", "--project", "SHOP", "--repo", this.shop.path, "--once"], { token: this.runnerToken }));
  }

  /** A file outside the repository. */
  file(content: string | Buffer, name = "goal.md"): string {
    const path = join(this.server.folder, name);
    writeFileSync(path, content);
    return path;
  }

  draft(spec = SPEC): string {
    return (JSON.parse(this.admin("task", "add", this.file(spec), "--project", "SHOP", "--json")) as { id: string }).id;
  }

  planned(spec = SPEC): string {
    const id = this.draft(spec);
    this.admin("task", "move", id, "plan");
    succeeded(this.agent("task", "plan", id, this.file("1. Add the codes.\n", "plan.md")));
    return id;
  }

  inReview(spec = SPEC, ...options: string[]): string {
    const id = this.planned(spec);
    this.shop.honestWork();
    succeeded(this.agent("verify", id, ...options));
    return id;
  }

  show(id: string): { stage: string; spec: string; title: string } {
    return JSON.parse(this.admin("task", "show", id, "--json")) as { stage: string; spec: string; title: string };
  }
}
