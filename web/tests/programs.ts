import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is installed. */
export function onPath(...programs: string[]) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return programs.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
