// Which open files a drop replaces. A browser does not tell where a file came from, so this goes by names.

import type { Upload } from "../worker/types";
import { baseName, freeName, isSameName, isUnder, rootOf, unnumbered } from "./paths";

/** What the user has said, after the page had judged otherwise. */
export type Ruling = "replace" | "keep both";

export interface Replacement {
  /** The dropped files, under the names that they are to have. */
  added: Upload[];
  replaced: Upload[];
  /** The paths of the files and folders that they replace. */
  places: string[];
  /** The names given to those that were kept apart from a namesake. */
  keptApart: string[];
}

/** Where several open files could be meant, `shown` names the one that is. */
export function replacement(
  open: Upload[],
  dropped: Upload[],
  shown = "",
  ruling?: Ruling,
): Replacement {
  const result: Replacement = { added: [], replaced: [], places: [], keptApart: [] };
  for (const [root, files] of byRoot(dropped)) {
    const left = open.filter((file) => !result.replaced.includes(file));
    const namesakes = pathsNamed(root, left);
    const place =
      ruling === "keep both"
        ? undefined
        : (oldSelf(root, files, left, shown) ?? (ruling && namesakes[0]));
    // A file or a folder that came alone before may come again inside a larger folder.
    const inside = [...byRoot(left)].filter(([old, own]) =>
      oldSelf(unnumbered(old), own, files, ""),
    );
    const places = place ? [place] : ruling === "keep both" ? [] : inside.map(([old]) => old);
    const taken = [...left, ...result.added].map(({ name }) => rootOf(name));
    const name = place ?? freeName(root, taken);
    result.added.push(
      ...files.map((file) => ({ ...file, name: name + file.name.slice(root.length) })),
    );
    result.replaced.push(...left.filter((file) => places.some((path) => isUnder(path, file.name))));
    result.places.push(...places);
    if (places.length === 0 && namesakes.length > 0) result.keptApart.push(name);
  }
  return result;
}

function byRoot(files: Upload[]): Map<string, Upload[]> {
  return Map.groupBy(files, ({ name }) => rootOf(name));
}

/** The paths of the files and folders, however deep, that have this name. */
function pathsNamed(name: string, files: Upload[]): string[] {
  const paths = files.flatMap((file) =>
    file.name.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/")),
  );
  const isNamesake = (path: string): boolean =>
    [baseName(path), unnumbered(baseName(path))].some((own) => isSameName(own, name));
  return [...new Set(paths)].filter(isNamesake);
}

/** Most mods have a `Classes` folder, so a folder is an old self only if the two share most of their files. */
function oldSelf(root: string, files: Upload[], open: Upload[], shown: string): string | undefined {
  const inside = (path: string, { name }: Upload): string => name.slice(path.length).toLowerCase();
  const own = new Set(files.map((file) => inside(rootOf(file.name), file)));
  const candidates = pathsNamed(root, open).flatMap((path) => {
    const old = open.filter(({ name }) => isUnder(path, name));
    const shared = old.filter((file) => own.has(inside(path, file))).length;
    const score = 4 * shared + 2 * Number(isSameName(path, root)) + Number(isUnder(path, shown));
    const isSame =
      2 * shared > Math.min(old.length, own.size) && 2 * shared >= Math.max(old.length, own.size);
    return isSame ? [{ path, score }] : [];
  });
  const [best, second] = candidates.sort((a, b) => b.score - a.score);
  return best?.score === second?.score ? undefined : best?.path;
}
