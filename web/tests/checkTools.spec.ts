import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { editor, findings, open, showFile, typeAt, workOut } from "./checkSupport.ts";
import {
  button,
  downloadBy,
  drop,
  goTo,
  press,
  ROOT,
  test,
  uplane,
  write,
  reload,
} from "./support.ts";

const ROCKET = `class Rocket extends Projectile;
function float Jolt(out float Part)
{
	Part = FRand();
	Log("jolt" @ Part);
	Velocity.Z += Part;
	PlaySound(ImpactSound);
	return 1 / (Part - 0.5);
}
function vector Damped(vector V, vector N, float Keep) { return Keep * (V - 2 * (V dot N) * N); }
`;

async function expectShown(page: Page, label: string, text: string) {
  await expect.poll(() => page.getByLabel(label, { exact: true }).textContent()).toBe(text);
}

function evaluate(folder: string, ...words: string[]) {
  return uplane(folder, "eval", "--engine=ut99", ...words);
}

/** The page shows a call where the command shows a command, and once if it is the same for both versions. */
function report(folder: string, ...words: string[]) {
  const text = uplane(folder, "compare", "--engine=ut99", ...words).out.toString();
  const calls = text.replace(/uplane eval (.*) "(.*)"/g, (_, options: string, call: string) => {
    const settings = [...options.matchAll(/--set "(.*?)"/g)].map(([, setting]) => setting);
    return settings.length > 0 ? `${call} with ${settings.join(", ")}` : call;
  });
  return calls.replace(/^(.+\n)\1/m, "$1");
}

test.beforeEach(({ page }) => goTo(page, "Check"));

test("a package that is dropped later does not change the class that runs", async ({
  page,
  folder,
}) => {
  await open(page, "Rocket.uc", write(folder, "Rocket.uc", ROCKET));
  await open(page, "Rocket.uc", join(ROOT, "tests/fixtures/compiled/Marina.u"));
  await button(page, "Work out").click();
  await page.getByLabel("Expression").fill("Damped(vect(1,0,-2), vect(0,0,1), 2)");
  await button(page, "Work it out").click();
  await expectShown(page, "Result", "(X=2.0,Y=0.0,Z=4.0)");
  await expect(page.getByText("This ran in the class Rocket.")).toBeVisible();
});

test("a pasted class is saved under its own name", async ({ page }) => {
  await button(page, "New file").click();
  await expect(editor(page)).toBeFocused();
  await page.keyboard.insertText("class Marker extends Actor;");
  expect((await downloadBy(button(page, "Download"))).name).toBe("Marker.uc");
});

test("each tool shows something of the example", async ({ page, folder }) => {
  await button(page, "Work out").click();
  await button(page, "Work it out").click();
  await expectShown(page, "Result", "164.0");
  await button(page, "Compare").click();
  await button(page, "Compare them").click();
  const both = report(folder, "OldMod.uc", "--as=DistToPlane=PlaneDistanceToPoint");
  await expectShown(page, "Report", both.slice(both.indexOf("DistToPlane")));
  await button(page, "Work out this call").click();
  await expectShown(page, "Result", "2.0");
});

test("a call from Compare leaves the user's own fields alone", async ({ page }) => {
  await workOut(page, "1 + 2");
  await page.getByLabel("Variables to set").fill("Mine=5");
  await press(page, "Compare");
  await press(page, "Compare them");
  await press(page, "Work out this call");
  await expect(page.getByLabel("Expression")).toHaveValue(/^DistToPlane/);
  await press(page, "Back to your own");
  await expect(page.getByLabel("Expression")).toHaveValue("1 + 2");
  await expect(page.getByLabel("Variables to set")).toHaveValue("Mine=5");
});

