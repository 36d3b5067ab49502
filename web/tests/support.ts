// The built page, and the command that it must agree with.

import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = pathToFileURL(join(ROOT, "web/dist/uplane.html")).href;
const COMMAND = process.env.UPLANE ?? join(ROOT, "target/debug/uplane");

/** Each test has the page open, and a folder with a copy of the examples. It fails if the page throws or makes a request. */
export const test = base.extend<{ folder: string }>({
  // No test is tried twice, but a browser has been seen to die as it starts on a busy machine.
  browser: async ({ playwright, launchOptions }, use) => {
    const launch = () => playwright.chromium.launch(launchOptions);
    const browser = await launch().catch(launch);
    await use(browser);
    await browser.close();
  },
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (request.url() !== PAGE && !/^(blob|data):/.test(request.url()))
        faults.push(request.url());
    });
    await page.goto(PAGE);
    await settled(page);
    await use(page);
    expect(faults).toEqual([]);
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  folder: async ({}, use, info) => {
    const folder = info.outputPath("files");
    mkdirSync(folder, { recursive: true });
    cpSync(join(ROOT, "examples"), folder, { recursive: true });
    await use(folder);
  },
});

/** Waits until no work is under way. */
export async function settled(page: Page) {
  for (let turn = 0; turn < 2; turn++) {
    await expect(page.locator("footer")).toHaveAttribute("aria-busy", "false");
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

export async function reload(page: Page) {
  await settled(page);
  await page.reload();
  await settled(page);
}

export async function goTo(page: Page, part: "Map" | "Helpers" | "Check") {
  await page.getByRole("navigation").getByRole("button", { name: part }).click();
  await settled(page);
}

/** Drags files or folders in from the desktop. */
export async function drop(page: Page, ...files: string[]) {
  await startDrop(page, ...files);
  await settled(page);
}

export async function startDrop(page: Page, ...files: string[]) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await browser.detach();
}

/** From now on, the workers get the jobs of that name late, or never, or so that they fail. */
export async function upset(page: Page, job: string, how: "late" | "never" | "fails" | "no more") {
  await page.evaluate(
    ([job, how]) => {
      const own = globalThis as { send?: Worker["postMessage"] };
      // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called on its worker.
      const send = (own.send ??= Worker.prototype.postMessage);
      Worker.prototype.postMessage = function (message: { path?: string[] }, ports?: object) {
        const pass = (sent: object) => send.call(this, sent, ports);
        if (message.path?.[0] !== job || how === "no more") pass(message);
        else if (how === "late") setTimeout(() => pass(message), 600);
        else if (how === "fails") pass({ ...message, path: ["noSuchJob"] });
      };
    },
    [job, how],
  );
}

/** Writes a file, and any folders on the way to it. */
export function write(folder: string, name: string, contents: string | Buffer) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

export const notices = (page: Page) => page.locator(".notices");

export async function press(page: Page, name: string | RegExp) {
  await button(page, name).click();
  await settled(page);
}

export async function downloadBy(button: Locator) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export function uplane(folder: string, ...words: string[]) {
  const { stdout, stderr, status, error } = spawnSync(COMMAND, words, {
    cwd: folder,
    maxBuffer: 1 << 28,
  });
  if (error) throw error;
  return { out: stdout, err: stderr.toString(), status };
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}
