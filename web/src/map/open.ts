// What becomes of the files that go to the map. Each function tells whether any was opened.

import { batch } from "@preact/signals";
import type { Message } from "../../generated/uplane";
import { act } from "../shared/actions";
import { followGameOf } from "../shared/game";
import { failure, notify, remark } from "../shared/notices";
import { baseName, byPath, freeName, isSameName, resolved, rootOf } from "../shared/paths";
import { replacement } from "../shared/replacing";
import { Stopped } from "../shared/tasks";
import { listed } from "../shared/words";
import type { Upload } from "../worker/types";
import { listing } from "./regions/listing";
import { ownRegions, putAwayExample } from "./regions/text";
import {
  levelSource,
  look,
  ownSources,
  remember,
  runner,
  shownTitle,
  type Source,
} from "./sources";

export async function openLevels(uploads: Upload[]): Promise<boolean> {
  let hasOpened = false;
  for (const namesakes of Map.groupBy(uploads, ({ name }) =>
    baseName(name).toLowerCase(),
  ).values()) {
    try {
      const upload = await oneOf(namesakes);
      if (upload && (await openLevel(upload))) hasOpened = true;
    } catch (cause) {
      if (cause instanceof Stopped) throw cause;
      notify(failure(cause));
    }
  }
  return hasOpened;
}

/** Only one map of a name can be open. Of several, that is the one at the path which the regions file has. */
async function oneOf(namesakes: Upload[]): Promise<Upload | undefined> {
  if (namesakes.length === 1) return namesakes[0];
  const from = ownRegions.value.path ?? "";
  const files = (await listing.settled())?.entries?.flatMap(({ file }) => file ?? []) ?? [];
  const meant = namesakes.find(({ name }) =>
    files.some((file) => isSameName(resolved(from, file), name)),
  );
  const others = listed(namesakes.filter((own) => own !== meant).map(({ name }) => name));
  const reason = meant
    ? `the regions are in ${meant.name}`
    : "they have one name. Drop the one that you want";
  notify(remark("warning", `Passed over ${others}, since ${reason}.`));
  return meant;
}

async function openLevel(upload: Upload): Promise<boolean> {
  // A regions file finds a map by its own name, wherever that was dropped from.
  const map = { ...upload, name: baseName(upload.name) };
  const viewed = await runner.run(`Reading ${map.name}`, look([map], map));
  // A .t3d file may hold something else, such as a static mesh. Its table says what.
  if (viewed.messages.some(({ code }) => code === "no-level")) return openTable([map]);
  if (!viewed.model) return refuse(viewed.messages);
  const source = { ...levelSource(map), path: upload.name };
  if (!viewed.isSound && isOpen(source)) return keepOld(source, viewed.messages);
  remember(viewed);
  if (!ownSources.value.some(({ isLevel }) => isLevel)) followGameOf(map.name, viewed.game);
  if (isOpen(source))
    notify(
      remark(
        "note",
        `${upload.name} has replaced the map of that name. Its regions are now in the new one.`,
      ),
    );
  add(source);
  return true;
}

export function hasOldSelfInTable(dropped: Upload[]): boolean {
  return updatedTable(dropped) !== undefined;
}

export async function openTable(dropped: Upload[]): Promise<boolean> {
  const table = await runner.run("Reading the files", (jobs) => jobs.listPlanes(dropped));
  if (table.fileCount === 0) return refuse(table.messages);
  const source = updatedTable(dropped) ?? newTable(dropped);
  const isSound = table.messages.every(({ severity }) => severity !== "error");
  if (isOpen(source) && (!isSound || isOpen(source)?.isLevel))
    return keepOld(source, table.messages);
  add(source);
  return true;
}

/** The table that has an old self of some of these files, with all of them in it. */
function updatedTable(dropped: Upload[]): Source | undefined {
  for (const old of ownSources.value.filter(({ isLevel }) => !isLevel)) {
    const { added, replaced } = replacement(old.files, dropped);
    if (replaced.length === 0) continue;
    const files = [...old.files.filter((file) => !replaced.includes(file)), ...added].sort(byPath);
    return { ...old, files };
  }
}

function newTable(files: Upload[]): Source {
  const [first = "", ...others] = new Set(files.map(({ name }) => rootOf(name)));
  const title = others.length > 0 ? `${first} and ${others.length} more` : first;
  const tables = ownSources.value.filter(({ isLevel }) => !isLevel);
  return {
    title: freeName(
      title,
      tables.map((table) => table.title),
    ),
    files,
    isLevel: false,
  };
}

function isOpen({ title }: Source): Source | undefined {
  return ownSources.value.find((old) => isSameName(old.title, title));
}

function refuse(messages: Message[]): false {
  notify(...messages);
  return false;
}

/** Half a file must not take the place of a whole one unasked. */
function keepOld(source: Source, messages: Message[]): false {
  const offer = { label: "Replace it anyway", take: () => void act(() => add(source)) };
  const errors = messages.filter(({ severity }) => severity === "error");
  return refuse([...errors, remark("note", `${source.title} stays as it was.`, offer)]);
}

/** A new version of a file takes the place of the old. */
function add(source: Source): void {
  const old = isOpen(source);
  batch(() => {
    putAwayExample();
    ownSources.value = old
      ? ownSources.value.map((own) => (own === old ? source : own))
      : [...ownSources.value, source];
    shownTitle.value = source.title;
  });
}
