// Takes the README's pictures, of the sample project.

import { resolve } from "node:path";
import { expect, open, test } from "../support/test.ts";
import { PASSWORD } from "../support/server.ts";

const pictures = [
  { name: "board", path: "/p/DEMO", height: 610 },
  { name: "review", path: "/t/DEMO-2", height: 720 },
];

test("the README's screenshots", async ({ page, server }) => {
  test.slow();
  server.enrol("lead", "admin");
  await page.request.post("/login", { form: { name: "lead", password: PASSWORD } });
  await expect(await page.request.post("/api/v1/sample", { timeout: 0 })).toBeOK();

  for (const { name, path, height } of pictures) {
    await page.setViewportSize({ width: 1440, height });
    await open(page, path);
    await expect(page.getByText("Live", { exact: true })).toBeVisible();
    await page.screenshot({ path: resolve(import.meta.dirname, `../../docs/images/${name}.png`) });
  }
});
