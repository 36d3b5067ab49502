// Terrain, static meshes and the names of places, on a map whose heights are worked out by hand.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { fill, pickUnder, regionsText } from "./mapSupport";
import { drop, press, ROOT, test, reload } from "./support";

const GAME = join(ROOT, "tests/fixtures/game");
const MAP = join(GAME, "Maps/Hill.ut2");

const lack = (page: Page) => page.locator(".lack");
const card = (page: Page) => page.getByRole("group", { name: "Picked" });

test("terrain can be clicked, and a box or the probe stands on it", async ({ page }) => {
  await drop(page, MAP);
  await press(page, "Plan");
  await pickUnder(page, "SniperRifle");
  await expect(card(page)).toContainText("(X=0.4472136,Y=0.0,Z=0.8944272,W=25.04396)");
  await expect(card(page)).toContainText("terrain Hill");
  await expect(card(page)).toContainText("Players know this place as Sniper Ridge");

  await pickUnder(page, "blue flag");
  await press(page, "Put the probe here");
  await press(page, "Add a box here");
  expect(await regionsText(page)).toContain("at = [400, -400, -36]");
  await expect(page.getByRole("group", { name: "Probe" })).toContainText("touches Box");
});

test("a missing package is named until it is dropped, and is then kept", async ({ page }) => {
  await drop(page, MAP);
  await press(page, "Plan");
  await pickUnder(page, "SniperRifle");
  await expect(lack(page)).toContainText("the package Rocks was not found");

  await drop(page, join(GAME, "StaticMeshes/Rocks.usx"));
  await expect(lack(page)).toBeHidden();
  await reload(page);
  await fill(page, "Find", "Rock");
  const box = await page.getByRole("application").boundingBox();
  // The actor is at a corner of its ramp, and the view is 1400 units high.
  const inside = (box?.height ?? 0) / 70;
  await page.mouse.click(
    (box?.x ?? 0) + (box?.width ?? 0) / 2 + inside,
    (box?.y ?? 0) + (box?.height ?? 0) / 2 + inside,
  );
  await expect(card(page)).toContainText("(X=-0.4472136,Y=0.0,Z=0.8944272,W=-268.32816)");
  await expect(card(page)).toContainText("static mesh Rock");
  await expect(lack(page)).toBeHidden();
});

test("a game's folder gives its meshes, and opens none of its many maps", async ({
  page,
  folder,
}) => {
  const game = join(folder, "Game");
  cpSync(GAME, game, { recursive: true });
  for (const name of ["A", "B", "C"]) cpSync(MAP, join(game, `Maps/${name}.ut2`));
  await drop(page, game);
  await expect(page.getByText("Its 4 maps were not opened")).toBeVisible();
  await drop(page, MAP);
  await expect(page.getByLabel("File", { exact: true }).locator("option")).toHaveText(["Hill.ut2"]);
  await expect(lack(page)).toBeHidden();
});

test("a map that comes in a folder with its meshes opens whole", async ({ page }) => {
  await drop(page, GAME);
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("Hill.ut2");
  await expect(lack(page)).toBeHidden();
});

test("a damaged package is an error, and the map is still shown", async ({ page, folder }) => {
  cpSync(join(folder, "Harbour.uc"), join(folder, "Rocks.usx"));
  await drop(page, MAP, join(folder, "Rocks.usx"));
  await expect(page.getByText(/Rocks.usx.*does not start as an Unreal package/)).toBeVisible();
  await expect(lack(page)).toContainText("damaged");
});

test("a place is found by its name, and becomes a region", async ({ page }) => {
  await drop(page, MAP);
  await fill(page, "Find", "sniper ridge");
  await press(page, "Add volume Sniper Ridge");
  expect(await regionsText(page)).toMatch(/name = "SniperRidge"[^]*brushes = \["Volume0"\]/);
});

test("a weapon is found by what players call it", async ({ page }) => {
  await drop(page, MAP);
  await fill(page, "Find", "lightning gun");
  await expect(card(page)).toContainText("SniperRifle");
});