test("working out follows its advice, and gives test vectors", async ({ page, folder }) => {
  await open(page, "Rocket.uc", write(folder, "Rocket.uc", ROCKET), join(folder, "Sparks.ini"));
  await button(page, "Work out").click();
  await page.getByLabel("Expression").fill("Jolt(P)");
  await page.getByLabel("Variables to set").fill("Velocity=(Z=2)");
  await button(page, "Work it out").click();
  await button(page, "Give the result of FRand").click();
  await page.keyboard.type("0.5");
  await button(page, "Work it out").click();
  const options = ["--script=Rocket.uc", "--set=Velocity=(Z=2)", "--stub=FRand=0.5"];
  const { out, err } = evaluate(folder, ...options, "Jolt(P)");
  await expectShown(page, "Result", out.toString().trimEnd());
  await expectShown(page, "Log", err.split("\n")[0] ?? "");
  await expect(page.getByText("warning[division-by-zero]")).toBeVisible();

  await reload(page);
  await page.getByText("Test vectors", { exact: true }).click();
  await page.getByLabel("Function to call").fill("Damped");
  await page.getByLabel("Fixed parameters").fill("Keep=2");
  await page.getByLabel("Seed").fill("7");
  const vectors = evaluate(
    folder,
    ...options,
    "--cases=100",
    "--seed=7",
    "--fixed=Keep=2",
    "Damped",
  );
  const saved = await downloadBy(button(page, "Download test vectors"));
  expect(saved).toEqual({ name: "Damped.jsonl", bytes: vectors.out });
});

test("a spare parameter is fixed, and a long comparison is stopped", async ({ page, folder }) => {
  await open(page, "Rocket.uc", write(folder, "Rocket.uc", ROCKET));
  await button(page, "Compare").click();
  await page.getByLabel("Your function").selectOption("Rocket.Damped");
  await page
    .getByRole("combobox", { name: "Helper", exact: true })
    .selectOption("PlaneReflectVector");
  await button(page, "Compare them").click();
  await button(page, "Give a value for Keep").click();
  await page.keyboard.type("1");
  await button(page, "Compare them").click();
  const expected = report(folder, "Rocket.uc", "--as=Damped=PlaneReflectVector", "--fixed=Keep=1");
  await expectShown(page, "Report", expected);

  await page.getByText("Variables, state and inputs").click();
  await page.getByLabel("Inputs to try").fill("100000000");
  await button(page, "Compare them").click();
  await button(page, "Findings").click();
  await page.getByRole("textbox", { name: "Script" }).press("Control+End");
  await page.keyboard.insertText("function float F(plane P) { return P dot P; }");
  await expect(findings(page).first()).toContainText("plane-dot");
  await button(page, "Stop").click();
  await expect(page.locator("footer")).toHaveAttribute("aria-busy", "false");
});

test("two versions are compared, and each call is worked out", async ({ page, folder }) => {
  await open(page, "Shell.uc", join(folder, "edited/Shell.uc"));
  await button(page, "Compare").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Add a version…").click(),
  ]);
  await chooser.setFiles(join(folder, "Shell.uc"));
  await expect(page.getByRole("combobox", { name: "Version", exact: true })).toHaveValue(
    "Shell.Rebound",
  );
  await button(page, "Compare them").click();
  const expected = report(folder, "edited/Shell.uc", "--script=Shell.uc", "--as=Rebound=Rebound");
  await expectShown(page, "Report", expected.replace("in Shell.uc", "in Shell (2).uc"));
  await button(page, "Work out this call").click();
  await expectShown(page, "Result", "Velocity = (X=3.0,Y=-4.0,Z=3.0)");
  await button(page, "Compare").click();
  await button(page, "Work out the other version’s").click();
  await expectShown(page, "Result", "Velocity = (X=3.0,Y=0.0,Z=3.0)");

  await typeAt(page, "Home", "// Mine\n");
  await button(page, "Compare").click();
  await page.getByLabel("Compare it with").selectOption("Before your changes/Shell (2).uc");
  await button(page, "Compare them").click();
  await expect(page.getByLabel("Report")).toContainText("identical in 2000 cases");
});

