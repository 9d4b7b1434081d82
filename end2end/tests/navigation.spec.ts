import { button, expect, link, open, region, test } from "../support/test.ts";

test("the main links keep to one row, and on a phone the menus have the rest", async ({ page, team }) => {
  team.inReview();
  await expect(await page.request.put("/api/v1/projects/SHOP", { data: { name: "The customer billing platform" } })).toBeOK();
  await open(page, "/p/SHOP");
  const bar = page.getByRole("navigation", { name: "Main" });

  for (const [width, rows] of [[1280, 1], [1024, 1], [768, 2], [360, 2]] as const) {
    await page.setViewportSize({ width, height: 740 });
    expect(Math.round(((await bar.boundingBox())?.height ?? 0) / 40), `rows at ${width}`).toBe(rows);
  }
  await button(bar, "Account").click();
  await link(bar, "Members and tokens").click();
  await expect(region(page, "Invitations")).toBeVisible();
  await button(bar, /^The customer/).click();
  await link(bar, "Settings of SHOP").click();
  await expect(page).toHaveURL(/\/p\/SHOP\/settings$/);
});
