// The user's files, and what has been changed in them.

import { batch, computed } from "@preact/signals";
import * as v from "valibot";
import exampleText from "../../../examples/OldMod.uc?raw";
import { kept } from "../kept/kept";
import { notify, remark } from "../shared/notices";
import { part } from "../shared/part";
import { byPath, freeName, isSameName, rootOf } from "../shared/paths";
import { freshId, UPLOAD } from "../shared/uploads";
import { listed } from "../shared/words";
import { pageRunner } from "../worker/runner";
import type { Draft, Edit, Upload } from "../worker/types";

const EXAMPLE: Upload = {
  id: "example",
  name: "OldMod.uc",
  kind: "script",
  blob: new Blob([exampleText]),
};
const EDIT = v.object({ text: v.string(), fixed: v.optional(v.instance(Uint8Array)) });

export const showsExample = kept("check.showsExample", v.boolean(), true);
export const ownFiles = kept("check.files", v.array(UPLOAD), []);

/** By the id of their file. They are kept apart from the files, so that a keystroke stores little. */
export const edits = kept<Record<string, Edit>>("check.edits", v.record(v.string(), EDIT), {});

/**
 * In the order that the command would be given them. The first that has a function is the one that runs,
 * so sources come before what may have been compiled from them.
 */
export const files = computed(() => {
  if (showsExample.value) return [EXAMPLE];
  const roots = Map.groupBy(ownFiles.value.toSorted(byPath), ({ name }) => rootOf(name));
  const isCompiled = (own: Upload[]): boolean => own.every(({ kind }) => kind !== "script");
  return [...roots.values()].sort((a, b) => Number(isCompiled(a)) - Number(isCompiled(b))).flat();
});

export function draftOf(upload: Upload): Draft {
  return { upload, edit: edits.value[upload.id] };
}

export const drafts = computed(() => files.value.map(draftOf));

export const shownId = kept("check.shownFile", v.string(), "");

export const shownFile = computed(
  () => files.value.find(({ id }) => id === shownId.value) ?? files.value[0],
);

let hasBeenShown = false;

/** No work starts before this is true. */
export const isStarted = computed(() => (hasBeenShown ||= part.value === "Check"));

/** With no edit, the file is as it was given. */
export function setEdit(id: string, edit: Edit | undefined): void {
  const changed = { ...edits.value };
  if (edit) changed[id] = edit;
  else delete changed[id];
  edits.value = changed;
}

export function ownNames(): string[] {
  return ownFiles.value.map(({ name }) => name);
}

/** Puts the example away, and forgets the edits of files that have gone. */
export function setOwnFiles(uploads: Upload[]): void {
  const ids = new Set([EXAMPLE, ...uploads].map(({ id }) => id));
  batch(() => {
    showsExample.value = false;
    ownFiles.value = uploads;
    edits.value = Object.fromEntries(Object.entries(edits.value).filter(([id]) => ids.has(id)));
  });
}

export function addEmptyFile(): void {
  const [id, name] = [freshId(), freeName("New.uc", ownNames())];
  batch(() => {
    setOwnFiles([...ownFiles.value, { id, name, kind: "script", blob: new Blob() }]);
    shownId.value = id;
  });
}

export function remove(uploads: Upload[]): void {
  const changed = uploads.filter(({ id }) => id in edits.value).map(({ name }) => name);
  if (
    changed.length > 0 &&
    !confirm(`Your changes to ${listed(changed)} will be lost. Remove anyway?`)
  )
    return;
  setOwnFiles(ownFiles.value.filter((file) => !uploads.some(({ id }) => id === file.id)));
}

export function change({ id }: Upload, changes: Partial<Upload>): void {
  ownFiles.value = ownFiles.value.map((file) => (file.id === id ? { ...file, ...changes } : file));
}

export async function rename(upload: Upload, name: string): Promise<void> {
  const [kind] = await pageRunner.run("Renaming", (jobs) => jobs.kinds([name]));
  const isText = kind === "script" || kind === "macros" || kind === "config";
  if (!isText || /[/\\]/.test(name)) {
    notify(remark("error", `${name}: give a name such as Rocket.uc or MyMod.ini`));
  } else if (
    ownFiles.value.some((file) => file.id !== upload.id && isSameName(rootOf(file.name), name))
  ) {
    notify(remark("error", `${name}: there is already a file of that name`));
  } else {
    change(upload, { name, kind });
  }
}
