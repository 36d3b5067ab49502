// Changing the example's regions, faster than the page can follow.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { classOf, fill, pickUnder, regionsText } from "./mapSupport";
import {
  button,
  downloadBy,
  drop,
  notices,
  press,
  settled,
  test,
  uplane,
  upset,
  write,
} from "./support";

const probe = (page: Page) => page.getByRole("group", { name: "Probe" });
const names = (page: Page) =>
  page
    .getByLabel(/^Name of/)
    .evaluateAll((fields) => fields.map((field) => (field as HTMLInputElement).value));

test("a download has the names and the size that were typed just before it", async ({
  page,
  folder,
}) => {
  await press(page, /^box at Lift/);
  await upset(page, "editRegions", "late");
  for (const [label, text] of [
    ["Name of RedBase", "Home"],
    ["Name of BlueBase", "Away"],
    ["Size X", "99"],
    ["Size Z", "77"],
  ] as const) {
    await page.getByLabel(label).click({ clickCount: 3 });
    await page.keyboard.type(text, { delay: 200 });
  }
  const { bytes } = await downloadBy(button(page, "Download the class"));
  const typed = readFileSync(join(folder, "Places.toml"), "utf8")
    .replaceAll("RedBase", "Home")
    .replace("BlueBase", "Away")
    .replace("[128, 128, 96]", "[99, 128, 77]");
  write(folder, "Places.toml", typed);
  expect(bytes.toString()).toBe(classOf(folder, "Places.toml").toString());
});

test("the probe has no answer until it has the right one", async ({ page, folder }) => {
  await drop(page, join(folder, "CTF-Twins.unr"));
  await pickUnder(page, "FlagBase1");
  await upset(page, "editRegions", "late");
  await button(page, "Add zone Blue Base").click();
  await button(page, "Put the probe here").click();
  expect(await probe(page).innerText()).toContain("Probing…");
  await expect(probe(page)).toContainText("touches BlueBase");
});

test("a double-click adds one region, and deletes one", async ({ page }) => {
  await pickUnder(page, "FlagBase1");
  await button(page, "Add a box here").dblclick();
  await settled(page);
  expect(await names(page)).toEqual(["RedBase", "BlueBase", "OnLift", "Box"]);
  await button(page, "Delete zone Blue Base from BlueBase").dblclick({ delay: 150 });
  await settled(page);
  expect(await names(page)).toEqual(["RedBase", "OnLift", "Box"]);
});

test("a deletion that waits behind another takes its own entry", async ({ page }) => {
  await upset(page, "editRegions", "late");
  await button(page, "Delete zone Red Base from RedBase").click();
  await button(page, "Delete box at Lift from OnLift").click();
  await settled(page);
  expect(await names(page)).toEqual(["BlueBase", "RedBase"]);
});

test("closing one map leaves the other's regions and probe", async ({ page, folder }) => {
  await drop(
    page,
    ...["Places.toml", "Arena.unr", "CTF-Twins.unr"].map((name) => join(folder, name)),
  );
  await page.getByLabel("File", { exact: true }).selectOption("Arena.unr");
  await press(page, "Close this file");
  await pickUnder(page, "FlagBase0");
  await press(page, "Put the probe here");
  await expect(probe(page)).toContainText("touches RedBase");
  await expect(page.getByRole("complementary")).toContainText("Drop Arena.unr on this page");
  await press(page, "Download the class");
  await expect(notices(page)).toContainText("Arena.unr");
});

test("a flat brush and a name that script cannot hold are refused at once", async ({
  page,
  folder,
}) => {
  const before = await regionsText(page);
  await upset(page, "editRegions", "late");
  await page.getByLabel("Name of OnLift").fill("Süd");
  await press(page, "Download the class");
  await expect(notices(page)).toContainText("Nothing was downloaded");
  await expect(notices(page)).toContainText("script cannot hold the name `Süd`");
  await expect(page.getByLabel("Name of OnLift")).toHaveValue("OnLift");
  expect(await regionsText(page)).toBe(before);

  const corners = ["0,0,0", "64,0,0", "64,64,0", "0,64,0"]
    .map((corner) => `Vertex ${corner}\n`)
    .join("");
  const sheet = `Begin Actor Class=Brush Name=Sheet\nCsgOper=CSG_Add\nBegin Brush Name=Flat\nBegin PolyList
Begin Polygon\n${corners}End Polygon\nEnd PolyList\nEnd Brush\nEnd Actor\nEnd Map`;
  const level = readFileSync(join(folder, "Arena.t3d"), "utf8").replace("End Map", sheet);
  await drop(page, write(folder, "Sheet.t3d", level));
  await fill(page, "Find", "Sheet");
  await press(page, "Add solid brush Sheet");
  await expect(notices(page)).toContainText("Sheet can be no region");
  expect(await regionsText(page)).toBe("");
});

