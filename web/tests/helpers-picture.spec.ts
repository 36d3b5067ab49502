// The picture of a plane, a point and a ray. Expected figures are worked out by hand.

import { expect, type Locator, type Page } from "@playwright/test";
import { button, goTo, ROOT, settled, test, uplane } from "./support";

const handle = (page: Page, name: string): Locator => page.getByRole("application", { name });
const picture = (page: Page): Locator => page.getByRole("group", { name: "seen from the side" });
const words = (page: Page): Locator => page.getByRole("region", { name: "Explanation" });
const sum = (page: Page): Locator => page.getByRole("region", { name: "The sum" });
const calls = (page: Page): Locator =>
  page.getByRole("list", { name: "Calls" }).getByRole("listitem");

test.use({ hasTouch: true });
test.beforeEach(async ({ page }) => {
  await goTo(page, "Helpers");
  await button(page, "How planes work").click();
  await settled(page);
});

async function expectTheCommandToAgree(page: Page) {
  await settled(page);
  await expect(calls(page)).toHaveCount(6);
  for (const call of await calls(page).all()) {
    const expression = await call.locator("code").innerText();
    const { out } = uplane(ROOT, "eval", "--engine", "ut99", expression);
    expect(`${await call.locator("samp").textContent()}\n`, expression).toBe(out.toString());
  }
}

