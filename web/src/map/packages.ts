// The packages that maps take their static meshes from. A game has gigabytes of them, so each is only
// read, and kept, once a map names it.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { kept } from "../kept/kept";
import { baseName, isSameName } from "../shared/paths";
import { read, type Sorted, UPLOAD } from "../shared/uploads";
import type { Upload } from "../worker/types";

/** Those that have been read, each under its bare name. */
const packages = kept("map.packages", v.array(UPLOAD), []);

/** Those that were dropped in this visit and have not been read, by their names in lower case. */
const offered = new Map<string, Sorted>();

/** Counts the drops of packages that the map which is shown has a use for. */
export const supplies = signal(0);

/** `needs` are the names of packages, with no extension. */
export function isNeeded({ name }: { name: string }, needs: string[]): boolean {
  return needs.some((need) => isSameName(baseName(name).replace(/\.[^.]*$/, ""), need));
}

/** Each replaces its old self. */
export function offer(files: Sorted[], needs: string[]): void {
  for (const file of files)
    offered.set(baseName(file.name).toLowerCase(), { ...file, name: baseName(file.name) });
  const current = packages.value.filter(({ name }) => !offered.has(name.toLowerCase()));
  if (current.length < packages.value.length) packages.value = current;
  if (files.some((file) => isNeeded(file, needs))) supplies.value++;
}

/** The packages with those names, as far as they are at hand. */
export async function gather(needs: string[]): Promise<Upload[]> {
  const wanted = [...offered.values()].filter((file) => isNeeded(file, needs));
  if (wanted.length > 0) {
    const fresh = await read(wanted);
    for (const { name } of wanted) offered.delete(name.toLowerCase());
    packages.value = [
      ...packages.value.filter((old) => !fresh.some(({ name }) => name === old.name)),
      ...fresh,
    ];
  }
  return packages.value.filter((file) => isNeeded(file, needs));
}

export function forgetPackages(): void {
  if (packages.value.length > 0) packages.value = [];
}
