// The Map part, on the example arena: two bases, and a hall with a lift between them.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, type Page } from "@playwright/test";
import { classOf, fill, pickUnder, regionsText } from "./mapSupport";
import { button, downloadBy, drop, PAGE, press, settled, test, uplane, reload } from "./support";

async function dragBy(page: Page, title: string, across: number, down: number) {
  const box = await page.locator(".handle", { hasText: title }).boundingBox();
  if (!box) throw new Error(`${title} is not shown`);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

/** How many pixels the plan has for each unit, once a search has brought it to its nearest scale. */
async function scale(page: Page) {
  return (await page.getByRole("application").evaluate((view) => view.clientHeight)) / 1400;
}

for (const game of ["ut99", "ut2004", "udk"]) {
  test(`all that is downloaded for ${game} is what the command writes`, async ({
    page,
    folder,
  }) => {
    await page.getByText("Or keep the regions in an .ini file").click();
    await page.getByLabel("Game").selectOption(game);
    for (const [label, flags] of [
      ["Download the class", []],
      ["Its class", ["--config"]],
      ["The .ini file", ["--package", "MyMod"]],
      ["OBJ", []],
    ] as const) {
      const { name, bytes } = await downloadBy(button(page, label));
      const run = uplane(
        folder,
        "import",
        "Places.toml",
        "--engine",
        game,
        ...flags,
        "--out",
        name,
      );
      expect(run.status, run.err).toBe(0);
      expect(bytes.toString(), label).toBe(readFileSync(join(folder, name), "utf8"));
    }
  });
}

for (const mode of ["3D", "Plan"]) {
  test(`a surface shows its plane, its brush and its zone in ${mode}`, async ({
    page,
    context,
  }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await press(page, mode);
    await fill(page, "Find", "FlagBase1");
    // Just beside the flag, whose own marker is in the very middle.
    const view = await page.getByRole("application").boundingBox();
    await page.mouse.click(
      (view?.width ?? 0) / 2 - 14,
      (view?.y ?? 0) + (view?.height ?? 0) / 2 + 14,
    );
    const picked = page.getByRole("group", { name: "Picked" });
    await expect(picked).toContainText("Add hollow brush BlueRoom");
    await expect(picked).toContainText("Add zone Blue Base");
    await press(page, "Copy");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      "(X=0.0,Y=0.0,Z=1.0,W=0.0)",
    );
  });
}

test("the 3D view draws the level", async ({ page }) => {
  const picture = () =>
    page
      .locator(".canvas > canvas")
      .screenshot({ style: ".canvas > svg, .height { display: none }" });
  const whole = await picture();
  await page.getByLabel("Height").press("Home");
  await settled(page);
  expect((await picture()).equals(whole)).toBe(false);
});

test("the height slider cuts away a ledge and what lies on it", async ({ page }) => {
  await press(page, "Plan");
  await pickUnder(page, "SniperRifle0");
  const [picked, rifle] = [
    page.getByRole("group", { name: "Picked" }),
    page.locator(".canvas .weapon"),
  ];
  await expect(picked).toContainText("Z=1.0");
  await expect(rifle).toBeVisible();
  await page.getByLabel("Height").fill("64");
  await page.getByRole("application").press("Enter");
  await expect(picked).toBeHidden();
  await expect(rifle).toBeHidden();
});

