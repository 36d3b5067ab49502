import { cpSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { editor, fileRows, findings, open, typeAt } from "./checkSupport.ts";
import {
  button,
  downloadBy,
  drop,
  goTo,
  notices,
  press,
  ROOT,
  settled,
  test,
  uplane,
  upset,
  write,
  reload,
} from "./support.ts";

const script = (name: string) => `// Café
class ${name} extends Object;

function bool IsAbove(plane P, vector V)
{
	/* é */ return (P dot V) > 1.0e-5;
}
`;

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

const SAVED = {
  Ansi: Buffer.from(`${script("Ansi").replaceAll("\n", "\r\n")}\x1A`, "latin1"),
  Mac: Buffer.from(script("Mac").replaceAll("\n", "\r")),
  Mixed: Buffer.from(`\uFEFF${script("Mixed").replace("{\n", "{\r\n")}`),
  Wide: utf16(script("Wide").replaceAll("\n", "\r\n")),
};

function makeMod(folder: string) {
  mkdirSync(join(folder, "Mod"));
  for (const [name, bytes] of Object.entries(SAVED)) write(folder, `Mod/${name}.uc`, bytes);
  write(folder, "Mod/Zones.ini", "[Mod.Zones]\r\nWalls(0)=(Z=1,W=256)\r\n");
  return join(folder, "Mod");
}

test.beforeEach(({ page }) => goTo(page, "Check"));

test("a finding in the example is underlined, explained, fixed and unfixed", async ({ page }) => {
  await expect(page.locator(".cm-lintRange")).toHaveText(["Ground"]);
  await findings(page).getByRole("button", { name: "plane-dot" }).click();
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("Ground");
  await button(page, "Why?").click();
  await expect(findings(page)).toContainText("This rule finds a plane that is an operand of dot.");
  await button(page, "Fix").click();
  await expect(findings(page)).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(findings(page)).toHaveCount(1);
  await expect(button(page, "Download changes")).toBeDisabled();
});

test("pasted script is checked as that game's, and survives a reload", async ({ page }) => {
  await button(page, "New file").click();
  await page.getByLabel("File name").fill("Pit.uc");
  await page.keyboard.press("Enter");
  await expect(fileRows(page)).toHaveText(["Pit.uc"]);
  await settled(page);
  await typeAt(page, "End", "function bool F(plane P, vector V)\n{ return (P dot V) > 0; }");
  await expect(findings(page)).toContainText(["warning[plane-dot] line 2"]);
  await page.getByLabel("Game").selectOption("ut2003");
  await expect(findings(page)).toContainText(["error[plane-dot] line 2"]);
  await reload(page);
  await expect(findings(page)).toContainText(["error[plane-dot] line 2"]);
  page.once("dialog", (dialog) => void dialog.accept());
  await button(page, "Remove").click();
  await expect(fileRows(page)).toHaveCount(0);
});

test("a folder's findings and fixed files are the command's", async ({ page, folder }) => {
  await open(page, "Ansi.uc", makeMod(folder));
  await expect(fileRows(page)).toHaveCount(5);
  await button(page, "Mod/Zones.ini: 1 finding").click();
  await expect(findings(page)).toContainText(["dropped-default"]);
  const json = await downloadBy(button(page, "Download findings as JSON"));
  expect(json.bytes).toEqual(uplane(folder, "check", "Mod", "--engine=ut99", "--format=json").out);

  await button(page, /^Fix all/).click();
  await button(page, "Undo these fixes").click();
  await expect(button(page, "Download changes")).toBeDisabled();
  await button(page, /^Fix all/).click();
  const { err } = uplane(folder, "check", "Mod", "--engine=ut99", "--fix");
  await expect(page.getByRole("region", { name: "Findings" })).toContainText(
    err.split("\n")[0] ?? "",
  );
  await reload(page);
  const zipped = unzipSync((await downloadBy(button(page, "Download changes"))).bytes);
  expect(Object.keys(zipped)).toHaveLength(5);
  for (const [name, bytes] of Object.entries(zipped)) {
    expect(Buffer.from(bytes), name).toEqual(readFileSync(join(folder, name)));
  }
});

test("fixes made one by one give the command's file", async ({ page, folder }) => {
  await open(page, "Ansi.uc", write(folder, "Ansi.uc", SAVED.Ansi));
  for (const left of [1, 0]) {
    await button(page, "Fix").last().click();
    await expect(findings(page)).toHaveCount(left);
  }
  uplane(folder, "check", "Ansi.uc", "--engine=ut99", "--fix");
  const { bytes } = await downloadBy(button(page, "Download"));
  expect(bytes.toString("latin1")).toBe(readFileSync(join(folder, "Ansi.uc"), "latin1"));
});

test("a fix that is a guess is marked, and left out of Fix all", async ({ page }) => {
  await editor(page).fill("function F(plane P) { P.W = Max(P.W, 0); }");
  await expect(button(page, "Fix all")).toBeDisabled();
  await button(page, "Fix (a guess)").click();
  await expect(editor(page)).toContainText("FMax(P.W, 0)");
});

test("an edited file keeps its encoding and its line ends", async ({ page, folder }) => {
  await open(page, "Ansi.uc", makeMod(folder));
  const around = (text: string, end: string) => `// à${end}${text}// ü${end}`;
  const ansi = around(script("Ansi").replaceAll("\n", "\r\n"), "\r\n");
  const expected = {
    "Mac.uc": Buffer.from(around(SAVED.Mac.toString(), "\r")),
    "Mixed.uc": Buffer.from(`\uFEFF${around(SAVED.Mixed.toString().slice(1), "\n")}`),
    "Wide.uc": utf16(around(SAVED.Wide.toString("utf16le").slice(1), "\r\n")),
    "Ansi.uc": Buffer.from(`${ansi}\x1A`, "latin1"),
  };
  for (const [name, bytes] of Object.entries(expected)) {
    await fileRows(page).getByRole("button", { name }).click();
    await expect(page.getByLabel("File name")).toHaveValue(name);
    await typeAt(page, "Home", "// à\n");
    await typeAt(page, "End", "// ü\n");
    expect(await downloadBy(button(page, "Download"))).toEqual({ name, bytes });
  }
  await typeAt(page, "End", "// Ж");
  await press(page, "Download");
  await expect(notices(page)).toContainText("a code page that lacks “Ж”");
  const wide = await downloadBy(button(page, "Download as UTF-16"));
  expect(wide.bytes).toEqual(utf16(`${ansi}// Ж\x1A`));
});

test("a Cyrillic letter joins a Windows-1251 file in its own code page", async ({
  page,
  folder,
}) => {
  const comment = "// \xCF\xEB\xEE\xF1\xEA\xEE\xF1\xF2\xFC \xEF\xEE\xEB\xE0";
  const before = `class Pol extends Object;\r\n${comment}`;
  await open(page, "Pol.uc", write(folder, "Pol.uc", Buffer.from(before, "latin1")));
  await typeAt(page, "End", " Ж");
  expect((await downloadBy(button(page, "Download"))).bytes.toString("latin1")).toBe(
    `${before} \xC6`,
  );
});

test("a double-click on Fix all fixes once", async ({ page }) => {
  await upset(page, "fixAll", "late");
  await button(page, /^Fix all/).dblclick();
  await settled(page);
  await expect(page.getByRole("status")).toContainText("Fixed 1 finding in 1 file.");
  await expect(notices(page)).toBeHidden();
});

test("neither a bad file nor one of the same name loses anything", async ({ page, folder }) => {
  await open(page, "Shell.uc", join(folder, "Shell.uc"));
  await typeAt(page, "Home", "// Mine\n");
  await drop(page, write(folder, "Shell.uc", Buffer.alloc(64)), write(folder, "Bad.u", "no"));
  const { err } = uplane(folder, "check", "Bad.u", "Shell.uc");
  await expect(page.getByRole("alert").getByRole("listitem")).toHaveText(
    err.split("\n").slice(0, 2),
  );
  await expect(editor(page)).toContainText("// Mine");

  await drop(page, join(folder, "edited/Shell.uc"));
  await expect(page.getByRole("alert")).toContainText("set aside as Shell (edited).uc");
  await expect(editor(page)).not.toContainText("// Mine");
  await fileRows(page).getByRole("button", { name: "Shell (edited).uc" }).click();
  await expect(editor(page)).toContainText("// Mine");
});

test("the classes of a package can be read, but not edited", async ({ page, folder }) => {
  cpSync(join(ROOT, "tests/fixtures/compiled/Marina.u"), join(folder, "Marina.u"));
  await drop(page, join(folder, "Marina.u"));
  await page.getByLabel("Class in the package").selectOption("Marina.u/Dock.uc");
  await expect(editor(page)).toContainText("class Dock");
  await expect(page.locator(".cm-lintRange").first()).toBeVisible();
  await typeAt(page, "Home", "// Mine\n");
  await expect(editor(page)).not.toContainText("// Mine");
  const { out } = uplane(folder, "check", "Marina.u", "--engine=ut99", "--format=json");
  expect((await downloadBy(button(page, "Download findings as JSON"))).bytes).toEqual(out);
});
