// The files that a user drops or chooses, before any is read.

import { type Notice, remark } from "./notices";
import { freeName } from "./paths";

export interface Found {
  name: string;
  file: File;
}

export interface Listing {
  found: Found[];
  /** What the browser would not list. */
  gaps: Notice[];
}

const OTHER_WAY = "Choose it with “Open a folder…” instead.";

export function chosenFiles(files: FileList | null): Listing {
  const found = [...(files ?? [])].map((file) => ({
    name: file.webkitRelativePath || file.name,
    file,
  }));
  return {
    found: found.filter(({ name }) => !name.split("/").slice(1, -1).some(isHidden)),
    gaps: [],
  };
}

/** This must be called while the drop's event lasts. */
export async function droppedFiles(transfer: DataTransfer): Promise<Listing> {
  const roots: string[] = [];
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const listings = await Promise.all(
    items.map(async (item): Promise<Listing> => {
      const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
      const name = freeName(entry?.name ?? file?.name ?? "", roots);
      roots.push(name);
      if (entry?.isDirectory) return folder(item, entry, name);
      return { found: file ? [{ name, file }] : [], gaps: [] };
    }),
  );
  return {
    found: listings.flatMap(({ found }) => found),
    gaps: listings.flatMap(({ gaps }) => gaps),
  };
}

/** Chromium lists no entry for a page that was opened from a file. It gives a handle, but not for every folder. */
async function folder(
  item: DataTransferItem,
  entry: FileSystemEntry,
  name: string,
): Promise<Listing> {
  const asked = item.getAsFileSystemHandle?.().catch(() => null);
  const listed = await underEntry(entry, name).catch(() => undefined);
  if (listed) return { found: listed, gaps: [] };
  const handle = await asked;
  const found = handle && (await underHandle(handle, name).catch(() => undefined));
  if (!found) {
    const text = `This browser does not let the page read ${name} when it is dropped. ${OTHER_WAY}`;
    return { found: [], gaps: [remark("error", text)] };
  }
  const mayHideIni =
    navigator.userAgent.includes("Windows") && !found.some((own) => /\.ini$/i.test(own.name));
  const text = `This browser may hide the .ini files of a dropped folder. Does ${name} have any? ${OTHER_WAY}`;
  return { found, gaps: mayHideIni ? [remark("note", text)] : [] };
}

/** The command, too, passes over a folder such as `.git`. */
function isHidden(folder: string): boolean {
  return folder.startsWith(".");
}

async function underHandle(handle: FileSystemHandle, name: string): Promise<Found[]> {
  if (handle instanceof FileSystemFileHandle) return [{ name, file: await handle.getFile() }];
  const found: Found[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) {
    if (child.kind === "file" || !isHidden(child.name))
      found.push(...(await underHandle(child, `${name}/${child.name}`)));
  }
  return found;
}

async function underEntry(entry: FileSystemEntry, name: string): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((give, fail) => {
      (entry as FileSystemFileEntry).file(give, fail);
    });
    return [{ name, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  for (;;) {
    const children = await new Promise<FileSystemEntry[]>((give, fail) => {
      reader.readEntries(give, fail);
    });
    if (children.length === 0) return found;
    const visible = children.filter((child) => child.isFile || !isHidden(child.name));
    const lists = visible.map((child) => underEntry(child, `${name}/${child.name}`));
    found.push(...(await Promise.all(lists)).flat());
  }
}
