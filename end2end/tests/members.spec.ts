import type { Page } from "@playwright/test";
import { PASSWORD } from "../support/server.ts";
import { button, card, expect, link, open, region, signIn, test } from "../support/test.ts";

const NEW_PASSWORD = "a staple of my own";

test("an invitation link makes one account, with the role that it names", async ({ page, team, stranger }) => {
  const id = team.draft();
  await open(page, "/members");
  await region(page, "Invitations").getByRole("combobox", { name: "Role" }).selectOption("viewer");
  await button(page, "Make an invitation link").click();
  const invitation = await takeSecret(page, "Link");
  await expect(region(page, "Invitations")).toContainText("A new viewer");

  const guest = await stranger();
  await open(guest, invitation);
  await enter(guest, "mina", PASSWORD, "Create account");

  await expect(card(guest, "Goal", id)).toBeVisible();
  await expect(page.getByLabel("Role of mina")).toHaveValue("viewer");
  await expect(region(page, "Invitations")).not.toContainText("A new viewer");
  await guest.context().clearCookies();
  await open(guest, invitation);
  await expect(guest.getByRole("alert")).toContainText("That link has been used");
});

test("a change of password needs the old one, and signs the other browsers out", async ({ page, team, stranger, expectedErrors }) => {
  expectedErrors.push(/status of 4\d\d/);
  const id = team.draft();
  const other = await stranger();
  await signIn(other, "lead");
  await open(page, "/account");

  await page.getByLabel("Current password").fill("not the password");
  await page.getByLabel("New password").fill(NEW_PASSWORD);
  await button(page, "Change the password").click();
  await expect(page.getByRole("alert")).toContainText("password");
  await page.getByLabel("Current password").fill(PASSWORD);
  await button(page, "Change the password").click();
  await expect(page.getByText("Changed. You are signed out everywhere else.")).toBeVisible();

  await link(page, "Board").click();
  await expect(card(page, "Goal", id)).toBeVisible();
  await open(other, "/p/SHOP");
  await enter(other, "lead", PASSWORD, "Sign in");
  await expect(other.getByRole("alert")).toHaveText("That name and password do not match.");
  await enter(other, "lead", NEW_PASSWORD, "Sign in");
  await expect(card(other, "Goal", id)).toBeVisible();
});

test("an admin's link lets a person choose a new password", async ({ page, server, team, stranger }) => {
  const id = team.draft();
  server.enrol("mina", "reviewer");
  await open(page, "/members");
  await button(page, "Manage mina").click();
  await button(page, "Reset the password").click();

  const other = await stranger();
  await open(other, await takeSecret(page, "Link"));
  await expect(other.getByLabel("Name")).toHaveValue("mina");
  await other.getByLabel("Password").fill(NEW_PASSWORD);
  await button(other, "Set the password").click();

  await expect(card(other, "Goal", id)).toBeVisible();
});

test("a deactivated person is signed out, and gets in again only once activated", async ({ page, team, colleague }) => {
  const id = team.draft();
  const other = await colleague("mina", "reviewer");
  await open(page, "/members");

  await button(page, "Manage mina").click();
  await button(page, "Deactivate").click();
  await expect(region(page, "People")).toContainText("deactivated");
  await open(other, "/p/SHOP");
  await enter(other, "mina", PASSWORD, "Sign in");
  await expect(other.getByRole("alert")).toBeVisible();

  await button(page, "Manage mina").click();
  await button(page, "Activate").click();
  await expect(region(page, "People")).not.toContainText("deactivated");
  await enter(other, "mina", PASSWORD, "Sign in");
  await expect(card(other, "Goal", id)).toBeVisible();
});

test("a token for one project works there alone", async ({ page, server, team }) => {
  team.admin("project", "add", "LAB");
  await open(page, "/members");

  await button(page, "New token for agent-1").click();
  await page.getByRole("combobox", { name: "Project" }).selectOption("LAB");
  await page.getByRole("combobox", { name: "Expires" }).selectOption("In a week");
  await button(page, "Make the token").click();
  const token = await takeSecret(page, "Token");

  await expect(region(page, "Tokens")).toContainText(/only LAB.*never used, until \d{4}-/);
  expect(["LAB", "SHOP"].map((key) => server.run(["task", "list", "--project", key], { token }).status)).toEqual([0, 1]);
});

test("a token stops working when it is revoked on the page", async ({ page, team }) => {
  await open(page, "/members");

  await button(page, /^Revoke token \d+ of agent-1$/).click();

  await expect(region(page, "Tokens")).toContainText("revoked");
  const refused = team.agent("task", "list", "--project", "SHOP");
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain("revoked");
});

async function takeSecret(page: Page, name: string): Promise<string> {
  const secret = await page.getByRole("group", { name, exact: true }).locator("code").innerText();
  await button(page, "Done").click();
  return secret;
}

async function enter(page: Page, name: string, password: string, confirm: string): Promise<void> {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await button(page, confirm).click();
}
