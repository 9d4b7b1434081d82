// The real binary: as a server with a data folder of its own, and as the CLI.

import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const binary = process.env.PROOFBOARD_BIN ?? resolve(import.meta.dirname, "../../target/debug/proofboard");

export const PASSWORD = "correct horse battery";

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

interface Links {
  url: string;
  setup_url: string | null;
}

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "proofboard-e2e-"));
  url = "";
  setupUrl = "";
  private process?: ChildProcess;

  /** Starts on a free port or, after a stop, on the same one again. */
  async start(command: "serve" | "demo" = "serve"): Promise<void> {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const child = spawn(binary, [command, "--json", "--listen", listen, "--allow-network", "127.0.0.1"], {
      env: this.environment(),
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = child;
    const links = await new Promise<Links>((found, failed) => {
      let printed = "";
      child.on("exit", (status) => failed(new Error(`the server exited with ${status}`)));
      child.stdout.on("data", (chunk: Buffer) => {
        printed += chunk.toString();
        if (printed.endsWith("}\n")) found(JSON.parse(printed) as Links);
      });
    });
    this.url = links.url;
    this.setupUrl = links.setup_url ?? "";
  }

  async stop(): Promise<void> {
    if (this.process?.kill()) await once(this.process, "exit");
    this.process = undefined;
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  run(args: string[], options: { token?: string; cwd?: string; input?: string } = {}): Outcome {
    const env = { ...this.environment(), PROOFBOARD_URL: this.url, PROOFBOARD_TOKEN: options.token ?? "" };
    return spawnSync(binary, args, { env, cwd: options.cwd ?? this.folder, input: options.input, encoding: "utf8" });
  }

  /** The same, but the test goes on while it runs. */
  async runBeside(args: string[], options: { token: string; cwd: string }): Promise<number | null> {
    const env = { ...this.environment(), PROOFBOARD_URL: this.url, PROOFBOARD_TOKEN: options.token };
    const [status] = (await once(spawn(binary, args, { env, cwd: options.cwd, stdio: "ignore" }), "exit")) as [number | null];
    return status;
  }

  /** How another program starts the CLI. */
  command(args: string[], options: { token: string; cwd: string }): { command: string; args: string[]; cwd: string; env: Record<string, string> } {
    const env = { PATH: process.env.PATH ?? "", HOME: this.folder, PROOFBOARD_URL: this.url, PROOFBOARD_TOKEN: options.token };
    return { command: binary, args, cwd: options.cwd, env };
  }

  /** The most memory that the server has had, in MiB. */
  peakMemory(): number {
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${this.process?.pid}/status`, "utf8"))?.[1]) / 1024;
  }

  /** Adds an account, and returns a token with all the authority that it can have. */
  enrol(name: string, role: string): string {
    const isPerson = role !== "agent" && role !== "runner";
    succeeded(this.run(["admin", "user", "add", name, "--role", role, ...(isPerson ? ["--password-stdin"] : [])], { input: PASSWORD }));
    return succeeded(this.run(["admin", "token", "add", name, ...(isPerson ? ["--can-approve"] : [])])).trim();
  }

  private environment(): NodeJS.ProcessEnv {
    return { PATH: process.env.PATH, HOME: this.folder, PROOFBOARD_DATA: join(this.folder, "data") };
  }
}

export function succeeded(outcome: Outcome): string {
  if (outcome.status !== 0) throw new Error(`exit ${outcome.status}\n${outcome.stdout}${outcome.stderr}`);
  return outcome.stdout;
}