for (const classes of ["Classes/", ""]) {
  test(`the shown class runs with its own package's parent, in Mods/B/${classes}`, async ({
    page,
    folder,
  }) => {
    for (const [mod, sign] of [
      ["A", "1"],
      ["B", "-1"],
    ]) {
      const base = `class Base extends Object; function float Sign() { return ${sign}; }`;
      const child = `class Child extends Base;
function float Dist(plane P, vector V) { return Sign() * (P.X * V.X + P.Y * V.Y + P.Z * V.Z - P.W); }`;
      write(folder, `Mods/${mod}/${classes}Base.uc`, base);
      write(folder, `Mods/${mod}/${classes}Child.uc`, child);
    }
    await drop(page, join(folder, "Mods"));
    for (const [mod, distance, verdict] of [
      ["B", "-3.0", /: different/],
      ["A", "3.0", /: (identical|equal)/],
    ] as const) {
      await showFile(page, `Mods/${mod}/${classes}Child.uc`);
      await expect(await workOut(page, "Dist((Z=1,W=2), vect(0,0,5))")).toHaveText(distance);
      await press(page, "Compare");
      await press(page, "Compare them");
      await expect(page.getByLabel("Report")).toContainText(verdict);
    }
  });
}

test("working out follows the class of a package that is shown", async ({ page }) => {
  await drop(page, join(ROOT, "tests/fixtures/compiled/Marina.u"));
  const choice = page.getByLabel("Class in the package");
  const names = await choice
    .locator("option")
    .evaluateAll((all) => all.map((one) => one.getAttribute("value")));
  expect(names.length).toBeGreaterThan(1);
  for (const name of names) {
    await choice.selectOption(name);
    await workOut(page, "1");
    await expect(page.getByText("This ran in the class")).toContainText(
      name?.split(/[/.]/).at(-2) ?? "none",
    );
  }
});

test("an effect shows its values", async ({ page, folder }) => {
  const code = "class Mine extends Actor; function Arm(float Wait) { SetTimer(Wait * 2, true); }";
  await drop(page, write(folder, "Mine.uc", code));
  await expect(await workOut(page, "Arm(1.5)")).toContainText("as: SetTimer(3.0, true)");
});

test("unproven lines are listed, marked in the editor, and settled by the advice", async ({
  page,
  folder,
}) => {
  const code = (gain: string) => `class Pad extends Actor;
function float Push(float Speed, bool bHard)
{
	if (bHard)
		return Speed * ${gain};
	return Speed;
}`;
  await drop(page, write(folder, "Pad.uc", code("2")));
  await editor(page).fill(code("3"));
  await press(page, "Compare");
  await page.getByLabel("Compare it with").selectOption("Before your changes/Pad.uc");
  await page.getByLabel("Fixed parameters").fill("bHard=false");
  await press(page, "Compare them");
  await expect(page.getByLabel("Report")).toContainText("unproven");
  await expect(page.locator(".cm-lintRange")).toContainText(["return Speed * 3;"]);
  await page
    .getByLabel("Unproven lines")
    .getByRole("button", { name: /^Pad.uc:5/ })
    .click();
  await expect
    .poll(() => page.evaluate(() => getSelection()?.toString()))
    .toBe("return Speed * 3;");
  await press(page, "Let bHard vary");
  await press(page, "Compare them");
  await expect(page.getByLabel("Report")).toContainText("different");
  await expect(page.locator(".cm-lintRange")).toHaveCount(0);
});

for (const inside of ["", "Classes/", "Mod/Classes/"]) {
  test(`a change to a parent counts against the class as it was, in /${inside}`, async ({
    page,
    folder,
  }) => {
    const base = (value: number) =>
      `class Base extends Object; function int G() { return ${value}; }`;
    const paths = [
      write(folder, `${inside}Base.uc`, base(1)),
      write(
        folder,
        `${inside}Kid.uc`,
        "class Kid extends Mid; function int F() { return G() + 10; }",
      ),
      write(folder, `${inside}Mid.uc`, "class Mid extends Base;"),
    ];
    await drop(page, ...(inside ? [join(folder, inside.split("/")[0] ?? "")] : paths));
    await editor(page).fill(base(5));
    await showFile(page, `${inside}Kid.uc`);
    await press(page, "Compare");
    await page.getByLabel("Compare it with").selectOption(`Before your changes/${inside}Kid.uc`);
    await press(page, "Compare them");
    await expect(page.getByLabel("Report")).toContainText(
      /different[^]*yours: +15[^]*reference: +11/,
    );
  });
}
