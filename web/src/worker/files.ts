// Runs in the worker: from the user's files to the library's.

import * as library from "../../generated/uplane";
import type { Found, Upload } from "../shared/uploads";

/** Reading at once keeps each job whole, so that no other can come in between. */
export function bytesOf(blob: Blob): Uint8Array {
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
}

/** A file past the limit is not read. The library refuses it by its name. */
export function addFile(files: library.Files, upload: Upload, read: () => Uint8Array): void {
  const bytes = upload.blob.size > library.maxFileSize() ? undefined : read();
  files.add(upload.name, bytes, upload.name.includes("/"));
}

/** Whichever function of the library is given the result takes it over. */
export function filesOf(uploads: Upload[]): library.Files {
  const files = new library.Files();
  for (const upload of uploads) addFile(files, upload, () => bytesOf(upload.blob));
  return files;
}

export const fileJobs = {
  games: library.games,

  kinds: (names: string[]): library.Kind[] => names.map(library.kindOf),

  /** A browser refuses to read a file that has changed since it was dropped, so each is copied. */
  async snapshots(found: Found[], wantedInFolders: library.Kind[]): Promise<Upload[]> {
    const uploads: Upload[] = [];
    for (const [done, { name, file }] of found.entries()) {
      globalThis.reportProgress("reading", done, found.length);
      const kind = library.kindOf(name);
      if (name.includes("/") && !wantedInFolders.includes(kind)) continue;
      const blob = file.size > library.maxFileSize() ? file : new Blob([await file.arrayBuffer()]);
      uploads.push({ id: `${Date.now()}-${Math.random()}`, name, kind, blob });
    }
    return uploads;
  },

  decode(upload: Upload): library.Made {
    return library.decode(upload.name, bytesOf(upload.blob));
  },
};
