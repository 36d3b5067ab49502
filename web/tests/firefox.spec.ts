// The page in an ordinary Firefox, from a file on the disk. Playwright drives only its own build of Firefox,
// so Puppeteer drives this one, by WebDriver BiDi.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import puppeteer, { type Page } from "puppeteer-core";
import { classOf } from "./mapSupport";
import { onPath } from "./programs";
import { PAGE, test } from "./support";

async function inFirefox(
  extraPrefsFirefox: Record<string, unknown>,
  use: (page: Page) => Promise<void>,
) {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  const launch = () => puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  const browser = await launch().catch(launch);
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1024, height: 700 });
    await page.goto(PAGE);
    await use(page);
  } finally {
    await browser.close();
  }
}

/** The page's text, once no work is under way. */
async function text(page: Page) {
  await page.waitForSelector("footer[aria-busy=false]");
  return page.$eval("body", (body) => body.innerText);
}

test("in Firefox, a map opens, a class is checked, and a download is the command's", async ({
  folder,
}) => {
  await inFirefox(
    { "browser.download.folderList": 2, "browser.download.dir": folder },
    async (page) => {
      const names = ["Places.toml", "Arena.unr", "CTF-Twins.unr", "OldMod.uc"];
      const chooser = await page.waitForSelector("header input");
      await chooser?.uploadFile(...names.map((name) => join(folder, name)));
      await expect.poll(() => text(page)).toContain("The script is under Check");
      await page.reload();
      await expect.poll(() => text(page)).toContain("Blue flag");
      expect(await text(page)).not.toContain("This is an example");

      await page.locator("button::-p-text(Download the class)").click();
      const saved = join(folder, "Places.uc");
      await expect
        .poll(() => existsSync(saved) && readFileSync(saved, "utf8"))
        .toBe(classOf(folder, "Places.toml").toString());
      await page.locator("nav button::-p-text(Check)").click();
      await expect.poll(() => text(page)).toContain("warning[plane-dot]");
    },
  );
});

test("in Firefox with cookies blocked, the page works and says that it keeps nothing", async () => {
  await inFirefox({ "network.cookie.cookieBehavior": 2 }, async (page) => {
    await expect.poll(() => text(page)).toMatch(/This browser keeps nothing[^]*Blue flag/);
  });
});
