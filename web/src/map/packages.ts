// The packages that maps take their static meshes from. A game has gigabytes of them, so each is only
// read, and kept, once a map names it.

import { signal } from "@preact/signals";
import { kept } from "../shared/kept";
import { type Found, read, type Upload } from "../shared/uploads";
import { baseName } from "../shared/words";

/** Those that have been read, each under its bare name. */
export const packages = kept<Upload[]>("the packages of meshes", []);

/** Those that were dropped in this visit, by their names in lower case. */
const offered = signal(new Map<string, Found>());

function keyOf({ name }: { name: string }): string {
  return baseName(name).toLowerCase();
}

function isAmong(file: { name: string }, names: string[]): boolean {
  return names.some((name) => keyOf(file).replace(/\.[^.]*$/, "") === name.toLowerCase());
}

export function isMeshPackage({ name }: Found): boolean {
  return /\.usx$/i.test(name);
}

/** Compiled script may hold meshes too. */
export function mayHoldMeshes(file: Found): boolean {
  return isMeshPackage(file) || /\.u$/i.test(file.name);
}

export function anyAmong(files: Found[], names: string[]): boolean {
  return files.some((file) => isAmong(file, names));
}

export function offer(files: Found[]): void {
  const fresh = files.map((file) => [keyOf(file), { ...file, name: baseName(file.name) }] as const);
  offered.value = new Map([...offered.value, ...fresh]);
}

/** The packages with those names, as far as they are at hand. One that is on offer replaces its old self. */
export async function gather(names: string[]): Promise<Upload[]> {
  const wanted = [...offered.value.values()].filter((file) => isAmong(file, names));
  if (wanted.length > 0) {
    offered.value = new Map([...offered.value].filter(([, file]) => !wanted.includes(file)));
    const fresh = await read(wanted, []);
    const isOld = (old: Upload): boolean => fresh.some((own) => keyOf(own) === keyOf(old));
    packages.value = [...packages.value.filter((old) => !isOld(old)), ...fresh];
  }
  return packages.value.filter((file) => isAmong(file, names));
}

export function forgetPackages(): void {
  if (packages.value.length > 0) packages.value = [];
}
