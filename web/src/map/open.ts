// What becomes of the files that go to the map. Each function tells whether any was opened.

import { batch } from "@preact/signals";
import type { Message } from "../../generated/uplane";
import { act } from "../shared/actions";
import { followGameOf } from "../shared/game";
import { failure, notify, remark } from "../shared/notices";
import { baseName, byPath, freeName, isInFolder, isSameName, rootOf } from "../shared/paths";
import { replacement } from "../shared/replacing";
import { Stopped } from "../shared/tasks";
import { listed } from "../shared/words";
import type { Upload } from "../worker/types";
import { EXAMPLE_REGIONS } from "./example";
import { exampleText, ownRegions, replaceRegions } from "./regions/text";
import {
  levelSource,
  look,
  ownSources,
  remember,
  runner,
  shownTitle,
  showsExample,
  type Source,
} from "./sources";

export async function openLevels(uploads: Upload[]): Promise<boolean> {
  const opened: Upload[] = [];
  for (const upload of uploads) {
    const namesake = opened.find(({ name }) => isSameName(baseName(name), baseName(upload.name)));
    try {
      if (namesake)
        notify(
          remark("warning", `${upload.name} was not opened, since ${namesake.name} has its name.`),
        );
      else if (await openLevel(upload)) opened.push(upload);
    } catch (cause) {
      if (cause instanceof Stopped) throw cause;
      notify(failure(cause));
    }
  }
  return opened.length > 0;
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
  add(source);
  return true;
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

export async function openRegions(uploads: Upload[]): Promise<boolean> {
  const passedOver: string[] = [];
  let opened: Upload | undefined;
  for (const upload of uploads) {
    const text = opened ? undefined : await regionsIn(upload);
    if (text !== undefined) takeRegions((opened = upload).name, text);
    else if (opened || isInFolder(upload.name)) passedOver.push(upload.name);
    // Its table says what is wrong with it.
    else await openTable([upload]);
  }
  if (passedOver.length > 0) {
    const reason = opened
      ? "only one regions file is open at a time"
      : "no region can be read there";
    notify(remark("warning", `Passed over ${listed(passedOver)}, since ${reason}.`));
  }
  return opened !== undefined;
}

/** A file that lacks only its maps is of use. One with no entry to show would only cost the present regions. */
function regionsIn(upload: Upload): Promise<string | undefined> {
  return runner.run("Reading the regions", async (jobs) => {
    const { text = "" } = await jobs.decode(upload);
    const { entries } = await jobs.listRegions({ maps: [], name: upload.name, text });
    return entries?.length ? text : undefined;
  });
}

function takeRegions(path: string, text: string): void {
  putAwayExample();
  const before = ownRegions.value.text;
  replaceRegions(text);
  ownRegions.value = { ...ownRegions.value, name: baseName(path), path };
  if (before !== "" && before !== ownRegions.value.text) {
    notify(remark("note", `${path} has replaced your regions. Undo brings them back.`));
  }
}

function putAwayExample(): void {
  if (showsExample.value && exampleText.value !== EXAMPLE_REGIONS.text) {
    notify(
      remark("note", "The example is put away, with your changes to it. “Example” brings it back."),
    );
  }
  showsExample.value = false;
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
