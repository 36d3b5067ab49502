// A failure stays where it is, and the page says what to do next.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { findings, workOut } from "./checkSupport";
import { fill } from "./mapSupport";
import {
  button,
  drop,
  goTo,
  notices,
  press,
  ROOT,
  settled,
  startDrop,
  test,
  upset,
  write,
} from "./support";

test("a loop that logs gives its first and last lines, and a count", async ({ page, folder }) => {
  const code = "class Loop extends Object; function Run() { local int I; while (I < 10) Log(I); }";
  await goTo(page, "Check");
  await drop(page, write(folder, "Loop.uc", code));
  await workOut(page, "Run()");
  await expect(page.getByRole("log")).toContainText(/\d{6,} lines in all/);
  expect((await page.getByRole("log").innerText()).split("\n")).toHaveLength(101);
});

test("a broken class is named, and the others run without it", async ({ page, folder }) => {
  await goTo(page, "Check");
  const good = write(folder, "A.uc", "class A extends Object; function int Two() { return 2; }");
  await drop(page, good, write(folder, "B.uc", "class B extends Object; var int;"));
  await workOut(page, "Two()");
  await press(page, "Go on without B.uc");
  await expect(await workOut(page, "Two()")).toHaveText("2");
});

test("a map that is stopped as it is dropped, or as it is shown, can be gone on with", async ({
  page,
  folder,
}) => {
  const starts = [
    () => page.getByLabel("File", { exact: true }).selectOption("Arena.unr"),
    () => startDrop(page, join(folder, "CTF-Twins.unr")),
  ];
  for (const start of starts) {
    await upset(page, "view", "never");
    await start();
    await expect(page.locator("footer")).toContainText(/Reading (the map|CTF)/);
    await press(page, "Stop");
    await expect(notices(page)).toContainText(/Reading .* was stopped/);
    await upset(page, "view", "no more");
    await press(page, "Go on");
    await expect(page.getByLabel("Height")).toBeVisible();
    await expect(notices(page)).toBeHidden();
  }
  await expect(page.getByLabel("File", { exact: true }).locator("option")).toHaveText([
    "CTF-Twins.unr",
  ]);
});

test("a job that fails leaves the others of its worker to finish", async ({ page }) => {
  await upset(page, "outlines", "fails");
  await fill(page, "Name of OnLift", "Riding");
  await page.getByLabel("File", { exact: true }).selectOption("Arena.unr");
  await settled(page);
  await expect(notices(page)).toContainText("Outlining the regions failed");
  await expect(page.getByLabel("Name of Riding")).toBeVisible();
  await expect(page.getByLabel("Height")).toBeVisible();
  await upset(page, "outlines", "no more");
  await press(page, "Try again");
  await expect(notices(page)).toBeHidden();
});

test("findings come before the notes of many packages", async ({ page, folder }) => {
  // A package in a folder gives way to the sources of its classes, and a note says so.
  for (let mod = 0; mod < 12; mod++) {
    write(
      folder,
      `Mods/M${mod}/System/Marina.u`,
      readFileSync(join(ROOT, "tests/fixtures/compiled/Marina.u")),
    );
  }
  write(
    folder,
    "Mods/Marina/Classes/Dock.uc",
    "class Dock extends Object; function float F(plane P) { return P dot P; }",
  );
  await goTo(page, "Check");
  await drop(page, join(folder, "Mods"));
  await expect(findings(page).first()).toBeInViewport({ ratio: 1 });
  await expect(page.getByText(/^\d+ notes$/)).toBeAttached();
  await expect(button(page, /^Fix all/)).toBeInViewport();
});
