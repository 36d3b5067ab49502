// The work that the browser keeps.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { editor, fileRows, showFile } from "./checkSupport";
import { classOf, fill, regionsText } from "./mapSupport";
import {
  button,
  downloadBy,
  drop,
  goTo,
  notices,
  PAGE,
  press,
  reload,
  settled,
  test,
  write,
} from "./support";

/** Puts these values in the place of all that is stored. A `blob` is given as its bytes. */
async function store(page: Page, values: Record<string, unknown>) {
  await page.evaluate(async (json) => {
    const revive = (key: string, value: unknown) =>
      key === "blob" ? new Blob([Uint8Array.from(value as number[])]) : value;
    const opening = indexedDB.open("uplane");
    await new Promise((done) => (opening.onsuccess = done));
    const table = opening.result.transaction("work", "readwrite").objectStore("work");
    table.clear();
    for (const [key, value] of Object.entries(JSON.parse(json, revive) as object))
      table.put(value, key);
    await new Promise((done) => (table.transaction.oncomplete = done));
  }, JSON.stringify(values));
  await reload(page);
}

function upload(folder: string, name: string, kind: string, id = `id of ${name}`) {
  return { id, name, kind, blob: [...readFileSync(join(folder, name))] };
}

test("work that version 1 kept opens whole, and stays", async ({ page, folder }) => {
  const regions = '[[region]]\nname = "Mine"\nfile = "Arena.unr"\nbrushes = ["Vault"]\n';
  const actor = { class: "", state: "", settings: "Velocity=(Z=2)", stubs: "", fixed: "" };
  await store(page, {
    "the choice of game": "ut2004",
    "the maps": [
      { title: "Arena.unr", isLevel: true, files: [upload(folder, "Arena.unr", "level")] },
    ],
    "the name of the regions file": "Regions.toml",
    "the regions": regions,
    "the name of the regions' package": "Ours",
    "the name of the helpers' class": "Geo",
    "the files to check": [
      upload(folder, "OldMod.uc", "script", "example"),
      upload(folder, "Shell.uc", "script"),
    ],
    "your changes to the script": {
      example: { text: "// Pasted" },
      "id of Shell.uc": { text: "// Changed" },
    },
    "the file that is shown": "id of Shell.uc",
    "the open tool": "Work out",
    "the variables for working out": actor,
  });
  await reload(page);
  await expect(notices(page)).toBeHidden();
  write(folder, "Regions.toml", regions);
  const made = await downloadBy(button(page, "Download the class"));
  expect(made.bytes.toString()).toBe(classOf(folder, "Regions.toml", "ut2004").toString());
  await expect(page.getByRole("textbox", { name: "Package" })).toHaveValue("Ours");
  await goTo(page, "Helpers");
  await expect(page.getByRole("textbox", { name: "Class", exact: true })).toHaveValue("Geo");
  await goTo(page, "Check");
  await expect(editor(page)).toHaveText("// Changed");
  await expect(page.getByLabel("Variables to set")).toHaveValue(actor.settings);
  await showFile(page, "OldMod.uc, which is set aside");
  await expect(editor(page)).toHaveText("// Pasted");
});

test("an example that version 1 kept with changes is still the example", async ({
  page,
  folder,
}) => {
  const text = readFileSync(join(folder, "Places.toml"), "utf8").replace("OnLift", "Riding");
  await store(page, {
    "the regions": text,
    "your changes to the script": { example: { text: "// Tried" } },
  });
  await expect(page.getByText("This is an example.")).toBeVisible();
  expect(await regionsText(page)).toBe(text);
  await goTo(page, "Check");
  await expect(editor(page)).toHaveText("// Tried");
});

test("a damaged value is named, and a newer version's work is left alone", async ({ page }) => {
  await store(page, { version: 2, "map.sources": 7, game: "udk" });
  await expect(notices(page)).toContainText("“map.sources” is damaged");
  await expect(page.getByLabel("Game")).toHaveValue("udk");
  await store(page, { version: 3, game: "udk" });
  await page.getByLabel("Game").selectOption("ut3");
  await reload(page);
  await expect(notices(page)).toContainText("work from a newer uplane");
});

test("with no storage, the page says that work will not be kept", async ({ page }) => {
  await page.addInitScript(`IDBFactory.prototype.open = () => { throw new Error("refused"); };`);
  await reload(page);
  await expect(notices(page)).toContainText("drop your files again after a reload");
  await expect(page.getByLabel("Name of OnLift")).toBeVisible();
});

test("starting afresh forgets everything", async ({ page, folder }) => {
  await drop(page, join(folder, "Arena.unr"), join(folder, "Shell.uc"));
  page.once("dialog", (dialog) => void dialog.accept());
  await Promise.all([page.waitForEvent("load"), button(page, "Start afresh…").click()]);
  await expect(page.getByText("This is an example.")).toBeVisible();
  await goTo(page, "Check");
  await expect(fileRows(page)).toHaveText([/^OldMod.uc/]);
});

test("the tab that changes the work has it, and the other says so", async ({
  page,
  context,
  folder,
}) => {
  await fill(page, "Name of OnLift", "Riding");
  const newer = await context.newPage();
  await newer.goto(PAGE);
  await settled(newer);
  await page.bringToFront();
  await press(page, "Undo");
  await drop(page, join(folder, "Arena.unr"));
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("Arena.unr");

  await newer.bringToFront();
  await drop(newer, join(folder, "CTF-Twins.unr"));
  await expect(newer.getByRole("dialog")).toContainText("What you dropped was not opened");
  await button(newer, "Bring that work here").click();
  await expect(newer.getByLabel("File", { exact: true }).locator("option")).toHaveText([
    "Arena.unr",
  ]);
});

test("a tab that has missed another's change does not save over it unasked", async ({
  page,
  context,
}) => {
  const other = await context.newPage();
  await other.addInitScript("BroadcastChannel.prototype.postMessage = () => {};");
  await other.goto(PAGE);
  await fill(other, "Name of OnLift", "Theirs");
  await page.bringToFront();
  await fill(page, "Name of OnLift", "Ours");
  await reload(other);
  await expect(other.getByLabel("Name of Theirs")).toBeVisible();
  await press(page, "Keep this tab’s work instead");
  await reload(other);
  await expect(other.getByLabel("Name of Ours")).toBeVisible();
});
