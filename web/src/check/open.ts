// Taking in the files that are dropped.

import { batch } from "@preact/signals";
import { act } from "../shared/actions";
import { examplePutAway } from "../shared/Example";
import { game } from "../shared/game";
import { type Notice, notify, notifyOn, remark } from "../shared/notices";
import { baseName, freeName, isSameName, labelled } from "../shared/paths";
import { type Replacement, replacement, type Ruling } from "../shared/replacing";
import { listed } from "../shared/words";
import type { Upload } from "../worker/types";
import { checkRunner } from "./findings";
import {
  draftOf,
  edits,
  ownFiles,
  ownNames,
  setOwnFiles,
  shownFile,
  showsExample,
} from "./project";
import { show } from "./shown";

/** Whether any was of use. */
export async function openInCheck(uploads: Upload[]): Promise<boolean> {
  const arrived = await usable(uploads);
  if (arrived.length === 0) return false;
  if (showsExample.value && shownFile.value && draftOf(shownFile.value).edit) {
    notify(examplePutAway());
  }
  await place(arrived, ownFiles.value);
  return true;
}

export function hasOldSelfInCheck(uploads: Upload[]): boolean {
  return replacement(ownFiles.value, uploads).replaced.length > 0;
}

/** Adds another version of a class, which replaces nothing and runs only when it is asked for. */
export async function openAside(uploads: Upload[]): Promise<Upload | undefined> {
  const [upload] = await usable(uploads);
  const added = upload && { ...upload, name: freeName(upload.name, ownNames()), isAside: true };
  if (added) setOwnFiles([...ownFiles.value, added]);
  return added;
}

/** The user is told why each of the others is left out. */
async function usable(uploads: Upload[]): Promise<Upload[]> {
  const drafts = uploads.map((upload) => ({ upload }));
  const { messages, refused } = await checkRunner.run("Reading the files", (jobs) =>
    jobs.check(drafts, game.value),
  );
  notify(...messages.filter(({ file }) => refused.includes(file)));
  const { true: unknown = [], false: known = [] } = Object.groupBy(
    uploads.filter(({ name }) => !refused.includes(name)),
    ({ kind }) => `${kind === "unknown"}` as const,
  );
  if (unknown.length > 0) {
    const names = listed(unknown.map(({ name }) => name));
    notify(remark("note", `Passed over ${names}. If that is script, paste it into a new file.`));
  }
  return known;
}

async function place(arrived: Upload[], before: Upload[], ruling?: Ruling): Promise<void> {
  const running = before.filter(({ isAside }) => !isAside);
  const outcome = replacement(running, arrived, shownFile.value?.name, ruling);
  const successorOf = (old: Upload): Upload | undefined =>
    outcome.added.find(({ name }) => isSameName(name, old.name));
  const gone = before.filter((old) => outcome.replaced.includes(old) || successorOf(old));
  const texts = await textsOf(
    gone.filter(({ id }) => id in edits.value).flatMap((old) => successorOf(old) ?? []),
  );
  // An edit that the dropped file has too has come back from a download.
  const wouldBeLost = (old: Upload): boolean =>
    old.id in edits.value && edits.value[old.id]?.text !== texts.get(successorOf(old));

  const after = [...before.filter((old) => !gone.includes(old)), ...outcome.added];
  const saved: string[] = [];
  for (const old of gone.filter(wouldBeLost)) {
    const name = freeName(
      labelled(old.name, "edited"),
      after.map((file) => file.name),
    );
    after.push({ ...old, name, isAside: true });
    saved.push(name);
  }
  const wasShown = showsExample.value ? undefined : shownFile.value;
  const first = outcome.added.find(({ kind }) => kind === "script") ?? outcome.added[0];
  // A package is mostly dropped for the sake of the script that is shown.
  const staying =
    wasShown &&
    (successorOf(wasShown) ??
      (first?.kind === "package" && after.includes(wasShown) ? wasShown : undefined));
  const next = staying ?? first;
  batch(() => {
    setOwnFiles(after);
    if (next) show(next);
  });

  const overrule = (other: Ruling, label: string): Notice["offer"] => ({
    label,
    isOpen: () =>
      !ruling && ownFiles.value === after && !outcome.added.some(({ id }) => id in edits.value),
    take: () => void act(() => place(arrived, before, other)),
  });
  notifyOn("replacing", account(outcome, saved, overrule));
}

async function textsOf(uploads: Upload[]): Promise<Map<Upload | undefined, string | undefined>> {
  const texts = new Map<Upload | undefined, string | undefined>();
  for (const upload of uploads) {
    const contents = await checkRunner.run("Reading the files", (jobs) => jobs.texts({ upload }));
    texts.set(upload, contents.texts[0]?.text);
  }
  return texts;
}

function account(
  { places, keptApart, added, replaced }: Replacement,
  saved: string[],
  overrule: (ruling: Ruling, label: string) => Notice["offer"],
): Notice[] {
  const lacking = replaced.filter(
    (old) => !added.some(({ name }) => isSameName(baseName(name), baseName(old.name))),
  );
  const loss =
    lacking.length > 0 ? ` It lacks ${listed(lacking.map(({ name }) => baseName(name)))}.` : "";
  return [
    places.length > 0 &&
      remark(
        "note",
        `What you dropped has replaced ${listed(places)}.${loss}`,
        overrule("keep both", "Keep both"),
      ),
    keptApart.length > 0 &&
      remark(
        "note",
        `${listed(keptApart)} is kept beside its namesake, since it may not be the same one.`,
        overrule("replace", "Replace that"),
      ),
    saved.length > 0 &&
      remark("note", `What you had changed here is set aside as ${listed(saved)}.`),
  ].filter((notice) => notice !== false);
}
