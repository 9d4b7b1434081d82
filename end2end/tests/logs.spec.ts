import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { succeeded } from "../support/server.ts";
import { specWith } from "../support/shop.ts";
import { button, expect, open, region, test } from "../support/test.ts";

const NOISY = String.raw`echo '::group::Install'; seq -f 'fetching %.0f' 300; echo '::endgroup::'
printf '1%%\r50%%\r100%%\n\033[32m<b>green</b>\033[0m\n'
seq -f 'step %.0f' 150000
echo 'not ok 1 - the total is wrong'
seq -f 'cleaning %.0f' 150000
exit 1
`;

test("a long log opens at its first failure, is searched whole, and has folded groups and links to lines", async ({ page, shop, team }) => {
  const id = team.planned(specWith("4. `bash noisy.sh` → passes"));
  shop.write("noisy.sh", NOISY);
  shop.honestWork();
  expect(team.agent("verify", id).status).toBe(1);
  await open(page, `/t/${id}`);
  const line = (text: string) => region(page, "Lines").getByText(text, { exact: true });

  await button(page, "Log of criterion 4").click();
  await expect(line("not ok 1 - the total is wrong")).toBeInViewport();

  await page.getByRole("link", { name: "Full page" }).click();
  await expect(region(page, "Criterion 4")).toBeVisible();
  await page.getByRole("searchbox").fill("CLEANING 14999");
  await page.keyboard.press("Enter");
  await expect(line("cleaning 14999")).toBeInViewport();
  await button(page, "Next match").click();
  await expect(page.getByRole("search")).toContainText("2 of 11");
  await expect(line("cleaning 149990")).toBeInViewport();

  await button(page, "Top").click();
  await button(page, "Install").click();
  await expect(line("100%")).toBeInViewport();
  await expect(line("<b>green</b>")).toHaveClass("text-pass");
  await page.getByRole("link", { name: "305", exact: true }).click();
  await expect(page).toHaveURL(/logs\/check-4\?line=305$/);

  await open(page, `/t/${id}/logs/check-4?line=251`);
  await expect(line("fetching 250")).toBeInViewport();
});

test("a check's output is followed while it runs", async ({ page, server, shop, team }) => {
  const id = team.planned(specWith("4. `echo begun; until [ -e ../one ]; do sleep 0.1; done; echo halfway; until [ -e ../two ]; do sleep 0.1; done` → passes"));
  shop.honestWork();
  await open(page, `/t/${id}`);
  const live = page.getByRole("group", { name: "Live log of criterion 4" });

  const verifying = server.runBeside(["verify", id], { token: team.agentToken, cwd: shop.path });
  await expect(live).toContainText("begun");
  writeFileSync(join(server.folder, "one"), "");
  await expect(live).toContainText("halfway");
  writeFileSync(join(server.folder, "two"), "");

  expect(await verifying).toBe(0);
  await expect(live).toHaveCount(0);
  await expect(region(page, "Gate to Done")).toBeVisible();
});

test("an admin erases a log and a text that leaked a secret", async ({ page, team, expectedErrors }) => {
  expectedErrors.push(/410/);
  const id = team.inReview(specWith("4. `echo open-sesame-42` → passes"));
  const erase = async () => {
    await page.getByRole("textbox", { name: "Reason" }).fill("It is the door code.");
    await button(page, "Erase it for good").click();
    await expect(page.getByRole("dialog")).toHaveCount(0);
  };
  succeeded(team.agent("comment", id, "The code is open-sesame-42."));
  await open(page, `/t/${id}/logs/check-4`);
  await expect(region(page, "Lines")).toContainText("open-sesame-42");

  await button(page, "Erase").click();
  await erase();
  await expect(page.getByRole("alert")).toContainText(/lead erased this.*It is the door code/);
  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByRole("main")).toContainText("The code is open-sesame-42.");
  await button(page, "Erase a secret").click();
  await page.getByLabel("The secret").fill("open-sesame-42");
  await erase();

  await expect(page.getByRole("main")).toContainText("The code is [erased].");
  expect(team.show(id).spec).toContain("`echo [erased]`");
});
