import { expect, type Page } from "@playwright/test";
import { drop, press, settled } from "./support.ts";

export const editor = (page: Page) => page.getByRole("textbox", { name: "Script" });

export const findings = (page: Page) =>
  page.getByRole("list", { name: "Findings" }).getByRole("listitem");

export const fileRows = (page: Page) =>
  page.getByRole("region", { name: "Files" }).getByRole("listitem");

/** Drops files, and waits until the one of that name is in the editor. */
export async function open(page: Page, shown: string, ...paths: string[]) {
  await drop(page, ...paths);
  await expect(page.getByLabel("File name")).toHaveValue(shown);
  await settled(page);
}

export async function typeAt(page: Page, key: "Home" | "End", text: string) {
  await editor(page).press(`Control+${key}`);
  await page.keyboard.insertText(text);
  await settled(page);
}

export async function showFile(page: Page, path: string) {
  await fileRows(page).getByTitle(path, { exact: true }).click();
  await settled(page);
}

export async function workOut(page: Page, expression: string) {
  await press(page, "Work out");
  await page.getByLabel("Expression").fill(expression);
  await press(page, "Work it out");
  return page.getByLabel("Result", { exact: true });
}
