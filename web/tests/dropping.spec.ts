// What becomes of each dropped file, and which open files it replaces.

import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { editor, fileRows, showFile, typeAt, workOut } from "./checkSupport";
import { classOf, fill, pickUnder, regionsText } from "./mapSupport";
import {
  button,
  downloadBy,
  drop,
  goTo,
  notices,
  press,
  ROOT,
  test,
  uplane,
  write,
} from "./support";

const giving = (name: string, value: number) =>
  `class ${name} extends Object; function int Get${name}() { return ${value}; }`;

const openFiles = (page: Page) => page.getByLabel("File", { exact: true }).locator("option");

test.describe("in Check", () => {
  test.beforeEach(({ page }) => goTo(page, "Check"));

  test("a folder's file that is dropped alone takes its old place", async ({ page, folder }) => {
    write(folder, "Mod/Classes/A.uc", giving("A", 1));
    write(folder, "Mod/Classes/B.uc", giving("B", 1));
    await drop(page, join(folder, "Mod"));
    await drop(page, write(folder, "Mod/Classes/B.uc", giving("B", 2)));
    await expect(notices(page)).toContainText("has replaced Mod/Classes/B.uc");
    await showFile(page, "Mod/Classes/A.uc");
    await expect(await workOut(page, "GetB()")).toHaveText("2");
    await press(page, "Keep both");
    await expect(fileRows(page)).toHaveText(["B.uc", "A.uc", "B.uc"]);
  });

  test("a folder that has lost a file loses it here, whichever level is dropped", async ({
    page,
    folder,
  }) => {
    for (const name of ["A", "B", "C"]) write(folder, `Mod/Classes/${name}.uc`, giving(name, 1));
    await drop(page, join(folder, "Mod/Classes"));
    rmSync(join(folder, "Mod/Classes/C.uc"));
    await drop(page, join(folder, "Mod"));
    await expect(fileRows(page)).toHaveText(["A.uc", "B.uc"]);
    rmSync(join(folder, "Mod/Classes/B.uc"));
    await drop(page, join(folder, "Mod/Classes"));
    await expect(fileRows(page).getByRole("button")).toHaveAttribute("title", "Mod/Classes/A.uc");
  });

  test("sources run in the place of their package", async ({ page, folder }) => {
    await drop(page, join(ROOT, "tests/fixtures/compiled/Marina.u"));
    const dock = "class Dock extends Object; static function int Fresh() { return 7; }";
    await drop(
      page,
      write(folder, "Zed.uc", giving("Zed", 1)),
      write(folder, "Sources/Dock.uc", dock),
    );
    await showFile(page, "Zed.uc");
    await expect(await workOut(page, "class'Dock'.static.Fresh()")).toHaveText("7");
  });

  test("the Classes folders of two mods are both kept", async ({ page, folder }) => {
    for (const [mod, value] of [
      ["One", 1],
      ["Two", 2],
    ] as const) {
      write(folder, `${mod}/Classes/Util.uc`, giving("Util", value));
      write(folder, `${mod}/Classes/${mod}.uc`, `class ${mod} extends Util;`);
      await drop(page, join(folder, mod, "Classes"));
    }
    await expect(fileRows(page)).toHaveCount(4);
    await expect(await workOut(page, "GetUtil()")).toHaveText("2");
    await showFile(page, "Classes/One.uc");
    await expect(await workOut(page, "GetUtil()")).toHaveText("1");
    await press(page, "Replace that");
    await expect(fileRows(page)).toHaveText(["Two.uc", "Util.uc"]);
  });

  test("a folder that shares one of many files is another mod's", async ({ page, folder }) => {
    for (const name of ["A", "B", "C"]) write(folder, `Big/Classes/${name}.uc`, giving(name, 1));
    write(folder, "Small/Classes/A.uc", giving("A", 2));
    for (const mod of ["Big", "Small"]) await drop(page, join(folder, mod, "Classes"));
    await expect(fileRows(page)).toHaveCount(4);
  });

  test("script that is dropped on the map replaces its old self here too", async ({
    page,
    folder,
  }) => {
    await drop(page, write(folder, "A.uc", giving("A", 1)));
    await goTo(page, "Map");
    await drop(page, write(folder, "A.uc", giving("A", 2)));
    await goTo(page, "Check");
    await expect(await workOut(page, "GetA()")).toHaveText("2");
  });

  test("an edit that is set aside does not run, and one that comes back is not kept twice", async ({
    page,
    folder,
  }) => {
    await drop(page, write(folder, "A.uc", giving("A", 1)));
    await typeAt(page, "End", "function int Gone() { return 5; }");
    await drop(page, write(folder, "A.uc", (await downloadBy(button(page, "Download"))).bytes));
    await expect(fileRows(page)).toHaveText(["A.uc"]);
    await typeAt(page, "End", "// Mine");
    await drop(page, write(folder, "A.uc", giving("A", 2)));
    await expect(fileRows(page)).toHaveCount(2);
    await expect(await workOut(page, "Gone()")).toBeHidden();
    await expect(await workOut(page, "GetA()")).toHaveText("2");
  });

  test("a mod's other files are passed over, and named", async ({ page, folder }) => {
    const others = [
      write(folder, "A.int", "[Public]\nObject=(Name=A)"),
      write(folder, "Read me.txt", "Hi!"),
    ];
    await drop(page, write(folder, "A.uc", giving("A", 1)), ...others);
    await expect(notices(page)).toContainText("A.int and Read me.txt");
    await drop(page, others[1] ?? "");
    await expect(notices(page)).toContainText("Passed over Read me.txt");
    await expect(await workOut(page, "1+1")).toHaveText("2");
  });

  test("the example is put away with its changes, and comes back", async ({ page, folder }) => {
    await typeAt(page, "Home", "// Tried\n");
    await drop(page, write(folder, "A.uc", giving("A", 1)));
    await expect(fileRows(page)).toHaveText(["A.uc"]);
    await press(page, "Example");
    await expect(editor(page)).toContainText("// Tried");
    await press(page, "Back to your own work");
    await expect(fileRows(page)).toHaveText(["A.uc"]);
  });
});

