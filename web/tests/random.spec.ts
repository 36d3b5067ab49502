// Seeded steps in any order. The test keeps its own account of what the page should hold, on the disk, and
// each download must equal what the command makes of that. SEED chooses other steps.

import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { editor, fileRows, showFile } from "./checkSupport";
import { classOf, regionsText } from "./mapSupport";
import {
  button,
  downloadBy,
  drop,
  goTo,
  PAGE,
  press,
  reload,
  settled,
  startDrop,
  test,
  uplane,
  upset,
  write,
} from "./support";

const STEPS = 240;
const CLASSES = ["Ant", "Bee", "Cat", "Dog"];
const ZONES = { FlagBase0: "Red Base", FlagBase1: "Blue Base" };

interface Region {
  name: string;
  zone: string;
}

class Session {
  #seed = Number(process.env.SEED ?? 1);
  #serial = 0;
  /** The text of each class, as the page should have it. */
  readonly #classes = new Map<string, string>();
  /** The regions after each change that can be undone. */
  #regions: Region[][] = [[]];
  #part = "";

  constructor(
    public page: Page,
    readonly folder: string,
  ) {}

  pick<T>(items: readonly T[]): T {
    this.#seed = (this.#seed * 48271) % 2147483647;
    return items[this.#seed % items.length] as T;
  }

  get regions() {
    return this.#regions.at(-1) ?? [];
  }

  async in(part: "Map" | "Check") {
    if (this.#part !== part) await goTo(this.page, part);
    this.#part = part;
  }

  /** Each version gives another number, and has its finding on another line. */
  script(name: string) {
    const number = ++this.#serial;
    const code = `function int Get${name}() { return ${number}; }\nfunction float F(plane P) { return P dot P; }`;
    return `class ${name} extends Object;${"\n".repeat(1 + (number % 7))}${code}\n`;
  }

  async dropFolder() {
    await this.in("Check");
    rmSync(join(this.folder, "Mod"), { recursive: true, force: true });
    const lost = this.pick(CLASSES);
    this.#classes.clear();
    for (const name of CLASSES.filter((own) => own !== lost))
      this.#classes.set(name, this.script(name));
    for (const [name, text] of this.#classes) write(this.folder, `Mod/${name}.uc`, text);
    await drop(this.page, join(this.folder, "Mod"));
    await this.removeSetAside();
  }

  async dropFile() {
    await this.in("Check");
    const name = this.pick([...this.#classes.keys()]);
    const text = this.script(name);
    this.#classes.set(name, text);
    await drop(this.page, write(this.folder, `Mod/${name}.uc`, text));
    await this.removeSetAside();
  }

  async removeSetAside() {
    const rows = fileRows(this.page).filter({ hasText: "(edited)" });
    while ((await rows.count()) > 0) {
      await rows.first().getByRole("button").click();
      await press(this.page, "Remove");
    }
  }

  async edit(isUndone: boolean) {
    await this.in("Check");
    const name = this.pick([...this.#classes.keys()]);
    await showFile(this.page, `Mod/${name}.uc`);
    const text = this.script(name);
    await editor(this.page).fill(text);
    if (isUndone) await button(this.page, "Undo").click();
    else this.#classes.set(name, text);
  }

  async addRegion() {
    await this.in("Map");
    const [flag, zone] = this.pick(Object.entries(ZONES));
    await this.page.getByLabel("Find", { exact: true }).fill(flag);
    await this.page.keyboard.press("Enter");
    await button(this.page, `Add zone ${zone}`).click({ clickCount: this.pick([1, 2]) });
    const stem = zone.replace(" ", "");
    let name = stem;
    for (let number = 2; this.regions.some((own) => own.name === name); number++)
      name = stem + number;
    this.#regions.push([...this.regions, { name, zone }]);
  }

  async changeRegion(how: "rename" | "delete") {
    if (this.regions.length < 2) return this.addRegion();
    await this.in("Map");
    await settled(this.page);
    const region = this.pick(this.regions);
    const renamed = how === "rename" ? [{ ...region, name: `Name${++this.#serial}` }] : [];
    if (renamed[0]) {
      await this.page.getByLabel(`Name of ${region.name}`, { exact: true }).fill(renamed[0].name);
      await this.page.keyboard.press("Tab");
    } else {
      await button(this.page, `Delete zone ${region.zone} from ${region.name}`).click({
        clickCount: this.pick([1, 2]),
      });
    }
    this.#regions.push(this.regions.flatMap((own) => (own === region ? renamed : [own])));
  }

  async undoRegions() {
    if (this.#regions.length < 2) return;
    await this.in("Map");
    await button(this.page, "Undo").click();
    this.#regions.pop();
  }

  async dropMap(isStopped: boolean) {
    await this.in("Map");
    await settled(this.page);
    const map = join(this.folder, "CTF-Twins.unr");
    if (!isStopped) return drop(this.page, map);
    await upset(this.page, "view", "never");
    await startDrop(this.page, map);
    await expect(this.page.locator("footer")).toContainText("Reading CTF-Twins.unr");
    await press(this.page, "Stop");
    await upset(this.page, "view", "no more");
    if (this.pick([true, false])) await press(this.page, "Go on");
  }

  async reload() {
    await reload(this.page);
    this.#regions = [this.regions];
  }

  async moveToSecondTab() {
    await settled(this.page);
    const older = this.page;
    this.page = await older.context().newPage();
    this.page.on("dialog", (dialog) => void dialog.accept());
    await this.page.goto(PAGE);
    this.#regions = [this.regions];
    await this.in(this.#part === "Map" ? "Check" : "Map");
    await expect(older.getByRole("dialog")).toBeVisible();
    await older.close();
  }

  /** Neither download waits for the page to settle first. */
  async expectDownloads() {
    const expected = join(this.folder, "expected");
    rmSync(expected, { recursive: true, force: true });
    if (this.#part === "Check") {
      for (const [name, text] of this.#classes) write(expected, `Mod/${name}.uc`, text);
      const { bytes } = await downloadBy(button(this.page, "Download findings as JSON"));
      expect(bytes.toString()).toBe(
        uplane(expected, "check", "Mod", "--engine=ut99", "--format=json").out.toString(),
      );
    } else if (this.regions.length > 0) {
      const entry = ({ name, zone }: Region) =>
        `[[region]]\nname = "${name}"\nfile = "CTF-Twins.unr"\nzone = "${zone}"\n`;
      const file = write(expected, "Regions.toml", this.regions.map(entry).join("\n"));
      cpSync(join(this.folder, "CTF-Twins.unr"), join(expected, "CTF-Twins.unr"));
      const { bytes } = await downloadBy(button(this.page, "Download the class"));
      expect(bytes.toString()).toBe(classOf(expected, "Regions.toml").toString());
      expect((await regionsText(this.page)).trim()).toBe(readFileSync(file, "utf8").trim());
    }
  }
}

test("after any steps, each download is the command's", async ({ page, folder }) => {
  test.setTimeout(600_000);
  page.on("dialog", (dialog) => void dialog.accept());
  const session = new Session(page, folder);
  await press(page, "Plan");
  await session.dropMap(false);
  await session.dropFolder();
  const often = {
    "drop a file again": () => session.dropFile(),
    edit: () => session.edit(false),
    "add a region": () => session.addRegion(),
    rename: () => session.changeRegion("rename"),
    delete: () => session.changeRegion("delete"),
    "undo in the regions": () => session.undoRegions(),
  };
  const seldom = {
    "drop the folder again": () => session.dropFolder(),
    "edit and undo": () => session.edit(true),
    "drop the map again": () => session.dropMap(false),
    "stop a drop": () => session.dropMap(true),
    reload: () => session.reload(),
    "open a second tab": () => session.moveToSecondTab(),
  };
  const steps = [often, often, often, seldom].flatMap((kinds) => Object.entries(kinds));
  for (let count = 0; count < STEPS; count++) {
    const [name, step] = session.pick(steps);
    await test.step(`${count}: ${name}`, async () => {
      await step();
      if (session.pick([true, false, false])) await session.expectDownloads();
    });
  }
});
