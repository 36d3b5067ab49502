// The names of dropped files. A browser tells no more of a path than what lies in the folder that was dropped.

/** Without its folders. */
export function baseName(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1);
}

/** With the `/` at its end, or nothing for a file that came alone. */
export function folderOf(name: string): string {
  return name.slice(0, name.lastIndexOf("/") + 1);
}

/** The folder that was dropped, or else the file itself. */
export function rootOf(name: string): string {
  return name.split("/", 1)[0] ?? name;
}

export function isInFolder(name: string): boolean {
  return name.includes("/");
}

export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Whether the name is that path, or lies in it. A package holds its classes as a folder does. */
export function isUnder(path: string, name: string): boolean {
  return name === path || name.startsWith(`${path}/`);
}

/** Where a path leads that is written in the file of that name. */
export function resolved(from: string, path: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of path.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The order in which the command goes through a folder. */
export function byPath(a: { name: string }, b: { name: string }): number {
  const [first, second] = [a.name.replaceAll("/", "\0"), b.name.replaceAll("/", "\0")];
  return Number(first > second) - Number(first < second);
}

/** As in `Rocket (edited).uc`. */
export function labelled(name: string, label: string): string {
  return name.replace(/(\.[^./]*)?$/, (extension) => ` (${label})${extension}`);
}

/** That name, with a number in it if it is taken. */
export function freeName(name: string, taken: string[]): string {
  let free = name;
  for (let number = 2; taken.some((other) => isSameName(other, free)); number++) {
    free = labelled(name, String(number));
  }
  return free;
}

/** The name without what {@link freeName} adds. */
export function unnumbered(name: string): string {
  return name.replace(/ \(\d+\)(?=(\.[^./]*)?$)/, "");
}