test("the edited example stays out of one's own class", async ({ page, folder }) => {
  await expect(page.getByText("This is an example.")).toBeVisible();
  await fill(page, "Name of OnLift", "Riding");
  await drop(page, join(folder, "CTF-Twins.unr"));
  await expect(page.getByText("This is an example.")).toBeHidden();
  await expect(openFiles(page)).toHaveText(["CTF-Twins.unr"]);
  await pickUnder(page, "FlagBase1");
  await press(page, "Add zone Blue Base");
  expect(await regionsText(page)).toBe(
    '[[region]]\nname = "BlueBase"\nfile = "CTF-Twins.unr"\nzone = "Blue Base"\n',
  );
});

test("a chosen game stands, and a guessed one is announced", async ({ page }) => {
  const [hill, game] = [join(ROOT, "tests/fixtures/game/Maps/Hill.ut2"), page.getByLabel("Game")];
  await drop(page, hill);
  await expect(game).toHaveValue("ut2004");
  await expect(notices(page)).toContainText("The game is now “Unreal Tournament 2004”");
  await press(page, "Close this file");
  await game.selectOption("udk");
  await drop(page, hill);
  await expect(game).toHaveValue("udk");
});

test("half a .t3d file does not replace the whole one", async ({ page, folder }) => {
  const whole = readFileSync(join(folder, "Arena.t3d"));
  await drop(page, join(folder, "Arena.t3d"));
  for (const length of [whole.length / 2, 40]) {
    await drop(page, write(folder, "half/Arena.t3d", whole.subarray(0, length)));
    await expect(notices(page)).toContainText(/error\[.*Arena.t3d/);
  }
  await press(page, "Table");
  expect((await downloadBy(button(page, "CSV"))).bytes).toEqual(
    uplane(folder, "import", "Arena.t3d", "--format=csv").out,
  );
});

test("each file of a folder goes to its part, and a new region has its map's path", async ({
  page,
  folder,
}) => {
  const mod = join(folder, "Mod");
  write(
    mod,
    "Places.toml",
    '[[region]]\nname = "Vault"\nfile = "Maps/Arena.unr"\nbrushes = ["Vault"]\n',
  );
  write(mod, "Classes/A.uc", giving("A", 1));
  write(mod, "Help/Read me.txt", "Hi!");
  cpSync(join(folder, "Arena.unr"), join(mod, "Maps/Arena.unr"));
  cpSync(join(folder, "CTF-Twins.unr"), join(mod, "Maps/New/CTF-Twins.unr"));
  await drop(page, mod);
  await expect(notices(page)).toContainText(/Read me.txt[^]*The script is under Check/);
  await expect(openFiles(page)).toHaveText(["Arena.unr", "CTF-Twins.unr"]);
  await pickUnder(page, "FlagBase1");
  await press(page, "Add zone Blue Base");
  write(mod, "Places.toml", await regionsText(page));
  const made = await downloadBy(button(page, "Download the class"));
  expect(made.bytes.toString()).toBe(classOf(mod, "Places.toml").toString());
  await goTo(page, "Check");
  await expect(fileRows(page)).toHaveText(["A.uc"]);
});

test("a map that is dropped alone keeps the folder that the regions file gives it", async ({
  page,
  folder,
}) => {
  const regions = '[[region]]\nname = "Red"\nfile = "Maps/CTF-Twins.unr"\nzone = "Red Base"\n';
  await drop(page, write(folder, "Mine.toml", regions), join(folder, "CTF-Twins.unr"));
  await pickUnder(page, "FlagBase1");
  await press(page, "Add zone Blue Base");
  expect(await regionsText(page)).toContain('file = "Maps/CTF-Twins.unr"\nzone = "Blue Base"');
});

test("an empty folder, and one that the browser keeps back, are accounted for", async ({
  page,
  folder,
}) => {
  mkdirSync(join(folder, "Empty"));
  await drop(page, join(folder, "Empty"));
  await expect(notices(page)).toContainText("That folder holds no file.");
  await page.evaluate(() => {
    DataTransferItem.prototype.getAsFileSystemHandle = () =>
      Promise.reject(new DOMException("", "AbortError"));
  });
  await drop(page, join(folder, "edited"));
  await expect(notices(page)).toContainText("Choose it with “Open a folder…”");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a folder…").click(),
  ]);
  await chooser.setFiles(join(folder, "edited"));
  await expect(openFiles(page)).toHaveText(["edited"]);
});

