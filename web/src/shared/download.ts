import { strToU8, zipSync } from "fflate";
import type { PackageSources } from "../../generated/uplane";

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Its classes in their folders, and the steps to build them, as a zip. */
export function downloadPackage({ name, classes, steps }: PackageSources): void {
  // Notepad needs both characters at the end of a line.
  const advice = `To build it:\n${steps.trimEnd()}\n`.replaceAll("\n", "\r\n");
  const files = [...classes, { path: `How to build ${name}.txt`, text: advice }];
  const entries = files.map(({ path, text }) => [path, strToU8(text)] as const);
  download(`${name}.zip`, zipSync(Object.fromEntries(entries)));
}
