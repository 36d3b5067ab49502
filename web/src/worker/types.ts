// What passes between the page and a worker, besides the library's own types.

import type { Kind, MeshTriangles } from "../../generated/uplane";

/** A file of the user's, as it was when it was dropped. */
export interface Upload {
  /** No other upload has it, not even a later version of the same file. */
  id: string;
  /** With `/` after each folder, if it came in one. */
  name: string;
  kind: Kind;
  blob: Blob;
  /** Whether it is left out when script is run, unless it is shown or compared with. */
  isAside?: boolean;
}

export interface Edit {
  /** As the editor has it, with LF after each line. */
  text: string;
  /** The file as "Fix all" last left it. */
  fixed?: Uint8Array;
}

/** A file as the command would find it on the disk. Those of one folder stand together in a list. */
export interface Draft {
  upload: Upload;
  edit?: Edit;
  /** Whether the command would be given its own path, though it came in a folder. */
  isNamed?: boolean;
}

/** A regions file, and the maps that it may refer to. */
export interface RegionsWithMaps {
  maps: Upload[];
  name: string;
  text: string;
}

export type Mesh = Pick<MeshTriangles, "name" | "isTerrain" | "isSky" | "corners" | "planes">;

/** What a worker asks of the page. */
export interface Host {
  report(share: number): void;
  /** WebKit lets no worker read a blob in a page that was opened from a file. */
  read(blobs: Blob[]): Promise<ArrayBuffer[]>;
}
