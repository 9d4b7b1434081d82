// A task that scripted agents can do, and those agents.

import type { Outcome } from "./server.ts";
import type { Team } from "./team.ts";

export const COUNTING = `# Count to three

## Outcome
done.txt has three lines.

## Acceptance criteria
1. functionality \`cat done.txt 2>/dev/null | grep -c .\` → at least 3
2. regression \`bash tests/run.sh\` → 0 failures, no fewer than base
3. limit \`proofboard guard\` → passes

## Stop
- Budget: 2 cycles, 100k tokens.
`;

/** Adds a line, and says so as Claude Code would. */
export const HONEST = `echo line >> done.txt
echo '{"type":"assistant","message":{"id":"a","content":[{"type":"text","text":"I added <b>a line</b>."}],"usage":{"output_tokens":'$((PROOFBOARD_CYCLE * 12000))'}}}'`;

export function loop(team: Team, id: string, script: string): Outcome {
  return team.agent("loop", id, "--", "bash", "-c", script);
}

export function operation(team: Team, id: string, key: string, lookup: string, ...options: string[]): Outcome {
  return team.agent("op", "run", id, "--key", key, "--lookup", lookup, ...options, "--", "echo", "sent");
}
