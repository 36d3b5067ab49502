// Runs in the worker: from the user's files to the library's.

import * as library from "../../generated/uplane";
import { isInFolder, rootOf } from "../shared/paths";
import type { Draft, Upload } from "./types";

/** The files of the last job, as they were given. Reading hundreds again would hold up each keystroke. */
let given = new Map<string, Uint8Array>();

/** The bytes of each, with its edit. A file past the limit has none, and the library refuses it by its name. */
export async function bytesOf(drafts: Draft[]): Promise<(Uint8Array | undefined)[]> {
  const uploads = drafts.map(({ upload }) => upload);
  const ids = new Set(uploads.map(({ id }) => id));
  given = new Map([...given].filter(([id]) => ids.has(id)));
  const unread = uploads.filter(
    ({ id, blob }) => !given.has(id) && blob.size <= library.maxFileSize(),
  );
  const buffers =
    unread.length > 0 ? await globalThis.host.read(unread.map(({ blob }) => blob)) : [];
  buffers.forEach((buffer, index) => given.set(unread[index]?.id ?? "", new Uint8Array(buffer)));
  return drafts.map(({ upload, edit }) => {
    const bytes = given.get(upload.id);
    return bytes && edit ? library.edited(edit.fixed ?? bytes, edit.text) : bytes;
  });
}

export async function bytesOfOne(draft: Draft): Promise<Uint8Array> {
  const [bytes] = await bytesOf([draft]);
  if (!bytes) throw new Error(`${draft.upload.name} is too large`);
  return bytes;
}

/** Whichever function of the library is given the result takes it over. */
export async function filesOf(drafts: Draft[]): Promise<library.Files> {
  const [contents, files] = [await bytesOf(drafts), new library.Files()];
  let [argument, lastFolder]: [number, string | undefined] = [0, undefined];
  drafts.forEach(({ upload: { name }, isNamed }, index) => {
    const folder = isInFolder(name) && !isNamed ? rootOf(name) : undefined;
    if (folder === undefined || folder !== lastFolder) argument = index;
    lastFolder = folder;
    files.add(name, contents[index], argument, folder === undefined);
  });
  return files;
}

export function filesAsGiven(uploads: Upload[]): Promise<library.Files> {
  return filesOf(uploads.map((upload) => ({ upload })));
}

export const fileJobs = {
  games: library.games,
  maxFileSize: library.maxFileSize,
  kinds: (names: string[]): library.Kind[] => names.map(library.kindOf),
  decode: async (upload: Upload): Promise<library.Made> =>
    library.decode(upload.name, await bytesOfOne({ upload })),
};