async function centreOf(target: Locator) {
  const box = await target.boundingBox();
  if (!box) throw new Error("the handle is not shown");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function dragTo(page: Page, name: string, to: { x: number; y: number }) {
  const from = await centreOf(handle(page, name));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

async function press(page: Page, name: string, key: string, times: number) {
  await handle(page, name).focus();
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
  await settled(page);
}

/** Where a place in the world is on the screen. The picture shows from -7 to 15 each way. */
async function onScreen(page: Page, x: number, z: number) {
  const frame = await picture(page).boundingBox();
  if (!frame) throw new Error("the picture is not shown");
  const unit = Math.min(frame.width, frame.height) / 22;
  const centre = await centreOf(picture(page));
  return { x: centre.x + (x - 4) * unit, y: centre.y - (z - 4) * unit };
}

async function dragToSpot(page: Page, name: string, x: number, z: number) {
  await dragTo(page, name, await onScreen(page, x, z));
}

function boxesOf(things: Locator) {
  return things.evaluateAll((elements) =>
    elements.map((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return { name: element.textContent, left, right, top, bottom };
    }),
  );
}

async function expectLabelsApart(page: Page) {
  const labels = await boxesOf(picture(page).locator(".label"));
  const handles = await boxesOf(picture(page).getByRole("application"));
  const clashes = labels.flatMap((one, index) =>
    [...labels.slice(index + 1), ...handles]
      .filter(({ left, right }) => left < one.right && one.left < right)
      .filter(({ top, bottom }) => top < one.bottom && one.top < bottom)
      .map(({ name }) => `${one.name} and ${name}`),
  );
  expect(labels.length).toBeGreaterThan(6);
  expect(clashes).toEqual([]);
}

/** The plane goes through (x, z), and its normal is so many degrees above the X axis. */
async function expectSidesNamed(page: Page, x: number, z: number, degrees: number) {
  const pivot = await onScreen(page, x, z);
  const angle = (degrees * Math.PI) / 180;
  const sideOf = (across: number, down: number): number =>
    Math.sign((across - pivot.x) * Math.cos(angle) + (pivot.y - down) * Math.sin(angle));
  for (const [text, side] of [
    ["front (+)", 1],
    ["back (−)", -1],
  ] as const) {
    const corners = (await boxesOf(picture(page).getByText(text))).flatMap((box) =>
      [box.left, box.right].flatMap((edge) => [sideOf(edge, box.top), sideOf(edge, box.bottom)]),
    );
    expect(corners, `${text} at ${x},${z} and ${degrees} degrees`).toEqual(Array(4).fill(side));
  }
}

async function expectDistance(page: Page, shown: string, result: RegExp, side: string) {
  await expect(picture(page).getByText(`distance = ${shown}`, { exact: true })).toBeVisible();
  await expect(calls(page).nth(0).locator("samp")).toHaveText(result);
  await expect(calls(page).nth(3).locator("samp")).toHaveText(side);
}

test("it opens on the ramp", async ({ page }) => {
  for (const text of ["W = 6", "distance = 2.5", "hit, T = 2", "front", "back", "origin"]) {
    await expect(picture(page)).toContainText(text);
  }
  await expectTheCommandToAgree(page);
});

test("a negative W is a walk against the normal", async ({ page }) => {
  await button(page, "Negative W").click();
  for (const text of ["W = -6", "6 against the normal", "distance = -2.5"]) {
    await expect(picture(page)).toContainText(text);
  }
  await expect(sum(page)).toContainText("(-0.6) × 9.5 + (-0.8) × 3.5 = -8.5");
  await expect(sum(page)).toContainText("-8.5 − (-6) = -2.5");
  await expect(sum(page)).toContainText("The point is 2.5 behind the plane.");
  await expect(words(page)).toContainText("W is negative, and the origin is in front");
  await expectTheCommandToAgree(page);
});

test("a long normal spoils distances, but not the side or the hit", async ({ page }) => {
  await button(page, "Long normal").click();
  for (const text of [
    "W = 12 = 2 × 6",
    "distance = 5",
    "2 × the true 2.5",
    "wrongly mirrored",
    "T = 2",
  ]) {
    await expect(picture(page)).toContainText(text);
  }
  await expect(sum(page)).toContainText("normal dot point = 1.2 × 9.5 + 1.6 × 3.5 = 17");
  await expect(sum(page)).toContainText("normal dot point − W = 17 − 12 = 5");
  await expect(sum(page)).toContainText("2 times the true distance, 2.5");
  const verdicts = ["wrong", "wrong", "wrong", "still right", "still right", "the cure"];
  await expect(calls(page)).toContainText(verdicts);
  await expectTheCommandToAgree(page);

  await button(page, "Normalize").click();
  await expect(calls(page).first()).toContainText("MakePlane(0.6,0,0.8,6)");
});

test("a parallel ray, a miss and a zero normal are explained", async ({ page }) => {
  for (const [example, sentence] of [
    ["Parallel", "The ray is parallel"],
    ["Miss", "The ray points away"],
    ["Zero normal", "not a plane at all"],
  ] as const) {
    await button(page, example).click();
    await expect(words(page)).toContainText(sentence);
    await expect(picture(page)).toContainText("no hit");
    await expectTheCommandToAgree(page);
  }
});

test("a parallel ray is called parallel however its normal is rounded", async ({ page }) => {
  await button(page, "Parallel").click();
  for (const length of ["0.3", "0.7", "1.5", "2.3", "3"]) {
    await page.getByRole("slider", { name: "Length of the normal" }).fill(length);
    await expect(words(page)).toContainText(`The normal is ${length} long`);
    await expect(words(page)).toContainText("The ray is parallel");
  }
});

test("the mouse moves and turns things, and they stay after a reload", async ({ page }) => {
  const pivot = await centreOf(handle(page, "Move the plane"));
  await dragTo(page, "Turn the plane", { x: pivot.x - 100, y: pivot.y });
  await expect(calls(page).first()).toContainText("MakePlane(0,0,1,6)");
  await expect(picture(page)).toContainText("distance = -2.5");

  await dragTo(page, "Aim the ray", await centreOf(handle(page, "Move the start")));
  await expect(words(page)).toContainText("Dir is zero");
  await dragTo(page, "Aim the ray", { x: 400, y: 200 });
  await dragTo(page, "Move the plane", { x: 150, y: 500 });
  await dragTo(page, "Turn the plane", { x: 333, y: 444 });
  await page.getByRole("slider", { name: "Length of the normal" }).fill("0.7");
  await expectTheCommandToAgree(page);

  const before = await calls(page).allTextContents();
  await page.reload();
  await expect(calls(page)).toHaveText(before);
});

test("the arrow keys and a finger move things", async ({ page }) => {
  await handle(page, "Move the point").press("ArrowUp");
  await expect(picture(page)).toContainText("distance = 2.9");
  await handle(page, "Turn the plane").press("ArrowLeft");
  await expect(calls(page).first()).toContainText("MakePlane(0.5,0,0.866,6.196");

  const from = await centreOf(handle(page, "Move the point"));
  const to = await centreOf(handle(page, "Move the start"));
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(calls(page).first()).toContainText("vect(-1,0,13)");
});

test("the picture and the calls agree about a point on a slope, or all but on it", async ({
  page,
}) => {
  // 0.6 * 7 + 0.8 * 2.25 is 6, but in floats it is one step more, which is 2 ** -21.
  await dragToSpot(page, "Move the point", 7, 2.25);
  await expectDistance(page, "0.00000048", /^0\.000000476/, "1");
  await expect(sum(page)).toContainText("Only rounding puts the point in front");

  // At 60 degrees the normal is (0.5,0,0.866), and W is 1 + 5.196.
  await press(page, "Turn the plane", "ArrowLeft", 1);
  await dragToSpot(page, "Move the point", 2, 6);
  await expectDistance(page, "0", /^0\.0$/, "0");

  // 0.5 * 8.5 + 0.866 * 2.25 - 6.196 = 0.0025, and as much behind on the other side of the pivot.
  await dragToSpot(page, "Move the point", 8.5, 2.25);
  await expectDistance(page, "0.0025", /^0\.002(49|50)/, "1");
  await dragToSpot(page, "Move the point", -4.5, 9.75);
  await expectDistance(page, "-0.0025", /^-0\.002(49|50)/, "-1");
});

test("labels stay apart in every example", async ({ page }) => {
  for (const example of await page
    .getByRole("group", { name: "Examples" })
    .getByRole("button")
    .all()) {
    await example.click();
    await expect(example).toHaveAttribute("aria-pressed", "true");
    await settled(page);
    await expectLabelsApart(page);
  }
});

test("front and back keep their sides as the plane goes through the origin", async ({ page }) => {
  for (const step of [2, 1, 0.25, 0, -0.25, -1, -3, -5]) {
    await dragToSpot(page, "Move the plane", step, step);
    await expectSidesNamed(page, step, step, 53.13);
    await expectLabelsApart(page);
  }
});

test("in many scenes the sides are right, labels are apart and the calls agree", async ({
  page,
}) => {
  test.slow();
  let seed = 1998;
  const below = (limit: number): number => (seed = (seed * 48271) % 2147483647) % limit;
  for (let count = 0; count < 16; count++) {
    await button(page, "Ramp").click();
    // The ramp's 53.13 degrees count as 55, and each press adds 5.
    const turns = 1 + below(36);
    const way = below(2) ? 1 : -1;
    await press(page, "Turn the plane", way > 0 ? "ArrowLeft" : "ArrowRight", turns);
    // Two units from the edge, there is room for the name of each side.
    const [x, z] = [below(73) / 4 - 5, below(73) / 4 - 5];
    await dragToSpot(page, "Move the plane", x, z);
    await dragToSpot(page, "Move the point", below(85) / 4 - 6.5, below(85) / 4 - 6.5);
    await page.getByRole("slider").fill(String(below(2) ? 1 : (1 + below(30)) / 10));
    await settled(page);
    await expectSidesNamed(page, x, z, 55 + 5 * turns * way);
    await expectLabelsApart(page);

    const label = await picture(page).getByText("distance = ").textContent();
    const shown = Number(label?.replace("distance = ", ""));
    const [distance, , , side] = (await calls(page).locator("samp").allTextContents()).map(Number);
    expect(Math.abs(shown - Number(distance))).toBeLessThan(0.00501);
    expect(Math.sign(shown)).toBe(side);
  }
});
