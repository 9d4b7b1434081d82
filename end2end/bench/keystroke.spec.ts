// Times a keystroke in a 10 KB spec: from the key going down until the frame that shows it, linted, has been painted.

import { SPEC } from "../support/shop.ts";
import { expect, open, test } from "../support/test.ts";

const SENTENCE = " Codes are read in any letter case, and spaces around them are dropped.";

interface Timed extends Window {
  keystrokes: number[];
}

/** Thirty criteria, and prose up to the size. */
function longSpec(): string {
  const criterion = (_: unknown, index: number) =>
    `${index + 4}. functionality \`bash tests/run.sh part_${index}\` → 0 failures, at least ${index + 2} tests\n`;
  let spec = SPEC.replace("\n\n## Out of scope", `\n${Array.from({ length: 27 }, criterion).join("")}\n## Out of scope`);
  spec += "\n## Notes\n";
  while (Buffer.byteLength(spec) < 10_240) spec += `- See \`lib/cart.sh\` for the totals.${SENTENCE}\n`;
  return spec;
}

test("a keystroke is linted and painted", async ({ page, team }) => {
  const spec = longSpec();
  await open(page, `/t/${team.draft(spec)}/spec`);
  const editor = page.getByRole("textbox", { name: "goal.md" });
  await editor.evaluate((area: HTMLTextAreaElement) => {
    const keystrokes: number[] = ((window as unknown as Timed).keystrokes = []);
    const outcomeEnd = area.value.indexOf("\n\n## Acceptance");
    area.focus();
    area.setSelectionRange(outcomeEnd, outcomeEnd);

    // The wait for the display's next frame is no work of ours, so the two halves are timed apart and added.
    const afterThisTask = (then: () => void) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = then;
      channel.port2.postMessage(null);
    };
    area.addEventListener("keydown", () => {
      const pressed = performance.now();
      let handled: number | undefined;
      area.addEventListener("input", () => afterThisTask(() => (handled = performance.now())), { once: true });
      area.addEventListener("input", () => requestAnimationFrame(() => {
        const frameBegan = performance.now();
        const handling = (handled ?? frameBegan) - pressed;
        afterThisTask(() => keystrokes.push(handling + performance.now() - frameBegan));
      }), { once: true });
    });
  });

  await page.keyboard.type(SENTENCE.repeat(3), { delay: 60 });

  await expect(page.locator(".mirror")).toContainText(SENTENCE.repeat(3));
  const times = (await page.evaluate(() => (window as unknown as Timed).keystrokes)).toSorted((a, b) => a - b);
  const at = (share: number) => times[Math.floor((times.length - 1) * share)]?.toFixed(1);
  console.log(`${Buffer.byteLength(spec)} bytes, ${times.length} keystrokes: median ${at(0.5)} ms, p95 ${at(0.95)} ms, worst ${at(1)} ms`);
});
