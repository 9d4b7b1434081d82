import { button, expect, open, region, test } from "../support/test.ts";

test("the palette jumps to a page, and to a task by its id", async ({ page, team }) => {
  const id = team.draft();
  await open(page, "/p/SHOP");

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("inb");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL("/inbox");

  await page.keyboard.press("/");
  await page.getByRole("combobox").fill(id);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/t/${id}`);
});

test("on a task's page the palette blocks and unblocks it", async ({ page, team }) => {
  const id = team.draft();
  await open(page, `/t/${id}`);
  const command = async (typed: string, name: string) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("dialog").getByRole("combobox").fill(typed);
    await expect(page.getByRole("dialog").getByRole("option", { selected: true })).toContainText(name);
    await page.keyboard.press("Enter");
  };

  await command("block", `Block ${id}`);
  await page.getByRole("dialog", { name: `Block ${id}` }).getByRole("textbox").fill("Waiting for the bank");
  await button(page, "Block the task").click();
  await expect(page.getByText("Every gate is shut.")).toContainText("Waiting for the bank");

  await command("unbl", `Unblock ${id}`);
  await expect(page.getByText("Every gate is shut.")).toHaveCount(0);
});

test("the palette says when its search failed", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/ERR_FAILED/);
  team.draft("# Wrap a parcel");
  await open(page, "/p/SHOP");
  await page.route("**/api/v1/search*", (route) => route.abort());

  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("parcel");

  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("server");
});

test("the palette finds words in titles, specs and comments, and leads to all results", async ({ page, team }) => {
  team.draft("# Wrap a parcel");
  team.draft("# Weigh it\n\n## Outcome\nEach parcel has a weight.\n");
  await page.request.post(`/api/v1/tasks/${team.draft("# Send it")}/comments`, { data: { text: "Which parcel service?" } });
  team.draft("# Something else");
  await open(page, "/p/SHOP");

  await button(page, "Search or jump to").click();
  await page.getByRole("combobox").fill("parc");
  await expect(page.getByRole("option", { name: /^SHOP-/ })).toHaveCount(3);
  await page.keyboard.press("ArrowUp");
  await expect(page.getByRole("option", { selected: true })).toContainText("All tasks with “parc”");
  await page.keyboard.press("Enter");

  await expect(page).toHaveURL("/search?text=parc");
  await expect(region(page, "Tasks").getByRole("link")).toHaveCount(3);
  await expect(region(page, "Tasks")).toContainText("Which parcel service?");
});

test("? lists the shortcuts, which work until they are turned off there", async ({ page, team }) => {
  team.draft();
  await open(page, "/p/SHOP");
  await page.keyboard.press("R");
  await expect(page).toHaveURL("/review");

  await page.keyboard.press("?");
  const sheet = page.getByRole("dialog", { name: "Keyboard shortcuts" });
  await expect(sheet.getByRole("listitem").filter({ hasText: "Inbox" })).toHaveText(/Inbox\s*Shift I/);
  await sheet.getByLabel("Use shortcuts of a single key").uncheck();
  await button(sheet, "Close").click();
  await page.keyboard.press("I");

  await page.keyboard.press("Control+k");
  await page.getByRole("option", { name: "Keyboard shortcuts" }).click();
  await expect(sheet.getByLabel("Use shortcuts of a single key")).not.toBeChecked();
  await expect(page).toHaveURL("/review");
});

test("a dialog gives the focus back, however it is closed", async ({ page, team }) => {
  const id = team.draft();
  await open(page, "/p/SHOP");
  const before = button(page, `Drag ${id}`);
  await before.focus();

  for (const key of ["Escape", "Enter"]) {
    await page.keyboard.press("?");
    await expect(button(page.getByRole("dialog"), "Close")).toBeFocused();
    await page.keyboard.press(key);
    await expect(before, `after ${key}`).toBeFocused();
  }
});