test("a zone has one name in every map, and an entry can be in several", async ({
  page,
  folder,
}) => {
  cpSync(join(folder, "CTF-Twins.unr"), join(folder, "CTF-Other.unr"));
  for (const map of ["CTF-Twins.unr", "CTF-Other.unr"]) {
    await drop(page, join(folder, map));
    await pickUnder(page, "FlagBase1");
    await press(page, "Add zone Blue Base");
  }
  expect(await names(page)).toEqual(["BlueBase"]);
  await fill(page, "In maps", "CTF-Other, CTF-Other][");
  await expect(button(page, "zone Blue Base in CTF-Other and CTF-Other][")).toBeVisible();
  expect(await regionsText(page)).toContain('map = ["CTF-Other", "CTF-Other]["]');
});

test("going to a region, or showing all, takes back the cut of a search", async ({ page }) => {
  const height = page.locator(".height span");
  for (const leave of ["Show all", /^zone Blue Base/]) {
    await fill(page, "Find", "FlagBase0");
    await expect(height).toHaveText("112");
    await press(page, leave);
    await expect(height).toHaveText("all");
  }
  await press(page, /^Vault/);
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("Arena.unr");
  await page.getByRole("application").press("Enter");
  await press(page, "Put the probe here");
  await expect(probe(page)).toContainText("touches RedBase");
});

test("a marker under a floor is drawn as hidden, until the floor is cut away", async ({
  page,
  folder,
}) => {
  const below =
    "Begin Actor Class=PlayerStart Name=Below\nLocation=(X=0,Y=0,Z=-900)\nEnd Actor\nEnd Map";
  await drop(
    page,
    write(
      folder,
      "Cellar.t3d",
      readFileSync(join(folder, "Arena.t3d"), "utf8").replace("End Map", below),
    ),
  );
  await press(page, "Plan");
  await expect(page.locator(".canvas .covered")).toHaveText(/^Below/);
  await fill(page, "Find", "Below");
  await expect(page.locator(".canvas .covered")).toHaveCount(0);
});

test("what rounding has left of a zero is shown as one, and copied whole", async ({
  page,
  context,
  folder,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await drop(page, write(folder, "Roof.csv", "x,y,z,w\n1e-16,-0.0,1,64\n"));
  await expect(page.locator(".plane-text")).toHaveText("≈(X=0.0,Y=0.0,Z=1.0,W=64.0)");
  await press(page, "Copy");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    "(X=0.0000000000000001,Y=-0.0,Z=1.0,W=64.0)",
  );
});

test("the starter mod has the command's two classes and its steps", async ({ page, folder }) => {
  const zip = await downloadBy(button(page, "Download a starter mod"));
  write(folder, "MyMod/Classes/empty", "");
  const flags = ["--engine=ut99", "--mutator", "--out=MyMod/Classes/Places.uc"];
  const [, steps] = uplane(folder, "import", "Places.toml", ...flags).err.split("To build it:\n");
  const paths = ["MyMod/Classes/Places.uc", "MyMod/Classes/PlacesMutator.uc"];
  const expected = paths.map((path) => [path, readFileSync(join(folder, path), "utf8")]);
  expected.push(["How to build MyMod.txt", `To build it:\n${steps}`.replaceAll("\n", "\r\n")]);
  expect(
    Object.entries(unzipSync(zip.bytes)).map(([path, bytes]) => [path, strFromU8(bytes)]),
  ).toEqual(expected);

  await page.getByRole("textbox", { name: "Package" }).fill("Botpack");
  await press(page, "Download a starter mod");
  await expect(notices(page)).toContainText("the game has a package named Botpack");
});
