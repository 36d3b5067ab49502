// How soon the findings follow a keystroke. To time a real mod as well, set MOD to its folders and
// packages, written as PATH is, and GAME to its game.

import { delimiter } from "node:path";
import { expect, type Page } from "@playwright/test";
import { editor, findings, open } from "../tests/checkSupport.ts";
import { drop, goTo, settled, test, write } from "../tests/support.ts";

const KEYSTROKES = 20;

/** Ten lines. One in ten of these functions has a finding. */
const longFunction = (number: number) => `function float Height${number}(plane P, vector Spot)
{
	local vector N;

	N = P;
	if (VSize(N) < 0.001)
		return Spot.Z * ${number}.0;
	return (${number % 10 === 0 ? "P" : "N"} dot Spot) - P.W;
}

`;

interface Times {
  letter: number;
  findings: number;
}

/** Milliseconds from the next keystroke to the frames that show it, and its findings. */
function timesOfNextKey(): Promise<Times> {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const listed = () => document.querySelector(".findings")?.textContent;
  return new Promise((done) => {
    const before = listed();
    const time = async ({ timeStamp }: Event) => {
      await frame();
      const letter = performance.now() - timeStamp;
      while (listed() === before) await frame();
      done({ letter, findings: performance.now() - timeStamp });
    };
    addEventListener("keydown", (event) => void time(event), { once: true, capture: true });
  });
}

/** Each keystroke makes or mends a syntax error. */
async function measure(page: Page, title: string) {
  await expect(page.getByText(/findings? here/)).toBeVisible();
  await editor(page).press("Control+Home");
  const all: Times[] = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    const times = page.evaluate(timesOfNextKey);
    await settled(page);
    await page.keyboard.press(count % 2 === 0 ? "%" : "Backspace");
    all.push(await times);
  }
  for (const what of ["letter", "findings"] as const) {
    const sorted = all.map((times) => Math.round(times[what])).sort((a, b) => a - b);
    console.log(
      `${title}, ${what}: median ${sorted[KEYSTROKES / 2]} ms, slowest ${sorted.at(-1)} ms`,
    );
  }
}

test.beforeEach(({ page }) => goTo(page, "Check"));

test("typing in a class of 2,000 lines", async ({ page, folder }) => {
  const functions = Array.from({ length: 200 }, (_, number) => longFunction(number));
  const text = `class Long extends Object;\n${functions.join("")}`;
  await open(page, "Long.uc", write(folder, "Long.uc", text.replaceAll("\n", "\r\n")));
  await expect(findings(page)).toHaveCount(20);
  await measure(page, "A class of 2,000 lines");
});

test("typing in a whole mod", async ({ page }) => {
  const { MOD = "", GAME = "ut99" } = process.env;
  test.skip(MOD === "", "MOD is not set");
  await page.getByLabel("Game").selectOption(GAME);
  await drop(page, ...MOD.split(delimiter));
  await expect(page.getByLabel("File name")).not.toHaveValue("OldMod.uc");
  await settled(page);
  await measure(page, "A whole mod");
});
