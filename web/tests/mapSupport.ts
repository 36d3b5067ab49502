// What the tests of the Map part share.

import type { Page } from "@playwright/test";
import { button, downloadBy, settled, uplane } from "./support";

export async function fill(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

export async function regionsText(page: Page) {
  return (await downloadBy(button(page, "Save the regions file"))).bytes.toString();
}

/** Centres the view on an actor, and picks the surface in the middle with the keyboard. */
export async function pickUnder(page: Page, actor: string) {
  await fill(page, "Find", actor);
  await page.getByRole("application").press("Enter");
  await settled(page);
}

/** What the command makes of a regions file. */
export function classOf(folder: string, regions: string, game = "ut99") {
  return uplane(folder, "import", regions, "--engine", game, "--format", "uc", "--class", "Places")
    .out;
}
