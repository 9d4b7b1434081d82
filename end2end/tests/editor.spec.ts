import type { Locator, Page, Route } from "@playwright/test";
import { succeeded } from "../support/server.ts";
import { SPEC } from "../support/shop.ts";
import { button, expect, open, region, test } from "../support/test.ts";

const WEAK = "# 결제 🛒 codes\n\n## Outcome\nCodes work 🎉.\n\n## Acceptance criteria\n1. functionality `cargo test codes` → 0 failures\n";

function editor(page: Page): Locator {
  return page.getByRole("textbox", { name: "goal.md" });
}

function selection(page: Page): Promise<string> {
  return editor(page).evaluate((area: HTMLTextAreaElement) => area.value.slice(area.selectionStart, area.selectionEnd));
}

async function typeAtEnd(page: Page, text: string): Promise<void> {
  await editor(page).press("Control+End");
  await editor(page).pressSequentially(text);
}

test("fixes that fit the stack make a weak spec ready, and undo takes each back", async ({ page, team }) => {
  await open(page, `/t/${team.draft(WEAK)}/spec`);
  const fix = (code: string) => page.getByRole("group", { name: code }).getByRole("button").nth(1).click();

  await fix("missing-regression");
  const withRegression = await editor(page).inputValue();
  expect(withRegression).toContain(`${WEAK}2. regression \`cargo test`);
  await fix("missing-limit");
  await expect(button(page, "Hand off")).toBeEnabled();

  await page.keyboard.press("Control+z");
  await expect(editor(page)).toHaveValue(withRegression);
  await expect(button(page, "Hand off")).toBeDisabled();
  await page.keyboard.press("Control+z");
  await expect(editor(page)).toHaveValue(WEAK);
});

test("a problem is underlined, and leads to its very words past emoji", async ({ page, team }) => {
  await open(page, `/t/${team.draft(`${WEAK}2. Results feel good\n`)}/spec`);

  await page.getByRole("group", { name: "vague-criterion" }).getByRole("button").first().click();

  const selected = await selection(page);
  expect("Results feel good").toContain(selected);
  await expect(page.locator(".squiggle-warning", { hasText: "feel good" })).toHaveText(selected);
  await expect(editor(page)).toBeFocused();
});

test("markup in a spec is text, on first load, after navigation and in the preview", async ({ page, team }) => {
  const spec = `\n${SPEC}\n</textarea><script>document.title = "owned"</script> &amp; <!-- <script>\n`;
  const id = team.draft(spec);

  await open(page, `/t/${id}/spec`);
  await expect(editor(page)).toHaveValue(spec);
  await page.getByRole("link", { name: "History" }).click();
  await expect(region(page, "History")).toBeVisible();
  await page.getByRole("link", { name: "Spec", exact: true }).click();
  await expect(editor(page)).toHaveValue(spec);
  await expect(button(page, "Save")).toBeDisabled();

  await button(page, "Preview").click();
  await expect(page.locator(".markdown")).toContainText('<script>document.title = "owned"</script>');
  await expect(page).not.toHaveTitle("owned");
});

test("a conflict keeps the person's text, and shows what the other edit changed", async ({ page, team }) => {
  const id = team.draft();
  await open(page, `/t/${id}/spec`);
  await typeAtEnd(page, "- Mine.");

  succeeded(team.agent("task", "spec", id, team.file(`${SPEC}- Theirs.\n`)));

  await expect(region(page, /^Conflict/)).toContainText("- Theirs.");
  await expect(editor(page)).toHaveValue(`${SPEC}- Mine.`);
  await button(page, "Use their version").click();
  await expect(editor(page)).toHaveValue(`${SPEC}- Theirs.\n`);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+s");
  await expect(page.getByText("Saved as v3")).toBeVisible();
  expect(team.show(id).spec).toBe(`${SPEC}- Mine.`);
});

test("a save that the server refuses as a conflict loses nothing", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/409|net::ERR_/);
  const id = team.draft();
  await page.route("**/events*", (route) => route.abort());
  await open(page, `/t/${id}/spec`);
  await typeAtEnd(page, "- Mine.");
  succeeded(team.agent("task", "spec", id, team.file(`${SPEC}- Theirs.\n`)));

  await button(page, "Save").click();

  await expect(page.getByRole("alert")).toContainText("agent-1 saved v2");
  await button(page, "Keep my text").click();
  await button(page, "Save").click();
  await expect(page.getByText("Saved as v3")).toBeVisible();
  expect(team.show(id).spec).toBe(`${SPEC}- Mine.`);
});

test("a draft survives a failed save and a reload", async ({ page, server, team, expectedErrors }) => {
  expectedErrors.push(/net::ERR_/);
  await open(page, "/p/SHOP/new");
  await editor(page).fill(WEAK);

  await server.stop();
  await button(page, "Save").click();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await server.start();
  await open(page, "/p/SHOP/new");

  await expect(editor(page)).toHaveValue(WEAK);
  await button(page, "Save").click();
  await expect(page).toHaveURL(/\/t\/SHOP-1\/spec$/);
  await expect(page.getByText("Saved as v1")).toBeVisible();
  await expect(editor(page)).toBeFocused();
  expect(team.show("SHOP-1").spec).toBe(WEAK);
  await open(page, "/p/SHOP/new");
  await expect(editor(page)).toHaveValue("");
});

