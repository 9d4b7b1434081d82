import { button, expect, link, open, region, test } from "../support/test.ts";

test("a mention reaches the inbox and the tab's title, until it is read", async ({ page, team, colleague }) => {
  const id = team.draft();
  const other = await colleague("mina", "reviewer");
  await open(other, "/p/SHOP");
  await open(page, `/t/${id}`);

  await button(page, "Write a comment").click();
  await page.getByRole("textbox", { name: "Your comment" }).fill("@nobody Is **TEN** enough, @mi");
  await button(page, "@mina").click();
  await expect(region(page, "Discussion")).toContainText("It goes to the inbox of mina. No person in this project is @nobody.");
  await page.keyboard.press("Control+Enter");

  await expect(other).toHaveTitle("(1) SHOP · Proofboard");
  await link(other, "Inbox 1").click();
  await link(other, new RegExp(`lead mentioned you on ${id}.*unread`)).click();
  await expect(region(other, "Discussion")).toContainText("Is TEN enough, @mina");
  await expect(other).toHaveTitle(new RegExp(`^${id} `));
  await expect(link(page, "Inbox")).toBeVisible();
});

test("a task's owner hears of it and of its comments, and marks all as read", async ({ page, team, colleague }) => {
  const id = team.draft();
  const other = await colleague("mina", "reviewer");
  await open(other, "/inbox");
  await expect(region(other, "For you")).toContainText("Nothing yet.");
  await open(page, `/t/${id}`);

  await page.getByRole("combobox", { name: "Owner" }).selectOption("mina");
  await expect(other).toHaveTitle("(1) Inbox · Proofboard");
  await page.request.post(`/api/v1/tasks/${id}/comments`, { data: { text: "By Friday, please." } });
  await expect(region(other, "For you").getByRole("link")).toHaveText([/lead commented on.*By Friday/, /lead gave you/]);

  await button(other, "Mark all as read").click();
  await expect(other).toHaveTitle("Inbox · Proofboard");
  await expect(other.getByText("unread")).toHaveCount(0);
});