test("regions are picked, named, united, deleted and brought back", async ({ page, folder }) => {
  await drop(page, join(folder, "CTF-Twins.unr"));
  await press(page, "Plan");
  await pickUnder(page, "FlagBase0");
  await press(page, "Add zone Red Base");
  await pickUnder(page, "FlagBase1");
  await press(page, "Add hollow brush BlueRoom");
  await fill(page, "Name of RedBase", "Bases");
  await page.getByLabel("Tick Bases").check();
  await page.getByLabel("Tick BlueRoom").check();
  await press(page, "Unite them as Bases");
  const united = `[[region]]
name = "Bases"
file = "CTF-Twins.unr"
zone = "Red Base"

[[region]]
name = "Bases"
file = "CTF-Twins.unr"
brushes = ["BlueRoom"]
`;
  expect(await regionsText(page)).toBe(united);

  await press(page, "Delete zone Red Base from Bases");
  expect(await regionsText(page)).not.toContain("Red Base");
  await page.keyboard.press("Control+z");
  await settled(page);
  expect(await regionsText(page)).toBe(united);
  await press(page, "Undo");
  await expect(page.getByLabel("Name of BlueRoom")).toBeVisible();
  await press(page, "Redo");

  writeFileSync(join(folder, "Regions.toml"), united);
  const out = classOf(folder, "Regions.toml");
  expect((await downloadBy(button(page, "Download the class"))).bytes.equals(out)).toBe(true);
});

test("a box follows its handles and its numbers, and the text follows both", async ({
  page,
  folder,
}) => {
  await drop(page, join(folder, "CTF-Twins.unr"));
  await press(page, "Plan");
  await pickUnder(page, "FlagBase1");
  await press(page, "Add a box here");
  expect(await regionsText(page)).toContain("box = { at = [1536, 0, 64], size = [256, 256, 128] }");
  const pixels = await scale(page);
  await dragBy(page, "Drag the +X face", 64 * pixels, 0);
  await dragBy(page, "Drag the box", 0, -96 * pixels);
  await fill(page, "Size Z", "200");
  await fill(page, "Yaw", "8192");
  expect(await regionsText(page)).toContain(
    "box = { at = [1568, -96, 64], size = [320, 256, 200], yaw = 8192 }",
  );
});

test("the list follows the text, and a slip in that loses nothing", async ({ page }) => {
  await press(page, "Edit as text");
  const editor = page.getByRole("textbox", { name: "Regions file" });
  await editor.fill('[[region]]\nname = "Pit"\nbox = { at = [1, 2, 3], size = [4, 5, 6] }');
  await expect(page.getByLabel("Size Y")).toHaveValue("5");
  await editor.press("Backspace");
  await expect(page.getByRole("complementary")).toContainText("Places.toml:3:");
  await press(page, "Edit as text");
  await expect(page.getByLabel("Name of Pit")).toBeVisible();
  await press(page, "Download the class");
  await expect(page.getByRole("alert")).toContainText("Places.toml:3:");
});

test("the probe touches a region as soon as its edge does", async ({ page }) => {
  await pickUnder(page, "FlagBase0");
  await press(page, "Put the probe here");
  const probe = page.getByRole("group", { name: "Probe" });
  await expect(probe).toContainText("touches RedBase");
  // The box on the lift reaches from X = -64, and a player of UT99 has a radius of 17.
  for (const [label, value] of [
    ["Probe Y", "256"],
    ["Probe Z", "64"],
    ["Probe X", "-82"],
  ] as const)
    await fill(page, label, value);
  await expect(probe).toContainText("touches no region");
  await fill(page, "Probe X", "-80");
  await expect(probe).toContainText("touches OnLift");
});

