// The browser's own storage, which all tabs share. Each write makes a new revision, and a tab writes
// only over the revision that it knows.

import { signal } from "@preact/signals";
import { clear, createStore, entries, promisifyRequest, set } from "idb-keyval";
import { notify, remark } from "../shared/notices";
import { oneAtATime } from "../shared/tasks";
import { listed } from "../shared/words";
import type { Upload } from "../worker/types";
import { CONTENTS_PREFIX, keyOfContents, uploadsIn, withUploads } from "./contents";
import { fromVersion1 } from "./version1";

const VERSION = 2;
const NOT_KEPT = "Download your work before you leave, and drop your files again after a reload.";

// Every page that is opened from a file may share one storage, so this has a name of its own.
const store = createStore("uplane", "work");
const inTurn = oneAtATime();

/** Whether another tab has changed the work since this one saw it. */
export const isOutdated = signal(false);
/** The keys whose values the storage lacks. */
export const unsaved = signal<ReadonlySet<string>>(new Set());

/** By key, as they are now. */
const values = new Map<string, unknown>();
/** The keys of the contents that are stored, and of those that there was no room for. */
const [stored, refused] = [new Set<string>(), new Set<string>()];
let keysOfVersion1: string[] = [];
let revision: unknown;
/** There is none if nothing can be kept. */
let tabs: BroadcastChannel | undefined;

async function load(): Promise<void> {
  const all = new Map(await entries<string, unknown>(store));
  const version = all.get("version") ?? 1;
  if (version !== 1 && version !== VERSION) {
    const text = `This browser has work from a newer uplane. This page leaves that alone, and keeps nothing. ${NOT_KEPT}`;
    return notify(remark("warning", text));
  }
  tabs = new BroadcastChannel("uplane");
  tabs.addEventListener("message", () => (isOutdated.value = true));
  revision = all.get("revision");
  if (version === VERSION) return takeIn(all);
  keysOfVersion1 = [...all.keys()].filter((key) => !key.startsWith(CONTENTS_PREFIX));
  fromVersion1(all).forEach((value, key) => keep(key, value));
}

function takeIn(all: Map<string, unknown>): void {
  const lost: string[] = [];
  const withBlob = (upload: Upload): Upload | undefined => {
    const bytes = all.get(keyOfContents(upload));
    if (bytes instanceof ArrayBuffer) return { ...upload, blob: new Blob([bytes]) };
    lost.push(upload.name);
  };
  for (const [key, value] of all) {
    if (key.startsWith(CONTENTS_PREFIX)) stored.add(key);
    else if (key !== "version" && key !== "revision") values.set(key, withUploads(value, withBlob));
  }
  if (lost.length > 0)
    notify(remark("warning", `This browser did not keep ${listed(lost)}. Drop that again.`));
}

export function keep(key: string, value: unknown): void {
  values.set(key, value);
  unsaved.value = new Set(unsaved.peek()).add(key);
  if (tabs)
    void inTurn(save).catch(() =>
      notify(remark("warning", `This browser could not keep your last changes. ${NOT_KEPT}`)),
    );
}

/** All that has changed is written at once, so that a reload finds no half of a change. */
async function save(overOtherTab = false): Promise<void> {
  const [keys, current] = [unsaved.peek(), new Map(values)];
  if (keys.size === 0 || (isOutdated.peek() && !overOtherTab)) return;
  const uploads = uploadsIn([...current.values()]);
  for (const upload of uploads) await saveContents(upload);
  const needed = new Set(uploads.map(keyOfContents));
  const unneeded = [...stored].filter((key) => !needed.has(key));
  const next = Math.random();
  isOutdated.value = await store("readwrite", async (table) => {
    const found: unknown = await promisifyRequest(table.get("revision"));
    if (found !== revision && !overOtherTab) return true;
    for (const key of [...unneeded, ...(refused.size === 0 ? keysOfVersion1 : [])])
      table.delete(key);
    for (const key of keys)
      table.put(
        withUploads(current.get(key), (own) => ({ ...own, blob: null })),
        key,
      );
    table.put(VERSION, "version");
    table.put(next, "revision");
    await promisifyRequest(table.transaction);
    return false;
  });
  if (isOutdated.peek()) return;
  [revision, keysOfVersion1] = [next, []];
  unneeded.forEach((key) => stored.delete(key));
  unsaved.value = new Set(
    [...unsaved.peek()].filter((key) => values.get(key) !== current.get(key)),
  );
  tabs?.postMessage(next);
}

/** A map that there is no room for must not keep the regions and the edits from being saved. */
async function saveContents(upload: Upload): Promise<void> {
  const key = keyOfContents(upload);
  if (stored.has(key) || refused.has(key)) return;
  try {
    await set(key, await upload.blob.arrayBuffer(), store);
    stored.add(key);
  } catch {
    refused.add(key);
    notify(
      remark(
        "warning",
        `This browser has no room to keep ${upload.name}. Drop it again after a reload.`,
      ),
    );
  }
}

/** Puts this tab's work in the place of another's. */
export function overwrite(): Promise<void> {
  return inTurn(async () => {
    await clear(store);
    stored.clear();
    unsaved.value = new Set(values.keys());
    await save(true);
  });
}

/** Leaves this tab's copy of the work for the one that is stored. */
export function reload(): void {
  unsaved.value = new Set();
  location.reload();
}

export function forgetEverything(): Promise<void> {
  return inTurn(async () => {
    if (tabs) await clear(store);
    tabs?.postMessage(undefined);
    reload();
  });
}

addEventListener("beforeunload", (event) => {
  if (unsaved.peek().size > 0) event.preventDefault();
});

await load().catch(() => {
  tabs = undefined;
  notify(remark("warning", `This browser keeps nothing for the page. ${NOT_KEPT}`));
});

export const loaded: ReadonlyMap<string, unknown> = new Map(values);