test("two tabs keep a draft each", async ({ page, context, team }) => {
  const path = `/t/${team.draft()}/spec`;
  await open(page, path);
  await editor(page).fill("# One");
  const other = await context.newPage();
  await open(other, path);
  await expect(editor(other)).toHaveValue("# One");
  await editor(other).fill("# Two");

  await open(page, path);

  await expect(editor(page)).toHaveValue("# One");
});

test("beside a criterion stands how it is judged, and the coloured copy wraps as the text does", async ({ page, team }) => {
  const long = `- ${"a long word, ".repeat(30)}${"x".repeat(200)} 결제 🛒\n`.repeat(12);
  await open(page, `/t/${team.draft(`${WEAK}2. regression \`cargo test ${"--lib ".repeat(30)}\`\n\n## Notes\n${long}`)}/spec`);

  await expect(page.locator(".mirror > div").nth(6)).toHaveAttribute("data-note", /^Passes when .*no failure/);
  for (const width of [1440, 390]) {
    await page.setViewportSize({ width, height: 300 });
    const heights = await editor(page).evaluate((area: HTMLTextAreaElement) => {
      const copy = area.offsetHeight;
      area.style.height = "0";
      const text = area.scrollHeight;
      area.style.height = "";
      return { copy, text };
    });
    expect(heights.text).toBe(heights.copy);
  }
});

test("typing and saving go on undisturbed while live updates arrive", async ({ page, team }) => {
  const id = team.planned();
  await open(page, `/t/${id}/spec`);
  await typeAtEnd(page, "- One");
  await editor(page).evaluate((area) => area.setAttribute("data-same", ""));

  team.admin("task", "move", id, "build");
  await expect(page.locator("[aria-current=step]")).toHaveText("Build");
  await page.keyboard.press("Control+s");
  await page.keyboard.type(", two.");

  await expect(editor(page)).toHaveValue(`${SPEC}- One, two.`);
  await button(page, "Versions").click();
  await expect(region(page, "Spec")).toContainText("proposal");
  await expect(page.locator("textarea[data-same]")).toHaveValue(`${SPEC}- One, two.`);
  await expect(region(page, /^Conflict/)).toHaveCount(0);
});

test("text typed before the page is live is kept", async ({ page, team }) => {
  const id = team.draft();
  const wasm = new Promise<Route>((held) => void page.route("**/app_bg.wasm", held));
  await page.goto(`/t/${id}/spec`, { waitUntil: "commit" });

  await editor(page).fill(WEAK);
  await (await wasm).continue();

  await expect(region(page, "Problems")).toContainText("missing-limit");
  await expect(editor(page)).toHaveValue(WEAK);
});

test("an input method composes in place", async ({ page, context, team }) => {
  await open(page, `/t/${team.draft("# ")}/spec`);
  const browser = await context.newCDPSession(page);
  await editor(page).press("Control+End");

  await browser.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await expect(page.locator(".mirror")).toHaveText("# にほ");
  await browser.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await browser.send("Input.insertText", { text: "日本" });

  await expect(editor(page)).toHaveValue("# 日本");
});

test("a file opens the same however it was saved, or says that it is not UTF-8", async ({ page, team }) => {
  await open(page, "/p/SHOP/new");
  const pick = (content: Buffer) => page.getByLabel("A file to open").setInputFiles(team.file(content));

  await pick(Buffer.from(`\ufeff${SPEC.replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(editor(page)).toHaveValue(SPEC);
  await pick(Buffer.from("# Função\n", "latin1"));
  await expect(page.getByRole("alert")).toContainText("goal.md is not UTF-8");
  await expect(editor(page)).toHaveValue(SPEC);

  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "dropped.md"));
    return data;
  }, WEAK);
  await editor(page).dispatchEvent("drop", { dataTransfer });
  await expect(editor(page)).toHaveValue(WEAK);
});

test("a project's own template and severities reach the editor", async ({ page, team }) => {
  const unbounded = SPEC.replace(/## Out of scope\n.*\n/, "");
  const id = team.draft(unbounded);
  await open(page, "/p/SHOP/settings");

  await button(page, "Add a template").click();
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("Template 6");
  await page.getByLabel("Name", { exact: true }).fill("Ours");
  await page.getByLabel("Text of the template").fill(SPEC);
  await page.getByRole("combobox", { name: "Severity of missing-out-of-scope" }).selectOption("error");
  await button(page, "Save the settings").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await open(page, `/t/${id}/spec`);
  await expect(button(page, "Hand off")).toBeDisabled();
  await button(page, "Templates").click();
  await button(page, "Ours").click();
  await expect(editor(page)).toHaveValue(SPEC);
  await expect(button(page, "Hand off")).toBeEnabled();
});

test("a handoff saves first, and gives the text for /goal, which copies without the clipboard API", async ({ page, team }) => {
  const id = team.draft(WEAK);
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await open(page, `/t/${id}/spec`);
  await editor(page).fill(SPEC);

  await button(page, "Hand off").click();

  const prompt = page.getByRole("group", { name: "Text for /goal" });
  await expect(prompt).toContainText(`proofboard verify ${id}`);
  expect(team.show(id)).toMatchObject({ stage: "plan", spec: SPEC });
  await button(prompt, "Copy").click();
  await page.getByRole("textbox", { name: "Plan" }).press("Control+v");
  await expect(page.getByRole("textbox", { name: "Plan" })).toHaveValue(new RegExp(`proofboard brief ${id}`));
});