test("a saved file opens again, says which map it lacks, and survives a reload", async ({
  page,
  folder,
}) => {
  await drop(page, join(folder, "CTF-Twins.unr"));
  const saved = readFileSync(join(folder, "Places.toml"), "utf8") + "# Süd\n";
  writeFileSync(
    join(folder, "Mine.toml"),
    Buffer.from(`\ufeff${saved.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await drop(page, join(folder, "Mine.toml"));
  await expect(page.getByRole("complementary")).toContainText("Drop Arena.unr on this page");
  await drop(page, join(folder, "Arena.unr"));
  await reload(page);
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("Arena.unr");
  expect(await regionsText(page)).toBe(saved);
  const out = classOf(folder, "Mine.toml");
  expect((await downloadBy(button(page, "Download the class"))).bytes.toString()).toBe(
    out.toString(),
  );
});

for (const [file, formats] of [
  ["Harbour.uc", ["CSV", "JSON", "Defaults"]],
  ["Sparks.ini", ["CSV", "JSON", "Defaults"]],
  ["Arena.t3d", ["CSV", "JSON", "OBJ"]],
  ["Mod", ["CSV"]],
] as const) {
  test(`${file} gives its planes as the command writes them`, async ({ page, folder }) => {
    for (const name of ["Harbour.uc", "Sparks.ini", "Ramp.csv"])
      cpSync(join(folder, name), join(folder, "Mod", name));
    await drop(page, join(folder, file));
    await press(page, "Table");
    await expect(page.getByRole("table")).toContainText("Z=1.0");
    for (const format of formats) {
      const { out } = uplane(folder, "import", file, "--format", format, "--engine", "ut2004");
      const { bytes } = await downloadBy(
        page.getByRole("group", { name: "Download the planes" }).getByText(format),
      );
      expect(bytes.toString(), format).toBe(out.toString());
    }
  });
}

test("a bad file gets the command's message, and all else stays", async ({ page, folder }) => {
  writeFileSync(
    join(folder, "CTF-Twins.unr"),
    readFileSync(join(folder, "Arena.unr")).subarray(0, 5000),
  );
  const [message = ""] = uplane(folder, "import", "CTF-Twins.unr").err.split("\n");
  expect(message).toContain("error[");
  await drop(page, join(folder, "CTF-Twins.unr"));
  await expect(page.getByRole("alert")).toContainText(message);
  await pickUnder(page, "FlagBase0");
  await expect(button(page, "Add zone Red Base")).toBeVisible();
  await expect(page.getByLabel("Name of OnLift")).toBeVisible();
});

test("an empty or broken regions file leaves the regions as they were", async ({
  page,
  folder,
}) => {
  for (const text of ["", "[[region"]) {
    writeFileSync(join(folder, "Bad.toml"), text);
    await drop(page, join(folder, "Bad.toml"));
    await expect(page.getByRole("alert")).toContainText(/error\[.*Bad.toml/);
    expect(await regionsText(page)).toBe(readFileSync(join(folder, "Places.toml"), "utf8"));
  }
});

test("a name from a file stays text", async ({ page, folder }) => {
  const name = "<img src=x onerror=alert(1)>";
  writeFileSync(join(folder, "Odd.csv"), `name,x,y,z,w\n${name},0,0,1,2\n`);
  await drop(page, join(folder, "Odd.csv"));
  await expect(page.getByRole("cell", { name })).toBeVisible();
  await expect(page.locator("img")).toHaveCount(0);
});

test("the policy refuses a request, and script that is not the page's own", async ({ context }) => {
  const page = await context.newPage();
  await page.goto(PAGE);
  const broken = await page.evaluate(async () => {
    const rules: string[] = [];
    addEventListener("securitypolicyviolation", (event) => rules.push(event.effectiveDirective));
    document.head.append(Object.assign(document.createElement("script"), { text: "1" }));
    await fetch("data:,").catch(() => undefined);
    await new Promise((resolve) => setTimeout(resolve, 200));
    return rules.sort();
  });
  expect(broken).toEqual(["connect-src", "script-src-elem"]);
});

test("the page carries the licences of uplane, its crates and its libraries", () => {
  const notices = readFileSync(fileURLToPath(PAGE), "utf8").split("</html>").at(-1);
  for (const name of [/^uplane v/m, /^encoding_rs v/m, /^rstar v/m, /preact/, /Apache License/]) {
    expect(notices).toMatch(name);
  }
});

test("with no WebGL, the plan takes the place of the 3D view", async ({ page }) => {
  await page.addInitScript(`{
    const usual = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? usual.call(this, kind) : null; };
  }`);
  await reload(page);
  await expect(button(page, "3D")).toBeDisabled();
  await settled(page);
  await pickUnder(page, "FlagBase1");
  await press(page, "Add hollow brush BlueRoom");
  await expect(page.getByLabel("Name of BlueRoom")).toBeVisible();
});
