// Choosing helpers, and taking their script away.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { button, downloadBy, goTo, settled, test, uplane, upset } from "./support";

const EXAMPLE = "classic,MakePlane,RayHitPlane";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ page }) => goTo(page, "Helpers"));

const tick = (page: Page, name: string): Locator =>
  page.getByRole("checkbox", { name, exact: true });
const field = (page: Page, name: string): Locator =>
  page.getByRole("textbox", { name, exact: true });

async function copiedBy(page: Page, name: string) {
  await settled(page);
  await button(page, name).click();
  await expect(button(page, "Copied")).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("the example can be copied as a class, or as functions", async ({ page, folder }) => {
  const command = ["generate", "--engine", "ut99", "--only", EXAMPLE];
  expect(await copiedBy(page, "Copy the class")).toBe(uplane(folder, ...command).out.toString());
  await button(page, "Only the functions").click();
  const functions = uplane(folder, ...command, "--inline").out.toString();
  expect(await copiedBy(page, "Copy the functions")).toBe(functions);
});

for (const game of ["ut99", "ut2004", "udk"]) {
  test(`the zip for ${game} holds what the command writes`, async ({ page, folder }) => {
    await page.getByRole("combobox", { name: "Game" }).selectOption(game);
    await button(page, "All").click();
    await field(page, "Package").fill("MyMod");
    await field(page, "Class").fill("Geo");
    await tick(page, "Add a self-test").check();
    await settled(page);
    const zip = await downloadBy(button(page, "Download the zip"));
    const files = unzipSync(zip.bytes);

    const options = ["--out", "out", "--package", "MyMod", "--class", "Geo", "--self-test"];
    const { out, err } = uplane(folder, "generate", "--engine", game, ...options);
    const written = readdirSync(join(folder, "out/MyMod/Classes"));
    const paths = written.map((name) => `MyMod/Classes/${name}`);
    expect(zip.name).toBe("MyMod.zip");
    expect(Object.keys(files)).toEqual([...paths, "How to build MyMod.txt"]);
    for (const path of paths) {
      expect(Buffer.from(files[path] ?? [])).toEqual(readFileSync(join(folder, "out", path)));
    }

    const steps = (out.toString() + err).split("To build it:\n")[1] ?? "no steps";
    const advice = strFromU8(files["How to build MyMod.txt"] ?? new Uint8Array());
    expect(advice).toBe(`To build it:\n${steps}`.replaceAll("\n", "\r\n"));
    await expect(page.getByRole("region", { name: "The package" })).toContainText(steps);
  });
}

test("a helper brings along what it calls", async ({ page, folder }) => {
  await button(page, "None").click();
  await expect(page.getByText("Tick a helper to see its script.")).toBeVisible();
  await expect(button(page, "Download the zip")).toBeDisabled();

  await tick(page, "BoxPlaneSide").check();
  const row = page.getByRole("listitem").filter({ has: tick(page, "PlaneSide") });
  await expect(row).toContainText("Comes along with BoxPlaneSide");
  await tick(page, "ray").check();
  const { out } = uplane(folder, "generate", "--engine", "ut99", "--only", "BoxPlaneSide,ray");
  expect(await copiedBy(page, "Copy the class")).toBe(out.toString());
});

test("a helper can be found, and choosing it scrolls to it", async ({ page }) => {
  await button(page, "All").click();
  await page.getByRole("searchbox", { name: "Filter the helpers" }).fill("CULLS");
  await expect(tick(page, "MakePlane")).toBeHidden();
  await page.getByRole("button", { name: /^HullCullsSphere/ }).click();
  const declaration = "bool HullCullsSphere(";
  await expect(page.getByRole("region", { name: "Description" })).toContainText(declaration);
  const script = field(page, "Script of the helpers");
  await expect(script.getByText(declaration)).toBeInViewport();

  await script.press("x");
  await expect(script).toHaveAttribute("aria-readonly", "true");
});

test("a bad name gets the command's message", async ({ page, folder }) => {
  const alert = page.getByRole("region", { name: "The package" }).getByRole("alert");
  for (const [label, name] of [
    ["Class", "Pawn"],
    ["Class", "<b>"],
    ["Package", "Engine"],
  ] as const) {
    await field(page, label).fill(name);
    const { err } = uplane(
      folder,
      "generate",
      "--engine",
      "ut99",
      `--${label.toLowerCase()}`,
      name,
    );
    await expect(alert).toContainText(err.split("\n")[0]?.split(": ").at(-1) ?? "no message");
    await expect(alert).toContainText(name);
    await expect(button(page, "Download the zip")).toBeDisabled();
  }
});

test("the choice survives a reload", async ({ page }) => {
  await tick(page, "sphere").check();
  await field(page, "Class").fill("Geo");
  const before = await copiedBy(page, "Copy the class");
  await page.reload();
  await expect(tick(page, "sphere")).toBeChecked();
  expect(await copiedBy(page, "Copy the class")).toBe(before);
});

test("under a filter, only what is shown is ticked, but None unticks everything", async ({
  page,
}) => {
  const filter = page.getByRole("searchbox", { name: "Filter the helpers" });
  await filter.fill("HullCullsSphere");
  await button(page, "Tick 1 shown").click();
  // The example has five.
  await expect(page.getByText(/^6 of \d+ ticked/)).toBeVisible();

  await button(page, "None").click();
  await filter.clear();
  await expect(page.getByText(/^0 of \d+ ticked$/)).toBeVisible();
  await expect(tick(page, "MakePlane")).not.toBeChecked();
});

test("a dozen presses of Tab lead from the filter to the zip", async ({ page }) => {
  await page.getByRole("searchbox", { name: "Filter the helpers" }).focus();
  // All, None, the list, the description, two forms, Copy, the script, two names and the self-test.
  for (let stop = 0; stop < 11; stop++) await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await expect(button(page, "Download the zip")).toBeFocused();
});

test("the arrow keys move in the list, and Tab comes back to the same place", async ({ page }) => {
  const boxes = page.getByRole("toolbar", { name: "Helpers to tick" }).getByRole("checkbox");
  await button(page, "None").press("Enter");
  for (const [key, box] of [
    ["Tab", boxes.first()],
    ["End", boxes.last()],
    ["ArrowDown", boxes.last()],
    ["Home", boxes.first()],
    ["ArrowDown", boxes.nth(1)],
    ["ArrowDown", boxes.nth(2)],
    ["ArrowUp", boxes.nth(1)],
  ] as const) {
    await page.keyboard.press(key);
    await expect(box).toBeFocused();
    await expect(box).toBeInViewport();
  }
  for (const key of ["Tab", "Shift+Tab", "Space"]) await page.keyboard.press(key);
  await expect(boxes.nth(1)).toBeChecked();

  await page.getByRole("searchbox", { name: "Filter the helpers" }).fill("HullCullsSphere");
  await button(page, "None").press("Tab");
  await expect(tick(page, "hull")).toBeFocused();
});

test("the keyboard scrolls a long description", async ({ page }) => {
  const description = page.getByRole("region", { name: "Description" });
  const scrolled = (): Promise<number> => description.evaluate(({ scrollTop }) => scrollTop);
  await page.getByRole("button", { name: /^SegmentHitCylinder/ }).click();
  await page.keyboard.press("Tab");
  await expect(description).toBeFocused();
  await page.keyboard.press("End");
  await expect.poll(scrolled).toBeGreaterThan(0);
});

test("the zip has a name that was typed just before it", async ({ page }) => {
  await upset(page, "writeHelpers", "late");
  await field(page, "Package").fill("Sudden");
  expect((await downloadBy(button(page, "Download the zip"))).name).toBe("Sudden.zip");
});
