// Reading the files that a user gives the page.

import * as v from "valibot";
import type { Kind } from "../../generated/uplane";
import { pageRunner } from "../worker/runner";
import type { Upload } from "../worker/types";
import type { Found } from "./dropped";
import { notify, remark } from "./notices";
import { byPath } from "./paths";
import { asTask, setShare } from "./tasks";
import { listed } from "./words";

export interface Sorted extends Found {
  kind: Kind;
}

export const UPLOAD: v.GenericSchema<Upload> = v.object({
  id: v.string(),
  name: v.string(),
  kind: v.picklist([
    "script",
    "macros",
    "package",
    "meshes",
    "content",
    "config",
    "level",
    "regions",
    "data",
    "unknown",
  ]),
  blob: v.blob(),
  isAside: v.optional(v.boolean()),
});

/** Whether it is of a kind that is checked. */
export function isScript({ kind }: { kind: Kind }): boolean {
  return ["script", "macros", "package", "config"].includes(kind);
}

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** They come in the order of their names. */
export async function withKinds(found: Found[]): Promise<Sorted[]> {
  const names = found.map(({ name }) => name);
  const kinds = await pageRunner.run("Listing the files", (jobs) => jobs.kinds(names));
  return found
    .map((one, index): Sorted => ({ ...one, kind: kinds[index] ?? "unknown" }))
    .sort(byPath);
}

/** A browser refuses to read a file that has changed since it was dropped, so each is copied. */
export async function read(files: Sorted[]): Promise<Upload[]> {
  const limit = await pageRunner.run("Starting", (jobs) => jobs.maxFileSize());
  const [uploads, unreadable]: [Upload[], string[]] = [[], []];
  await asTask("Reading the files", async (task) => {
    for (const [done, { name, kind, file }] of files.entries()) {
      setShare(task, done / files.length);
      try {
        const blob = file.size > limit ? file : new Blob([await file.arrayBuffer()]);
        uploads.push({ id: freshId(), name, kind, blob });
      } catch {
        unreadable.push(name);
      }
    }
  });
  if (unreadable.length > 0) {
    const text = `The browser could not read ${listed(unreadable)}. Close any program that is writing there, and drop it again.`;
    notify(remark("error", text));
  }
  return uploads;
}
