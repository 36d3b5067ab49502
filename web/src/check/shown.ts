// The text that is in the editor: a file's own, or that of one class of a package.

import { batch, computed } from "@preact/signals";
import * as v from "valibot";
import { kept } from "../kept/kept";
import { isUnder } from "../shared/paths";
import { pageRunner } from "../worker/runner";
import type { Upload } from "../worker/types";
import { edits, files, isStarted, shownFile, shownId } from "./project";

export interface Shown {
  upload: Upload;
  /** As in a message about it. */
  name: string;
  /** Before any change. */
  givenText: string;
  /** If it is from a package, the names of all the classes there. */
  classes?: string[];
}

const shownClass = kept("check.shownClass", v.string(), "");

export const contents = pageRunner.follow("Opening the file", () => {
  const upload = shownFile.value;
  if (!isStarted.value || !upload) return undefined;
  return async (jobs) => ({ upload, ...(await jobs.texts({ upload })) });
});

export const shown = computed((): Shown | undefined => {
  if (!contents.current.value) return undefined;
  const { upload, isPackage, texts } = contents.current.value;
  const chosen = texts.find(({ name }) => name === shownClass.value) ?? texts[0];
  const classes = isPackage ? texts.map(({ name }) => name) : undefined;
  return { upload, name: chosen?.name ?? upload.name, givenText: chosen?.text ?? "", classes };
});

export const shownText = computed(() => {
  if (!shown.value) return "";
  return edits.value[shown.value.upload.id]?.text ?? shown.value.givenText;
});

/** The name is that of a class, if the file is a package. */
export function show(upload: Upload, name?: string): void {
  batch(() => {
    shownId.value = upload.id;
    if (name !== undefined) shownClass.value = name;
  });
}

/** The file that a message is about, or the package that has its class. */
export function holderOf(source: string): Upload | undefined {
  return files.value.find(({ name }) => isUnder(name, source));
}

export async function showSource(source: string): Promise<void> {
  const upload = holderOf(source);
  if (upload) show(upload, source);
  await contents.settled();
}