test("a table follows one of its files that is dropped again", async ({ page, folder }) => {
  for (const name of ["A", "B"])
    write(folder, `Data/${name}.ini`, "[Old]\nFloor=(X=0,Y=0,Z=1,W=2)\n");
  await drop(page, join(folder, "Data"));
  await drop(page, write(folder, "Data/B.ini", "[New]\nFloor=(X=0,Y=0,Z=1,W=3)\n"));
  await expect(openFiles(page)).toHaveText(["Data"]);
  expect((await downloadBy(button(page, "CSV"))).bytes).toEqual(
    uplane(folder, "import", "Data", "--format=csv").out,
  );
});

test("of two maps with one name, the regions file's own is opened", async ({ page, folder }) => {
  const mod = join(folder, "Mod");
  cpSync(join(folder, "Arena.unr"), join(mod, "Backup/CTF-Twins.unr"));
  cpSync(join(folder, "CTF-Twins.unr"), join(mod, "Maps/CTF-Twins.unr"));
  await drop(page, mod);
  await expect(notices(page)).toContainText("Drop the one that you want");
  write(mod, "Mine.toml", '[[region]]\nname = "One"\nfile = "Maps/CTF-Twins.unr"\nzone = 1\n');
  await drop(page, mod);
  const made = await downloadBy(button(page, "Download the class"));
  expect(made.bytes.toString()).toBe(classOf(mod, "Mine.toml").toString());
  await drop(page, join(mod, "Backup/CTF-Twins.unr"));
  await expect(notices(page)).toContainText("has replaced the map of that name");
});

test("a regions file replaces regions that are not saved only if one says so", async ({
  page,
  folder,
}) => {
  const file = join(folder, "Places.toml");
  await drop(page, file);
  await fill(page, "Name of OnLift", "Riding");
  await drop(page, file);
  await expect(page.getByLabel("Name of Riding")).toBeVisible();
  await press(page, "Lose them, and open it");
  await fill(page, "Name of OnLift", "Saved");
  await regionsText(page);
  await drop(page, file);
  await expect(page.getByLabel("Name of OnLift")).toBeVisible();
  await expect(button(page, "Undo")).toBeDisabled();
});
