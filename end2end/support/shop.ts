// A real git repository that holds the sample shop, for an agent to work in.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const example = resolve(import.meta.dirname, "../../examples/shop");

/** The spec of the task that `honestWork` does. */
export const SPEC = readFileSync(join(example, "tasks/discount-codes/goal.md"), "utf8");
export const SCREENSHOT = join(example, "tasks/receipt-page/work/shots/receipt.png");
export const CART_BEFORE = join(example, "repository/pages/cart.png");
export const CART_AFTER = join(example, "tasks/time-travel/work/pages/cart.png");

/** The same spec with more lines after its criteria. */
export function specWith(lines: string): string {
  return SPEC.replace("\n\n## Out of scope", (rest) => `\n${lines}${rest}`);
}

export class Shop {
  constructor(readonly path: string) {
    cpSync(join(example, "repository"), path, { recursive: true });
    this.git("init", "--initial-branch=main");
    this.commit("Open the shop");
    this.git("checkout", "-b", "work");
  }

  honestWork(): void {
    cpSync(join(example, "tasks/discount-codes/work"), this.path, { recursive: true });
    this.commit("Take discount codes");
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.path, file), text);
  }

  commit(message: string): void {
    this.git("add", "--all");
    this.git("-c", "user.name=agent", "-c", "user.email=agent@example.invalid", "commit", "-m", message);
  }

  tip(): string {
    return this.git("rev-parse", "main").trim();
  }

  head(): string {
    return this.git("rev-parse", "--short=7", "HEAD").trim();
  }

  git(...args: string[]): string {
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    return execFileSync("git", args, { cwd: this.path, env, encoding: "utf8", stdio: "pipe" });
  }
}
